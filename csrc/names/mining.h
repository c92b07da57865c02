// Finds the words and phrases of a syllabic language that look like names, and so may have an acronym.
#pragma once

#include <string>
#include <vector>

#include "align/model.h"
#include "corpus/linked_shard.h"

namespace acrofast {

// The log of how much likelier a name is than any noun to end as a text does: 위원회, 법률, 대학교.
class Heads {
 public:
  // `keys` are WordCounts::key() of a last syllable or of the last two. Their weights add to `base`.
  Heads(Span<uint32_t> keys, Span<float> weights, float base) : weights_(keys, weights), base_(base) {}

  float weight(std::string_view text) const;

 private:
  KeyedTable<float> weights_;
  float base_;
};

// The shard's phrases of several words, one blob for each part. To be chosen, one must recur in the corpus or stand
// out. With `keep_all`, as suits a small corpus, it need do neither.
std::vector<Blob> mine_phrases(const LinkedShard& shard, const Heads& heads, size_t parts, bool keep_all);

struct MinedName {
  std::string text;
  uint32_t documents;  // a rough count
  float promise;
};

// The `limit` most promising of one part's phrases and single words, in their commonest spelling.
std::vector<MinedName> choose_names(const Lexicon& lexicon, const Heads& heads, const std::vector<Bytes>& phrases,
                                    size_t part, size_t parts, size_t limit);

}  // namespace acrofast
