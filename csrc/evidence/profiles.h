// What a term's sample says about the company it keeps.
#pragma once

#include <vector>

#include "evidence/evidence.h"
#include "topics/word_bag.h"

namespace acrofast {

// Shares of the sample, but for `focus`, the length of the mean topic vector. Both sides are in the same order.
// clang-format off
#define ACROFAST_HABITS(X)                                                                            \
  X(focus) X(titled) X(capitals) X(affixed) X(hyphenated) X(with_comma) X(split_by_line)              \
  X(after_stop) X(after_sign) X(after_function) X(after_capital) X(after_capitals) X(after_hyphen)    \
  X(after_commonest) X(left_variety)                                                                  \
  X(before_stop) X(before_sign) X(before_function) X(before_capital) X(before_capitals) X(before_hyphen) \
  X(before_commonest) X(right_variety)                                                                \
  X(set_off) X(among_function) X(among_numbers)
// clang-format on
ACROFAST_NAMED_ENUM(habit, ACROFAST_HABITS)

struct Profile {
  TopicVector topics{};
  std::array<float, habit::kCount> habits{};
};

inline const std::vector<std::string> kChannelNames{"left", "right", "affix", "window", "keywords"};

// Compressed sparse rows of unit length over ContextId. Row term * channels + channel, for Evidence::terms().
struct ContextRows {
  std::vector<int32_t> row_ends{0};
  std::vector<int32_t> columns;
  std::vector<float> values;
};

// The word or the punctuation beside an occurrence.
inline ContextId left_neighbour(const Occurrence& at) {
  return at.gap_before() <= Gap::kLine ? at.left[0] : gap_context(at.gap_before());
}
inline ContextId right_neighbour(const Occurrence& at) {
  return at.gap_after <= Gap::kLine ? at.right[0] : gap_context(at.gap_after);
}

// Both are by index in Evidence::terms().
std::vector<Profile> make_profiles(const Evidence& evidence, ContextRows& rows);

}  // namespace acrofast
