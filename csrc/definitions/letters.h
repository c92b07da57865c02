// The letters on which a short form and a long form are compared.
#pragma once

#include <string_view>

#include "definitions/signs.h"
#include "text/language.h"

namespace acrofast::definitions {

inline bool is_greek(char32_t c) { return c >= 0x370 && c < 0x400; }

// The name of a Greek letter that stands alone in `place`, so that β matches "beta"; otherwise empty.
inline std::string_view greek_name(std::string_view text, Range place, char32_t folded) {
  constexpr std::string_view kNames[] = {"alpha",   "beta", "gamma", "delta",  "epsilon", "zeta", "eta",
                                         "theta",   "iota", "kappa", "lambda", "mu",      "nu",   "xi",
                                         "omicron", "pi",   "rho",   "sigma",  "sigma",   "tau",  "upsilon",
                                         "phi",     "chi",  "psi",   "omega"};

  if (folded < U'α' || folded > U'ω') return {};
  if (is_greek(char_before(text, place.begin)) || is_greek(char_at(text, place.end))) return {};
  return kNames[folded - U'α'];
}

// The folded letter or digit at `at`, composed with the marks or jamo after it. Moves `at` past them all.
inline char32_t next_letter(const Languages& languages, std::string_view text, size_t& at) {
  const auto combines = [](char32_t c) { return char_class(c) == CharClass::kMark || (c >= 0x1160 && c < 0x1200); };
  const char32_t first = next_char(text, at);
  if (at >= text.size() || static_cast<uint8_t>(text[at]) < 0xCC || !combines(char_at(text, at))) {
    if (first >= U'₀' && first <= U'₉') return first - U'₀' + '0';
    return languages.fold(first >= U'０' && first <= U'ｚ' ? first - U'０' + '0' : first);
  }
  std::u32string composed(1, first);
  for (int marks = 0; marks < 8 && combines(char_at(text, at)); ++marks) {
    const char32_t mark = next_char(text, at);
    if (languages.fold(mark) && composed.size() == 1) append_composed(composed, mark);
  }
  return languages.fold(composed[0]);
}

}  // namespace acrofast::definitions
