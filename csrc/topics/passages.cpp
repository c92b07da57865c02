#include "topics/passages.h"

#include <algorithm>
#include <stdexcept>

#include "base/interrupt.h"
#include "base/simd.h"

namespace acrofast {
namespace {

// By distance in passages.
constexpr int32_t kNearness[] = {12, 7, 3, 2, 1, 1, 1, 1};
constexpr size_t kReach = std::size(kNearness) - 1;
// By uses in the document, in eighths.
constexpr uint32_t kRepetition[] = {0, 8, 12, 14, 16, 17, 18, 19, 20};

// Each pass finds the largest value below the last, which needs no branch and no sorting.
struct LargestDistinct {
  static ACROFAST_INLINE void run(const uint32_t* values, uint32_t* largest) {
    uint32_t limit = UINT32_MAX;
    for (size_t rank = 0; rank < kKeywordsPerPassage; ++rank) {
      uint32_t most = 0;
      for (size_t at = 0; at < kPassageTokens; ++at) most = std::max(most, values[at] & (0u - (values[at] < limit)));
      largest[rank] = limit = most;
    }
  }
};

}  // namespace

Passages::Passages(TopicModel model) : model_(model), uses_(kContextIds) {
  if (model.vectors.size() != model.weights.size()) throw std::invalid_argument("the topics are of other words");
}

void Passages::read(Span<ContextId> words) {
  words_ = words;
  passages_.resize((words.size() + kPassageTokens - 1) / kPassageTokens);
  for (Passage& passage : passages_) passage.has_own = passage.has_surroundings = passage.has_keywords = false;
  has_uses_ = false;
}

Span<ContextId> Passages::words_of(size_t passage) const {
  return words_.slice(passage * kPassageTokens, std::min(words_.size(), (passage + 1) * kPassageTokens));
}

const TopicVector& Passages::own_topics(size_t index) {
  Passage& passage = passages_[index];
  if (!passage.has_own) {
    poll_interrupt(index);
    ContextId topical[kPassageTokens];
    size_t count = 0;
    for (const ContextId word : words_of(index)) {
      topical[count] = word;
      count += model_.weights[word] != 0;
    }
    TopicSum sum;
    sum_rows(model_.vectors.data(), topical, count, sum);
    passage.own = unit(sum);
    passage.has_own = true;
  }
  return passage.own;
}

const TopicVector& Passages::topics(size_t position) {
  const size_t index = position / kPassageTokens;
  Passage& passage = passages_[index];
  if (!passage.has_surroundings) {
    TopicSum sum{};
    for (size_t other = index - std::min(index, kReach); other <= index + kReach && other < passages_.size(); ++other) {
      // A last passage of a few words must not count as much as a full one.
      const auto size = static_cast<int32_t>(words_of(other).size());
      add_scaled(sum, own_topics(other), size * kNearness[other > index ? other - index : index - other]);
    }
    passage.surroundings = unit(sum);
    passage.has_surroundings = true;
  }
  return passage.surroundings;
}

void Passages::count_uses() {
  for (const ContextId word : used_) uses_[word] = 0;
  used_.resize(std::min(words_.size(), uses_.size()) + 1);
  size_t distinct = 0;
  for (const ContextId word : words_) {
    used_[distinct] = word;
    distinct += uses_[word] == 0;
    uses_[word] = static_cast<uint16_t>(uses_[word] + (uses_[word] != UINT16_MAX));
  }
  used_.resize(distinct);
  has_uses_ = true;
}

void Passages::choose_keywords(size_t index) {
  if (!has_uses_) count_uses();
  uint32_t entries[kPassageTokens] = {}, best[kKeywordsPerPassage], *entry = entries;
  for (const ContextId word : words_of(index)) {
    const uint32_t score =
        model_.weights[word] * kRepetition[std::min<size_t>(uses_[word], std::size(kRepetition) - 1)];
    *entry++ = score ? score << 16 | word : 0;
  }
  run_widest<LargestDistinct>(entries, best);
  Passage& passage = passages_[index];
  for (size_t rank = 0; rank < kKeywordsPerPassage; ++rank) passage.keywords[rank] = static_cast<ContextId>(best[rank]);
  passage.has_keywords = true;
}

Keywords Passages::keywords(size_t position) {
  const size_t index = position / kPassageTokens;
  Keywords keywords{};
  auto out = keywords.begin();
  for (size_t other = index - std::min<size_t>(index, 1); other <= index + 1 && other < passages_.size(); ++other) {
    if (!passages_[other].has_keywords) choose_keywords(other);
    out = std::copy(passages_[other].keywords.begin(), passages_[other].keywords.end(), out);
  }
  return keywords;
}

}  // namespace acrofast
