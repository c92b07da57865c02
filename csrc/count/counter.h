// Exact n-gram counts by themselves, from the same shards and the same shuffle as a build.
#pragma once

#include <vector>

#include "corpus/shard.h"
#include "count/runs.h"

namespace acrofast {

// Numbers the words of shards, in the order of their bytes. Id 0 is for a token that is too long to be a word.
class WordList {
 public:
  // `vocabulary` are the merged parts (corpus/vocabulary.h). Words rarer than `min_count` are in no frequent n-gram.
  WordList(const Languages& languages, const std::vector<Bytes>& vocabulary, bool fold_case, uint64_t min_count);

  const StringList& words() const { return words_; }
  const std::vector<uint64_t>& counts() const { return counts_; }
  uint32_t id_of(std::string_view form) const;

 private:
  StringTable forms_;
  std::vector<uint32_t> id_of_form_;
  StringList words_;
  std::vector<uint64_t> counts_;
};

constexpr size_t kLongestNgram = 8;

struct NgramRange {
  size_t shortest, longest;  // from 2 to kLongestNgram
  bool within_phrases;       // no n-gram crosses a sentence's end, a bracket or other strong punctuation
};

// One blob for each part. Every run is `longest` words wide.
std::vector<Blob> write_word_runs(const Shard& shard, const WordList& words, NgramRange range, size_t parts);

// The n-grams of one length: n word ids and a count for each.
struct NgramTable {
  std::vector<uint32_t> words;
  std::vector<uint64_t> counts;
};

// By n. Within a table the order depends on the documents and the number of parts, and on nothing else.
std::vector<NgramTable> count_runs(const std::vector<Bytes>& runs, NgramRange range, uint64_t min_count);

}  // namespace acrofast
