// What the paper does with a fitted LDA model: compares acronyms, n-grams and documents by their topics.
#pragma once

#include <string>
#include <vector>

#include "corpus/shard.h"

namespace acrofast::jacobs {

// A shard's documents as the topic model reads them.
struct TopicDocuments {
  TopicDocuments(const Languages& languages, const Shard& shard);

  std::vector<std::string> terms;
  std::vector<uint32_t> tokens, ends;  // indexes in `terms`, and where each document's end
};

// The three ways to make an n-gram's topics of its words'.
enum Composition { kProduct, kSum, kSumWhereAllAgree, kCompositions };

// Read-only, so threads share it.
class TopicModel {
 public:
  // Term i had counts[j] tokens in topics[j], for j from starts[i] to starts[i + 1]. `prior` is LDA's alpha, by topic.
  // Throws std::invalid_argument unless the arrays fit each other.
  TopicModel(const Languages& languages, const std::vector<std::string>& terms, Span<uint32_t> starts,
             Span<uint16_t> topics, Span<uint32_t> counts, Span<float> prior);

  size_t size() const { return prior_.size(); }

  // A row of kCompositions cosines for each row of Candidates::pairs.
  std::vector<float> similarities(const std::vector<std::string>& acronyms, const std::vector<std::string>& ngrams,
                                  Span<uint32_t> pairs) const;

  // A row for each phrase: its kSum, of length 1, or zeros if the model has none of its words.
  std::vector<float> directions(const std::vector<std::string>& phrases) const;

  // The share of each topic in a new text. Found by EM with the topics held fixed, so it is the same every time.
  std::vector<float> infer(std::string_view text) const;

 private:
  struct Score {
    uint32_t topic;
    float of_term, in_topic;  // P(topic | term), P(term | topic)
  };

  Span<Score> scores(uint32_t term) const;
  // Fills kCompositions vectors, each of length 1 or 0.
  void compose(Tokenizer& tokenizer, std::string_view phrase, std::vector<double>& vectors) const;

  const Languages& languages_;
  StringTable terms_;
  std::vector<uint32_t> starts_;
  std::vector<Score> scores_;
  std::vector<float> prior_;
};

}  // namespace acrofast::jacobs
