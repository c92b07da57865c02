// Topic vectors. Their arithmetic is in integers, so every vector path gives the same results.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "topics/context_words.h"

namespace acrofast {

constexpr size_t kTopics = 128;

using TopicVector = std::array<int8_t, kTopics>;
using TopicSum = std::array<int32_t, kTopics>;

// The length that unit() gives a vector: large, yet a component seldom reaches 127.
constexpr float kUnitLength = 360;

// The sum of the rows of `table` at `ids`.
void sum_rows(const TopicVector* table, const ContextId* ids, size_t count, TopicSum& sum);
void add_scaled(TopicSum& sum, const TopicVector& vector, int32_t factor);
float length(const TopicSum& sum);
// In the direction of `sum`, with kUnitLength; zero stays zero.
TopicVector unit(const TopicSum& sum);

// `size` is a multiple of 64.
int32_t dot(const int8_t* a, const int8_t* b, size_t size);

// Of two results of unit().
inline float cosine(const TopicVector& a, const TopicVector& b) {
  return static_cast<float>(dot(a.data(), b.data(), kTopics)) / (kUnitLength * kUnitLength);
}

}  // namespace acrofast
