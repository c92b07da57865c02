// Numbers that are written with letters and marked like acronyms: Hebrew gematria.
#pragma once

#include <string_view>

#include "text/language.h"

namespace acrofast {

// The value of an acronym key, or 0 if it is not how any number is written. A year comes with its thousands.
int numeral_value(const Language& language, std::string_view key);

// The value of its letters alone, or 0 if it is written with thousands.
int value_below_thousand(const Language& language, std::string_view key);

inline bool is_year(const Language& language, int value) { return value > 0 && value >= language.years.first; }

// Whether a folded word, with or without a prefix, is among the `cues`.
bool is_numeral_cue(const Language& language, const StringTable& cues, std::string_view word);

}  // namespace acrofast
