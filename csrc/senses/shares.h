// Learns each sense's context model from its free examples, and its share of the mentions that no definition covers.
#pragma once

#include <optional>
#include <vector>

#include "evidence/evidence.h"
#include "senses/context_model.h"

namespace acrofast {

struct SenseExamples {
  float score = 0, inferred_score = 0;
  bool is_listed = false, is_gold = false;
  uint32_t definitions = 0;
  uint64_t documents = 0, shared_documents = 0;  // that have the expansion; and the undefined acronym too
  std::vector<Sample> samples;                   // mentions that are defined so, and occurrences of the expansion
};

struct SenseShare {
  float share = 0;
  std::optional<ContextModel> model;
  std::vector<const Occurrence*> mentions;  // those that more likely than not have this sense
};

// Holds scratch space: one for each thread.
class ShareEstimator {
 public:
  explicit ShareEstimator(TopicModel topics) : topics_(topics) {}

  // By EM over the sampled mentions. The shares fall short of 1 by the mentions that seem to have no known sense.
  std::vector<SenseShare> divide(const Term& undefined, const std::vector<SenseExamples>& senses, float ordinary_share,
                                 bool may_be_word);

 private:
  using Weighted = std::vector<std::pair<const Occurrence*, uint32_t>>;

  std::optional<ContextModel> learn(const Weighted& examples);
  template <size_t size>
  void keep_heaviest(const WordBag& bag, WeightedWords<size>& kept);
  std::vector<float> likelihoods(Sample mentions, const std::vector<SenseShare>& senses);

  TopicModel topics_;
  WordBag window_, keywords_;
  std::vector<uint64_t> heaviest_;
};

}  // namespace acrofast
