// The sample of passages that the topic model is fitted to.
#pragma once

#include <vector>

#include "corpus/linked_shard.h"

namespace acrofast {

// Takes each stretch of `stretch_tokens` with probability `rate`.
Blob sample_stretches(const LinkedShard& shard, uint64_t seed, float rate, uint32_t stretch_tokens);

// Compressed sparse rows of tf-idf weights with unit length, one column for each ContextId.
struct SampleMatrix {
  std::vector<int32_t> row_ends{0}, columns;
  std::vector<float> values;
};

// The rows come in an order that does not depend on the shards.
SampleMatrix merge_stretches(const std::vector<Bytes>& blobs, Span<uint8_t> weights);

}  // namespace acrofast
