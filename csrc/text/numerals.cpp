#include "text/numerals.h"

#include "text/acronyms.h"

namespace acrofast {
namespace {

constexpr int kThousand = 1000;
constexpr size_t kLongestNumeralBytes = 16;

// The largest letter that fits, again and again.
std::string spelling_of(const Language& language, int value) {
  std::string letters;
  for (auto numeral = language.numerals.rbegin(); numeral != language.numerals.rend(); ++numeral) {
    for (; numeral->second > 0 && value >= numeral->second; value -= numeral->second) append_char(letters, numeral->first);
  }
  for (const auto& [regular, written] : language.numeral_endings) {
    if (ends_with(letters, regular)) return letters.substr(0, letters.size() - regular.size()) + written;
  }
  return letters;
}

int value_below_thousand(const Language& language, std::string_view text) {
  std::string letters;
  int value = 0;
  for (size_t at = 0; at < text.size();) {
    const char32_t c = next_char(text, at);
    if (language.is_acronym_mark(c) || language.is_clipping_mark(c)) continue;
    const auto numeral = language.numerals.find(c);
    if (numeral == language.numerals.end()) return 0;
    value += numeral->second;
    append_char(letters, c);
  }
  return value < kThousand && spelling_of(language, value) == letters ? value : 0;
}

}  // namespace

int numeral_value(const Language& language, std::string_view key) {
  if (language.numerals.empty() || key.empty() || key.size() > kLongestNumeralBytes) return 0;
  const bool is_one_letter = count_alphanumerics(key) == 1;
  if (is_clipped(language, key) != is_one_letter) return 0;
  if (!is_one_letter && key.find(encode(language.acronym_marks.substr(0, 1))) == key.npos) return 0;
  const auto [first_year, last_year] = language.years;
  const int millennium = last_year / kThousand * kThousand;

  size_t rest = 0;
  const auto first = language.numerals.find(next_char(key, rest));
  if (first == language.numerals.end()) return 0;
  const bool is_set_off = !is_one_letter && language.is_clipping_mark(char_at(key, rest));
  if (const int value = is_set_off ? 0 : value_below_thousand(language, key)) {
    return millennium + value >= first_year && millennium + value <= last_year ? millennium + value : value;
  }
  // Without a mark after it, only the present millennium's letter is thousands: any other is a prefix.
  const int thousands = first->second * kThousand, below = value_below_thousand(language, key.substr(rest));
  const bool is_likely = is_set_off || (thousands == millennium && thousands + below >= first_year);
  return below && is_likely && thousands + below <= last_year ? thousands + below : 0;
}

bool is_numeral_cue(const Language& language, const StringTable& cues, std::string_view word) {
  bool is_cue = cues.contains(word);
  for_each_prefix(language, word, [&](uint32_t, std::string_view core) { is_cue |= cues.contains(core); });
  return is_cue;
}

}  // namespace acrofast
