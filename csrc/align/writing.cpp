#include "align/writing.h"

#include <algorithm>
#include <optional>

#include "text/spelling.h"

namespace acrofast {
namespace {

constexpr size_t kShortestSpokenPiece = 3, kShortestSpokenWord = 5;

bool is_start(Name::Piece piece) { return piece.taking == Taking::kStart || piece.taking == Taking::kWhole; }

class Writer {
 public:
  Writer(const Languages& languages, const Name& name, const Selection& selection)
      : languages_(languages), name_(name), language_(name.language()), selection_(selection) {
    name.find_pieces(selection, pieces_);
  }

  Writing write() const {
    const Generation type = generation_type();
    if (type == Generation::kWords && !language_.syllabic) return {whole_words(), type};
    std::u32string text;
    const bool as_word = type == Generation::kMixed && reads_as_a_word();
    for (size_t at = 0; at < selection_.units.size(); ++at) {
      if (const char32_t sign = sign_before(at)) text += sign;
      text += !as_word && is_capital(at) ? to_upper(selection_.symbols[at]) : selection_.symbols[at];
    }
    add_mark(text);
    return {encode(text), type};
  }

 private:
  bool is_vowel(char32_t c) const { return language_.vowels.find(c) != std::u32string::npos; }
  char32_t written_at(size_t unit) const { return char_at(name_.text(), name_[unit].offset); }

  // Nothing for a piece that fits more than one type, as the U of UPenn or the 부 of 교육부.
  std::optional<Generation> type_of(const Name::Word& word, Name::Piece piece) const {
    if (piece.taking == Taking::kNothing || word.size() == 1) return std::nullopt;
    if (language_.syllabic) return piece.taking == Taking::kWhole ? Generation::kWords : Generation::kSyllables;
    if (word.kind == WordKind::kCapitals || word.kind == WordKind::kNumber) {
      return piece.taking == Taking::kWhole ? std::nullopt : std::optional(Generation::kCharacters);
    }
    if (piece.taking == Taking::kWhole) return Generation::kWords;
    if (piece.taking == Taking::kStart) return Generation::kSyllables;
    if (piece.taking == Taking::kInitial && is_vowel(name_[word.begin].unit->symbol)) return std::nullopt;
    return Generation::kCharacters;
  }

  Generation generation_type() const {
    std::optional<Generation> common;
    bool all_whole = true;
    for (size_t at = 0; at < pieces_.size(); ++at) {
      all_whole &= pieces_[at].taking <= Taking::kWhole;
      const std::optional<Generation> type = type_of(name_.words()[at], pieces_[at]);
      if (type) common = !common || common == type ? type : Generation::kMixed;
    }
    if (common == Generation::kWords && !all_whole) return Generation::kMixed;
    return common.value_or(language_.syllabic ? Generation::kSyllables : Generation::kCharacters);
  }

  std::string whole_words() const {
    std::string text;
    for (size_t at = 0; at < pieces_.size(); ++at) {
      if (pieces_[at].taking == Taking::kNothing) continue;
      const Name::Word& word = name_.words()[at];
      if (!text.empty()) text += word.gap == Gap::kHyphen && pieces_[at - 1].count > 0 ? '-' : ' ';
      size_t end = name_[word.end - 1u].offset;
      do next_char(name_.text(), end);
      while (end < name_.text().size() && char_class(char_at(name_.text(), end)) == CharClass::kMark);
      text += name_.text().substr(name_[word.begin].offset, end - name_[word.begin].offset);
    }
    return written(languages_, text);
  }

  // Like radar: from a name in lower case, with vowels and consonants in turn.
  bool reads_as_a_word() const {
    const std::u32string& symbols = selection_.symbols;
    for (size_t at = 0; at < symbols.size(); ++at) {
      if (!is_lower(written_at(selection_.units[at]))) return false;
      if (at > 0 && is_vowel(symbols[at]) == is_vowel(symbols[at - 1])) return false;
    }
    return symbols.size() >= kShortestSpokenWord;
  }

  // All but the rest of a syllable, as in UPenn. Where capitals do not mark acronyms, the name's own case stays.
  bool is_capital(size_t at) const {
    const size_t unit = selection_.units[at], word = name_[unit].word;
    if (is_upper(written_at(unit))) return true;
    if (language_.spotting != Spotting::kCapitals || !languages_.at(languages_.index_of(selection_.symbols[at]))) {
      return false;
    }
    const bool has_syllables = pieces_.size() > 1 && std::any_of(pieces_.begin(), pieces_.end(), [](Name::Piece piece) {
                                 return is_start(piece) && piece.count >= kShortestSpokenPiece;
                               });
    return !has_syllables || !is_start(pieces_[word]) || unit == name_.words()[word].begin;
  }

  // The sign that stays between two units, as in I/O, R&D and 5·18; 0 if none does.
  char32_t sign_before(size_t at) const {
    if (at == 0) return 0;
    const size_t unit = selection_.units[at], previous = selection_.units[at - 1];
    const char32_t before = char_before(name_.text(), name_[unit].offset);
    if (unit == previous + 1 && is_digit(written_at(unit)) && is_digit(written_at(previous))) {
      return is_digit(before) || is_space(before) ? 0 : before;
    }
    if (language_.spotting != Spotting::kCapitals) return 0;
    if (unit == previous + 1 && before == '&') return before;
    if (name_[unit].word != name_[previous].word + 1) return 0;
    const Gap gap = name_.words()[name_[unit].word].gap;
    return gap == Gap::kAmpersand ? U'&' : gap == Gap::kSlash ? U'/' : 0;
  }

  void add_mark(std::u32string& text) const {
    const bool clipped = pieces_.size() == 1 && selection_.units.back() + size_t{1} == selection_.units.size();
    if (clipped && !language_.clipping_marks.empty()) {
      text += language_.clipping_marks[0];
    } else if (!language_.acronym_marks.empty() && text.size() > 1) {
      text.back() = last_letter(text);
      text.insert(text.size() - 1, 1, language_.acronym_marks[0]);
    }
  }

  // A final form suits an acronym that is read as a word, and a letter that ended its own word.
  char32_t last_letter(const std::u32string& text) const {
    for (const auto& [final_form, letter] : language_.letter_variants) {
      if (letter != text.back()) continue;
      const uint8_t shortest = name_.model().final_form_from[WordCounts::key(extend_hash(0, letter))];
      if (written_at(selection_.units.back()) == final_form || (shortest && text.size() >= shortest)) return final_form;
    }
    return text.back();
  }

  const Languages& languages_;
  const Name& name_;
  const Language& language_;
  const Selection& selection_;
  std::vector<Name::Piece> pieces_;
};

}  // namespace

Writing write_acronym(const Languages& languages, const Name& name, const Selection& selection) {
  return Writer(languages, name, selection).write();
}

}  // namespace acrofast
