// Lists the likeliest ways to abbreviate a name.
#pragma once

#include <vector>

#include "align/name.h"

namespace acrofast {

// Adds the `count` cheapest selections that spell different acronyms, each at the cost that Aligner::align gives.
// The lattice knows the cheapest way on from every unit, so each takes one pass over the name.
void add_cheapest(const Name& name, size_t count, std::vector<Selection>& selections);

// Lists of known pairs hold almost only initialisms, so two styles have a fixed prior instead of learned costs.
enum class Style : uint8_t {
  kSyllables,  // UPenn
  kWords,      // Oxford Alumni Association
};

// Adds up to `count` of a style's likeliest selections, at costs whose probabilities sum to 1.
void add_styled(const Name& name, Style style, size_t count, std::vector<Selection>& selections);

}  // namespace acrofast
