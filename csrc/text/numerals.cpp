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
    for (; numeral->second > 0 && value >= numeral->second; value -= numeral->second)
      append_char(letters, numeral->first);
  }
  for (const auto& [regular, written] : language.numeral_endings) {
    if (ends_with(letters, regular)) return letters.substr(0, letters.size() - regular.size()) + written;
  }
  return letters;
}

// One letter has the clipping mark after it; more have the acronym mark before the last.
std::string marked(const Language& language, std::string letters) {
  size_t last = letters.size();
  previous_char(letters, last);
  if (last == 0) return letters + encode(language.clipping_marks.substr(0, 1));
  return letters.insert(last, encode(language.acronym_marks.substr(0, 1)));
}

}  // namespace

int value_below_thousand(const Language& language, std::string_view key) {
  int value = 0;
  bool has_mark = false;
  for (size_t at = 0; at < key.size();) {
    const char32_t c = next_char(key, at);
    if (language.is_acronym_mark(c) || language.is_clipping_mark(c)) {
      has_mark = true;
      continue;
    }
    const auto numeral = language.numerals.find(c);
    if (numeral == language.numerals.end()) return 0;
    value += numeral->second;
  }
  return has_mark && value > 0 && value < kThousand && marked(language, spelling_of(language, value)) == key ? value
                                                                                                             : 0;
}

int numeral_value(const Language& language, std::string_view key) {
  if (language.numerals.empty() || key.empty() || key.size() > kLongestNumeralBytes) return 0;
  const auto [first_year, last_year] = language.years;
  const int millennium = last_year / kThousand * kThousand;

  size_t rest = 0;
  const auto first = language.numerals.find(next_char(key, rest));
  if (first == language.numerals.end()) return 0;
  if (const int value = value_below_thousand(language, key)) {
    return millennium + value >= first_year && millennium + value <= last_year ? millennium + value : value;
  }
  // Without a mark after it, only the present millennium's letter is thousands: any other is a prefix.
  const bool is_set_off = language.is_clipping_mark(char_at(key, rest));
  if (is_set_off) next_char(key, rest);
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
