#include "text/acronyms.h"

#include <algorithm>

#include "text/spelling.h"

namespace acrofast {
namespace {

constexpr size_t kMostLetters = 12;
constexpr size_t kMostDigits = 3;
// A longer word that ends with a sound letter and the mark is a foreign name: סמוטריץ'.
constexpr size_t kLongestClippingOnSound = 3;

struct Census {
  size_t upper = 0, lower = 0, uncased = 0, digits = 0, other = 0;

  explicit Census(std::string_view word) {
    for (size_t at = 0; at < word.size();) {
      const char32_t c = next_char(word, at);
      const CharClass kind = char_class(c);
      upper += kind == CharClass::kUpper;
      lower += kind == CharClass::kLower;
      uncased += kind == CharClass::kLetter;
      digits += kind == CharClass::kDigit;
      other += kind == CharClass::kOther && c != '&';
    }
  }

  size_t letters() const { return upper + lower + uncased; }
};

// Where the letter after the last acronym mark ends, or npos.
size_t end_of_marked_letter(const Language& language, std::string_view key) {
  for (size_t at = key.size(); at > 0;) {
    size_t after = at;
    if (!language.is_acronym_mark(previous_char(key, at))) continue;
    if (at == 0 || after == key.size()) break;
    next_char(key, after);
    return after;
  }
  return std::string_view::npos;
}

}  // namespace

Shape shape_of(std::string_view word) {
  const Census census(word);
  if (census.digits >= census.letters() && is_digit(char_at(word, 0)) && census.upper == 0) return Shape::kNumber;
  if (census.upper >= 2 || (census.upper == 1 && census.lower == 0)) return Shape::kCapitals;
  if (is_upper(char_at(word, 0))) return Shape::kTitle;
  return census.lower ? Shape::kLower : Shape::kUncased;
}

size_t acronym_suffix_bytes(const Language& language, std::string_view key) {
  if (language.spotting == Spotting::kMark) {
    const size_t end = end_of_marked_letter(language, key);
    return end < key.size() && language.suffixes.contains(key.substr(end)) ? key.size() - end : 0;
  }
  if (language.spotting == Spotting::kNone) return 0;
  for (uint32_t id = 0; id < language.suffixes.size(); ++id) {
    const std::string_view suffix = language.suffixes[id];
    if (!ends_with(key, suffix)) continue;
    const std::string_view core = key.substr(0, key.size() - suffix.size());
    const char32_t last = char_before(core, core.size());
    const bool is_set_off = is_upper(last) || is_digit(last) || !is_letter(char_at(suffix, 0));
    if (is_set_off && count_alphanumerics(core) >= 2 && Census(core).upper > 0) return suffix.size();
  }
  return 0;
}

bool is_clipped(const Language& language, std::string_view key) {
  return language.is_clipping_mark(char_before(key, key.size()));
}

bool looks_like_acronym(const Language& language, std::string_view key) {
  const Census census(key);
  if (census.letters() + census.digits > kMostLetters) return false;
  if (language.spotting == Spotting::kCapitals) {
    return census.upper >= 2 && census.lower <= census.upper + 1 && census.other == 0 && census.digits <= kMostDigits &&
           census.digits <= census.letters();
  }
  if (language.spotting == Spotting::kNone || census.digits > 0) return false;
  if (!is_clipped(language, key)) return end_of_marked_letter(language, key) == key.size();
  size_t mark = key.size();
  previous_char(key, mark);
  const bool ends_on_sound = language.is_sound_letter(char_before(key, mark));
  return census.other == 1 && (!ends_on_sound || census.letters() <= kLongestClippingOnSound);
}

size_t count_alphanumerics(std::string_view text) {
  const Census census(text);
  return census.letters() + census.digits;
}

bool can_be_core(const Language& language, std::string_view core) {
  return is_alphanumeric(char_at(core, 0)) && count_alphanumerics(core) >= (is_clipped(language, core) ? 1u : 2u);
}

bool lacks_vowels(const Language& language, std::string_view word) {
  const std::u32string letters = decode(word), voiced = language.vowels + language.semivowels;
  const auto may_be_voiced = [&](char32_t c) { return c > 127 || voiced.find(to_lower(c)) != voiced.npos; };
  return language.spotting == Spotting::kCapitals && !voiced.empty() &&
         std::none_of(letters.begin(), letters.end(), may_be_voiced);
}

}  // namespace acrofast
