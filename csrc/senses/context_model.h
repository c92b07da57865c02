// The company that a sense keeps. Dictionaries store these bytes as they are: see docs/file-format.md.
#pragma once

#include <array>
#include <cmath>

#include "base/span.h"
#include "topics/vectors.h"
#include "topics/word_bag.h"

namespace acrofast {

// The score from which a sense is given by default.
constexpr float kLikely = 0.5f;
// Above this share of ordinary uses an acronym is also a word, and each of its mentions is judged by itself.
constexpr float kWordLike = 0.2f;

// The heaviest words of a bag. The weights have length kLength; unused places have weight 0.
template <size_t size>
struct WeightedWords {
  static constexpr float kLength = 255;

  std::array<ContextId, size> words;
  std::array<uint8_t, size> weights;

  // `rarities` is by ContextId, and `bag_length` is weighted_length(bag, rarities).
  float cosine(const WordBag& bag, float bag_length, Span<uint8_t> rarities) const {
    float sum = 0;
    for (size_t index = 0; index < size && weights[index]; ++index) {
      // A word that the bag has is one that `rarities` has, whatever the file said.
      if (const uint32_t count = bag[words[index]])
        sum += weights[index] * std::sqrt(static_cast<float>(count)) * rarities[words[index]];
    }
    return sum / (kLength * bag_length);
  }
};

inline float weighted_length(const WordBag& bag, Span<uint8_t> rarities) {
  float squares = 1;
  for (const ContextId word : bag) squares += static_cast<float>(bag[word]) * rarities[word] * rarities[word];
  return std::sqrt(squares);
}

struct ContextModel {
  TopicVector topics;
  WeightedWords<40> window;
  WeightedWords<86> keywords;
  uint16_t examples;  // how many occurrences it was made from
  uint8_t focus;      // the length of their mean topic vector, of 255
  uint8_t padding[3];
};

static_assert(sizeof(ContextModel) == 512);

}  // namespace acrofast
