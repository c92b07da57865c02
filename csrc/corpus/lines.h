#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "text/language.h"

namespace acrofast {

// For each token position and length, about a line of the text around it, with single spaces and whole words.
// Empty for a place that the text does not have.
std::vector<std::string> cut_lines(const Languages& languages, std::string_view text,
                                   const std::vector<std::pair<uint32_t, uint32_t>>& places);

}  // namespace acrofast
