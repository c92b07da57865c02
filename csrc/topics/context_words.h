// The words that describe contexts: the most widespread of a corpus, in 16-bit ids.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "base/strings.h"
#include "text/tokenizer.h"

namespace acrofast {

using ContextId = uint16_t;

// The first ids are not words: unknown, any number, then one for each kind of gap.
constexpr ContextId kUnknownContext = 0, kNumberContext = 1, kFirstGapContext = 2, kFirstWordContext = 32;
constexpr size_t kContextIds = 65536, kMostContextWords = kContextIds - kFirstWordContext;

inline ContextId gap_context(Gap gap) { return static_cast<ContextId>(kFirstGapContext + static_cast<int>(gap)); }

// A word's inverse frequency over passages of 64 words, in sixteenths of a nat. It needs no documents.
inline uint8_t rarity(uint64_t count, uint64_t total_words) {
  const double nats = std::log(1 + static_cast<double>(total_words) / (64.0 * static_cast<double>(count)));
  return static_cast<uint8_t>(std::clamp(16 * nats, 1.0, 128.0));
}

class ContextWords {
 public:
  ContextId add(std::string_view key, uint8_t weight) {
    const auto id = static_cast<ContextId>(kFirstWordContext + keys_.add(key));
    weights_.resize(kFirstWordContext + keys_.size());
    weights_[id] = weight;
    return id;
  }

  ContextId find(std::string_view key) const {
    const uint32_t id = keys_.find(key);
    return id == kNone ? kUnknownContext : static_cast<ContextId>(kFirstWordContext + id);
  }

  const StringTable& keys() const { return keys_; }
  // By id; 0 for what says nothing of a topic.
  const std::vector<uint8_t>& weights() const { return weights_; }

 private:
  StringTable keys_;
  std::vector<uint8_t> weights_ = std::vector<uint8_t>(kFirstWordContext);
};

}  // namespace acrofast
