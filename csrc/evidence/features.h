// The ranker's view of a pair. Rough features are for every candidate; fine ones for the few that a first model keeps.
#pragma once

#include <string>
#include <vector>

#include "evidence/profiles.h"

namespace acrofast {

const std::vector<std::string>& rough_feature_names();
const std::vector<std::string>& fine_feature_names();

struct RoughFeatures {
  std::vector<float> rows;                           // one for each of Evidence::pairs()
  std::vector<int32_t> acronym_terms, phrase_terms;  // each pair's indexes in Evidence::terms()
  ContextRows contexts;
};

RoughFeatures describe_roughly(const Evidence& evidence, TopicModel topics);

struct FineFeatures {
  std::vector<Finalist> finalists;
  std::vector<float> rows;
  std::vector<int32_t> senses;  // the index of the first finalist with the same acronym and key
};

// `chosen` are ascending indexes in Evidence::pairs().
FineFeatures describe_finely(const Evidence& evidence, Span<int64_t> chosen);

}  // namespace acrofast
