// Counts as features for trees, smoothed so that zero is no special case.
#pragma once

#include <cmath>

namespace acrofast {

template <typename Count>
float log_of(Count count) {
  return std::log(static_cast<float>(count) + 0.5f);
}

template <typename Part, typename Whole>
float ratio(Part part, Whole whole) {
  return static_cast<float>(part) / (static_cast<float>(whole) + 1);
}

}  // namespace acrofast
