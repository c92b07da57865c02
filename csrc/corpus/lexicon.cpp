// The lexicon's forms and words. Its acronyms are in lexicon_acronyms.cpp.
#include "corpus/lexicon.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "corpus/affixes.h"
#include "text/spelling.h"

namespace acrofast {
namespace {

constexpr uint64_t kPhraseBase = 0x9e3779b97f4a7c15;

constexpr std::array<uint64_t, 256> kPowers = [] {
  std::array<uint64_t, 256> powers{1};
  for (size_t exponent = 1; exponent < 256; ++exponent) powers[exponent] = powers[exponent - 1] * kPhraseBase;
  return powers;
}();

std::string uninflected_key(const Language* language, std::string word) {
  return language && !language->function_words.contains(word) ? uninflected(*language, word) : word;
}

}  // namespace

uint64_t extend_phrase(uint64_t phrase, const Word& word) { return phrase * kPowers[word.bytes] + word.hash; }

uint64_t extend_phrase(uint64_t phrase, std::string_view bytes) {
  for (const char byte : bytes) phrase = phrase * kPhraseBase + static_cast<uint8_t>(byte);
  return phrase;
}

Lexicon::Lexicon(const Languages& languages, const std::vector<Bytes>& vocabulary,
                 const std::vector<std::string>& listed, LexiconLimits limits)
    : languages_(languages) {
  const std::vector<VocabularyPart> parts(vocabulary.begin(), vocabulary.end());
  const std::vector<FormCounts> counts = read_forms(parts, limits.most_forms);
  find_words(counts);
  find_acronyms(counts, parts, listed, limits);
  register_compounds();
}

std::vector<FormCounts> Lexicon::read_forms(const std::vector<VocabularyPart>& parts, size_t most_forms) {
  std::vector<uint64_t> sizes;
  for (const VocabularyPart& part : parts) {
    for (const FormCounts& counts : part.form_counts) sizes.push_back(counts.count);
  }
  uint64_t too_rare = 0;
  if (sizes.size() > most_forms) {
    std::nth_element(sizes.begin(), sizes.begin() + static_cast<ptrdiff_t>(most_forms), sizes.end(), std::greater<>());
    too_rare = sizes[most_forms];
  }
  std::vector<FormCounts> kept(1);
  kept.reserve(std::min(sizes.size(), most_forms) + 1);
  form_texts_.add("");
  for (const VocabularyPart& part : parts) {
    for (size_t id = 0; id < part.forms.size(); ++id) {
      total_words_ += part.form_counts[id].count;
      if (part.form_counts[id].count <= too_rare) continue;
      form_texts_.add(part.forms[id]);
      kept.push_back(part.form_counts[id]);
    }
  }
  assign_on_huge_pages(forms_, kept.size());
  return kept;
}

void Lexicon::find_words(const std::vector<FormCounts>& counts) {
  std::vector<uint64_t> key_counts(1);
  word_keys_.add("");
  for (uint32_t id = 1; id < forms_.size(); ++id) {
    Form& form = forms_[id];
    const Language* language = languages_.of(form_texts_[id]);
    const std::string word = folded(languages_, form_texts_[id]);
    const std::string key = uninflected_key(language, word);
    form.shape = shape_of(form_texts_[id]);
    form.is_syllabic = language && language->syllabic;
    form.affix = key.size() != word.size();
    form.word = word_keys_.add(key);
    key_counts.resize(word_keys_.size());
    key_counts[form.word] += counts[id].count;
  }

  const std::vector<AffixReading> readings = read_affixes(languages_, word_keys_, key_counts);
  assign_on_huge_pages(words_, word_keys_.size());
  for (uint32_t id = 1; id < words_.size(); ++id) {
    Word& word = words_[id];
    word.hash = extend_phrase(0, word_keys_[id]);
    word.bytes = static_cast<uint8_t>(word_keys_[id].size());
    word.language = languages_.index_of(word_keys_[id]);
    word.standalone = readings[id].standalone;
    if (const Language* language = languages_.at(word.language)) {
      word.is_function_word = language->function_words.contains(word_keys_[id]);
      word.is_linking_word = word.is_function_word && language->linking_words.contains(word_keys_[id]);
    }
  }

  std::vector<uint32_t> bare_words(forms_.size());
  for (uint32_t id = 1; id < forms_.size(); ++id) {
    Form& form = forms_[id];
    const AffixReading& reading = readings[form.word];
    bare_words[id] = reading.core;
    if (reading.affix != kNone) form.affix = static_cast<uint8_t>(reading.affix + 1);
    if (form.is_syllabic) {
      form.word = reading.core;
    } else if (reading.standalone < 0.9f) {
      if (reading.core != form.word) form.heads[0] = reading.core;
      if (reading.near_core != kNone && reading.near_core != reading.core) form.heads[1] = reading.near_core;
    }
    Word& word = words_[form.word];
    word.count += counts[id].count;
    word.documents += counts[id].documents;
    if (counts[id].count > counts[word.commonest_form].count) word.commonest_form = id;
    // IT and AS in capitals may be acronyms.
    const bool is_plain = form.shape != Shape::kCapitals || word.bytes == 1;
    form.is_function_word = word.is_function_word && is_plain;
    form.is_linking_word = word.is_linking_word && is_plain;
  }
  choose_context_words(bare_words);
}

// `bare_words` has each form's word without any affix.
void Lexicon::choose_context_words(const std::vector<uint32_t>& bare_words) {
  std::vector<uint64_t> uses(words_.size()), documents(words_.size());
  for (uint32_t id = 1; id < forms_.size(); ++id) {
    const Word& word = words_[forms_[id].word];
    if (word.commonest_form != id || forms_[id].shape == Shape::kNumber) continue;
    uses[bare_words[id]] += word.count;
    documents[bare_words[id]] += word.documents;
  }
  std::vector<uint32_t> chosen;
  for (uint32_t id = 1; id < words_.size(); ++id) {
    if (uses[id] >= 2) chosen.push_back(id);
  }
  const auto more_widespread = [&](uint32_t a, uint32_t b) {
    return std::tuple(documents[a], uses[a], b) > std::tuple(documents[b], uses[b], a);
  };
  const auto end = chosen.begin() + static_cast<ptrdiff_t>(std::min(chosen.size(), kMostContextWords));
  std::nth_element(chosen.begin(), end, chosen.end(), more_widespread);
  chosen.erase(end, chosen.end());
  std::sort(chosen.begin(), chosen.end(), more_widespread);

  std::vector<ContextId> context_of(words_.size(), kUnknownContext);
  for (const uint32_t id : chosen) {
    const bool says_nothing = words_[id].is_function_word || count_chars(word_keys_[id]) < 2;
    context_of[id] = context_words_.add(word_keys_[id], says_nothing ? 0 : rarity(uses[id], total_words_));
  }
  for (uint32_t id = 1; id < forms_.size(); ++id) {
    forms_[id].context = forms_[id].shape == Shape::kNumber ? kNumberContext : context_of[bare_words[id]];
  }
}

uint32_t Lexicon::find_form(std::string_view text) const {
  const uint32_t id = form_texts_.find(text);
  return id == kNone ? 0 : id;
}

std::string_view Lexicon::word_text(uint32_t id) const {
  const uint32_t form = words_[id].commonest_form;
  return form == 0 || forms_[form].is_syllabic ? word_keys_[id] : form_texts_[form];
}

std::string Lexicon::word_key_of(std::string_view token) const {
  if (const uint32_t id = find_form(token)) return std::string(word_keys_[forms_[id].word]);
  return uninflected_key(languages_.of(token), folded(languages_, token));
}

}  // namespace acrofast
