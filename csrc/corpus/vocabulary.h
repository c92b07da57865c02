// Counts every written form and every stated definition: a map over shards, then a merge for each part.
#pragma once

#include <array>
#include <vector>

#include "base/blob.h"
#include "corpus/shard.h"

namespace acrofast {

struct FormCounts {
  uint64_t count = 0;
  uint64_t in_prose = 0;  // with a plain space before it, and a space or a comma after it
  uint64_t documents = 0;

  void operator+=(const FormCounts& other) {
    count += other.count;
    in_prose += other.in_prose;
    documents += other.documents;
  }
};

struct DefinitionCounts {
  uint32_t documents = 0;
  float score = 0;  // the highest

  void operator+=(const DefinitionCounts& other) {
    documents += other.documents;
    score = std::max(score, other.score);
  }
};

// Between a definition's acronym and its expansion, in the one string that stands for both.
constexpr char kPairSeparator = '\n';

// A view of a blob made by either function below.
struct VocabularyPart {
  explicit VocabularyPart(Bytes blob);

  StringsView forms;
  Span<FormCounts> form_counts;
  StringsView definitions;
  Span<DefinitionCounts> definition_counts;
};

std::vector<Blob> count_vocabulary(const Shard& shard, size_t parts);

// Sums one part of every shard. The forms that reach `min_count` come out sorted, whatever order they came in.
Blob merge_vocabulary(const std::vector<Bytes>& blobs, uint64_t min_count);

}  // namespace acrofast
