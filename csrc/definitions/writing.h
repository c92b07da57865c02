#pragma once

#include <string>
#include <string_view>

#include "definitions/cues.h"
#include "definitions/signs.h"

namespace acrofast::definitions {

// The text of `range` with white space collapsed and words that are broken at a line end rejoined. Bit i of `starts`
// says that the piece after the i-th such break gives the acronym a letter, which speaks for keeping its hyphen.
std::string tidy(std::string_view text, Range range, uint64_t starts, const Cues& cues);

// Whether the bracket from `opening` to `inside` opens a remark, and not a piece of a word as in poly(vinyl chloride).
bool starts_aside(std::string_view text, size_t opening, size_t inside, const Cues& cues);

}  // namespace acrofast::definitions
