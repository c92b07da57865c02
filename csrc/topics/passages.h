// What each part of a document is about, for the build and for expanding alike.
#pragma once

#include <array>
#include <vector>

#include "base/span.h"
#include "topics/vectors.h"

namespace acrofast {

constexpr size_t kPassageTokens = 64;
constexpr size_t kWindow = 4;  // words on each side
constexpr size_t kKeywordsPerPassage = 7, kKeywords = 3 * kKeywordsPerPassage;

using Keywords = std::array<ContextId, kKeywords>;

// By ContextId. A view: someone else owns the arrays.
struct TopicModel {
  Span<TopicVector> vectors;
  Span<uint8_t> weights;
};

// Holds scratch space: one for each thread.
class Passages {
 public:
  explicit Passages(TopicModel model);

  // `words` must outlive the calls below, whose positions count from its start.
  void read(Span<ContextId> words);

  // Mostly of the 200 words around `position`, and partly of the 1,000.
  const TopicVector& topics(size_t position);
  // The words there that are rare in the corpus and frequent in the document. Unused places are kUnknownContext.
  Keywords keywords(size_t position);
  // How often the document has the word.
  uint32_t uses(ContextId word) {
    if (!has_uses_) count_uses();
    return uses_[word];
  }

 private:
  struct Passage {
    TopicVector own, surroundings;
    std::array<ContextId, kKeywordsPerPassage> keywords;
    bool has_own, has_surroundings, has_keywords;
  };

  Span<ContextId> words_of(size_t passage) const;
  const TopicVector& own_topics(size_t passage);
  void choose_keywords(size_t passage);
  void count_uses();

  TopicModel model_;
  Span<ContextId> words_;
  std::vector<Passage> passages_;
  std::vector<uint16_t> uses_;
  std::vector<ContextId> used_;
  bool has_uses_ = false;
};

}  // namespace acrofast
