// Every shard's scan, merged, as features of each pair of a name and an acronym.
#pragma once

#include <string>
#include <vector>

#include "names/scan.h"

namespace acrofast {

// Usage features are cheap enough for every pair; company features are for those that matter.
const std::vector<std::string>& usage_feature_names();
const std::vector<std::string>& company_feature_names();

// Not for threads to share.
class Usage {
 public:
  Usage(const NamePairs& pairs, TopicModel topics);

  // Give every shard's scan to count(), then each again to sample(), before any call below. Their order is free.
  void count(Bytes scan);
  void sample(Bytes scan);

  // A row for each of these indexes in NamePairs::pairs().
  std::vector<float> describe_usage(Span<int64_t> chosen);
  std::vector<float> describe_company(Span<int64_t> chosen);

 private:
  enum Channel : uint32_t { kLeft, kRight, kParticle, kWindow, kChannels };

  struct Company {
    std::array<int16_t, kTopics> sum{};
    std::vector<std::array<ContextId, 7>> neighbours;  // left, right, then the particle
    TopicVector topics{};
    float focus = -1;  // until `topics` is made
    std::vector<std::pair<uint32_t, float>>
        words;  // a channel above a word, with its weight; each channel has length 1
    float left_habit = 0, right_habit = 0;
  };

  Company& with_topics(uint32_t term);
  const Company& with_words(uint32_t term);
  void read_name(uint32_t name);

  const NamePairs& pairs_;
  TopicModel topics_;
  std::vector<TermUse> terms_;
  std::vector<PairUse> meetings_;
  std::vector<uint32_t> sightings_;   // by term
  std::vector<uint32_t> company_of_;  // 0 for a term that was never sighted
  std::vector<Company> companies_;
  double documents_ = 1;  // of the commonest term, which stands for those of the corpus
  uint32_t name_ = kNone;
  std::vector<ContextId> name_words_;
  TopicVector name_topics_{};
};

}  // namespace acrofast
