#pragma once

#include <cstdint>
#include <vector>

#include "topics/context_words.h"

namespace acrofast {

// Counts of context words, cleared in time proportional to what was added.
class WordBag {
 public:
  WordBag() : counts_(kContextIds), words_(kContextIds + 1) {}

  // `amount` must not be zero.
  void add(ContextId word, uint32_t amount = 1) {
    words_[size_] = word;
    size_ += counts_[word] == 0;
    counts_[word] += amount;
  }

  template <typename Words>
  void add_all(const Words& words, uint32_t amount = 1) {
    for (const ContextId word : words) add(word, amount);
  }

  void clear() {
    for (const ContextId word : *this) counts_[word] = 0;
    size_ = 0;
  }

  uint32_t operator[](ContextId word) const { return counts_[word]; }
  size_t size() const { return size_; }
  // The distinct words, in order of arrival.
  const ContextId* begin() const { return words_.data(); }
  const ContextId* end() const { return words_.data() + size_; }

 private:
  std::vector<uint32_t> counts_;
  std::vector<ContextId> words_;
  size_t size_ = 0;
};

}  // namespace acrofast
