// What the engine knows about a language. It is all data: src/acrofast/languages/language.py documents each field.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/strings.h"
#include "text/unicode.h"

namespace acrofast {

// How an acronym shows in running text.
enum class Spotting : uint8_t { kCapitals, kMark, kNone };

using Endings = std::vector<std::pair<std::string, std::string>>;

// Word lists hold folded words (see spelling.h).
struct Language {
  std::string code;
  std::vector<std::pair<char32_t, char32_t>> script;
  Spotting spotting = Spotting::kCapitals;
  bool syllabic = false;
  std::u32string acronym_marks, clipping_marks, sound_letters;
  std::u32string vowels, semivowels, optional_letters;
  std::vector<std::pair<char32_t, char32_t>> ignored, letter_variants;
  StringTable prefixes, suffixes, articles, linking_words, function_words, labels, after_hours;
  Endings inflections, derivations, stand_ins;
  std::vector<std::pair<char32_t, char32_t>> transliteration;
  std::map<char32_t, int> numerals;
  Endings numeral_endings;
  std::pair<int, int> years;
  StringTable before_numerals, after_numerals, before_counts, after_counts;  // the last two are among the first
  std::map<std::string, std::vector<std::string>> cues;

  bool is_acronym_mark(char32_t c) const { return acronym_marks.find(c) != std::u32string::npos; }
  bool is_clipping_mark(char32_t c) const { return clipping_marks.find(c) != std::u32string::npos; }
  bool is_sound_letter(char32_t c) const { return sound_letters.find(c) != std::u32string::npos; }
};

// The languages in use. A word belongs to the first one whose script it is written in.
class Languages {
 public:
  static constexpr uint8_t kNoLanguage = 255;

  explicit Languages(std::vector<Language> languages);

  size_t size() const { return languages_.size(); }
  const Language& operator[](size_t index) const { return languages_[index]; }

  uint8_t index_of(char32_t c) const { return c < kTableSize ? owner_[c] : kNoLanguage; }
  // By the first letter that has a language.
  uint8_t index_of(std::string_view word) const;
  // Null if there is none.
  const Language* of(std::string_view word) const { return at(index_of(word)); }
  const Language* at(uint8_t index) const { return index == kNoLanguage ? nullptr : &languages_[index]; }

  // `c` in lower case and in its main variant; 0 for a character that does not count, such as a vowel point.
  char32_t fold(char32_t c) const { return c < kTableSize ? folded_[c] : to_lower(c); }

 private:
  static constexpr char32_t kTableSize = 0x10000;

  std::vector<Language> languages_;
  std::vector<uint8_t> owner_;
  std::vector<char16_t> folded_;
};

}  // namespace acrofast
