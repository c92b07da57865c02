#include "base/simd.h"
#include "bindings/bindings.h"
#include "text/spelling.h"

namespace acrofast::bindings {
namespace {

std::vector<std::pair<char32_t, char32_t>> character_pairs(py::handle pairs) {
  std::vector<std::pair<char32_t, char32_t>> read;
  for (const auto& pair : pairs.cast<std::vector<std::u32string>>()) read.emplace_back(pair.at(0), pair.at(1));
  return read;
}

Language read_letters(py::handle from) {
  Language language;
  language.code = from.attr("code").cast<std::string>();
  language.script = character_pairs(from.attr("script"));
  const auto spotting = from.attr("spotting").cast<std::string>();
  language.spotting = spotting == "capitals" ? Spotting::kCapitals
                      : spotting == "mark"   ? Spotting::kMark
                                             : Spotting::kNone;
  language.syllabic = from.attr("unit").cast<std::string>() == "syllable";
  language.acronym_marks = from.attr("acronym_marks").cast<std::u32string>();
  language.clipping_marks = from.attr("clipping_marks").cast<std::u32string>();
  language.sound_letters = from.attr("sound_letters").cast<std::u32string>();
  language.semivowels = from.attr("semivowels").cast<std::u32string>();
  language.vowels = from.attr("vowels").cast<std::u32string>();
  language.optional_letters = from.attr("optional_letters").cast<std::u32string>();
  language.ignored = character_pairs(from.attr("ignored"));
  language.letter_variants = character_pairs(from.attr("letter_variants"));
  language.transliteration = character_pairs(from.attr("transliteration"));
  language.numerals = from.attr("numerals").cast<std::map<char32_t, int>>();
  language.numeral_endings = from.attr("numeral_endings").cast<Endings>();
  language.years = from.attr("years").cast<std::pair<int, int>>();
  return language;
}

// Word lists are written in ordinary spelling and kept folded.
void read_words(py::handle from, const Languages& letters, Language& language) {
  const auto add = [&](const char* field, StringTable& table) {
    for (const auto& word : from.attr(field).cast<std::vector<std::string>>()) table.add(folded(letters, word));
  };
  add("prefixes", language.prefixes);
  add("suffixes", language.suffixes);
  add("articles", language.articles);
  add("labels", language.labels);
  add("after_hours", language.after_hours);
  add("before_counts", language.before_counts);
  add("after_counts", language.after_counts);
  for (const char* field : {"before_numerals", "before_counts"}) add(field, language.before_numerals);
  for (const char* field : {"after_numerals", "after_counts"}) add(field, language.after_numerals);
  for (const char* field : {"articles", "linking_words"}) add(field, language.linking_words);
  for (const char* field : {"articles", "linking_words", "function_words"}) add(field, language.function_words);
  for (auto [field, endings] : {std::pair{"inflections", &language.inflections},
                                {"derivations", &language.derivations},
                                {"stand_ins", &language.stand_ins}}) {
    for (const auto& [ending, replacement] : from.attr(field).cast<Endings>()) {
      endings->emplace_back(folded(letters, ending), folded(letters, replacement));
    }
  }
  language.cues = from.attr("cues").cast<decltype(language.cues)>();
  for (auto& kind : language.cues) {
    for (std::string& cue : kind.second) cue = folded(letters, cue);
  }
}

Languages read_languages(const py::sequence& from) {
  std::vector<Language> languages;
  for (const py::handle language : from) languages.push_back(read_letters(language));
  const Languages letters(languages);
  for (size_t index = 0; index < languages.size(); ++index) read_words(from[index], letters, languages[index]);
  return Languages(std::move(languages));
}

py::list tokenize(const Languages& languages, py::handle text) {
  const Utf8 utf8(text);
  Tokenizer tokenizer(languages);
  OffsetCounter offset(utf8.view());
  py::list spans;
  for (const Token& token : *without_gil([&] { return &tokenizer.split(utf8.view()); })) {
    const size_t begin = offset(token.begin);
    spans.append(py::make_tuple(begin, offset(token.end), static_cast<int>(token.gap)));
  }
  return spans;
}

}  // namespace

void bind_text(py::module_ module) {
  py::class_<Languages>(module, "Languages")
      .def(py::init(&read_languages))
      .def("tokenize", &tokenize)
      .def("code_of",
           [](const Languages& languages, py::handle text) -> std::optional<std::string> {
             const Language* language = languages.of(Utf8(text).view());
             return language ? std::optional(language->code) : std::nullopt;
           })
      .def("written",
           [](const Languages& languages, py::handle text) { return to_str(written(languages, Utf8(text).view())); })
      .def("folded",
           [](const Languages& languages, py::handle text) { return to_str(folded(languages, Utf8(text).view())); })
      .def("acronym_key", [](const Languages& languages,
                             py::handle text) { return to_str(acronym_key(languages, Utf8(text).view())); })
      .def("sense_key", [](const Languages& languages, py::handle text) {
        Tokenizer tokenizer(languages);
        return to_str(sense_key(tokenizer, languages, Utf8(text).view()));
      });
  module.def("simd_level", [] {
    return simd_level() == Simd::kAvx512 ? "avx512" : simd_level() == Simd::kAvx2 ? "avx2" : "portable";
  });
}

}  // namespace acrofast::bindings
