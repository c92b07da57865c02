// The paper's first pass over a corpus: how often each acronym, and each expansion of the gold list, occurs.
#pragma once

#include <string>
#include <vector>

#include "corpus/lexicon.h"
#include "corpus/shard.h"

namespace acrofast::jacobs {

// Whether an n-gram may run across the gap.
inline bool is_inside_ngram(Gap gap) { return gap <= Gap::kSlash; }

// Names an n-gram by its words' ids, starting from 0.
inline uint64_t extend_ngram(uint64_t ngram, uint32_t word) { return mix(ngram, word); }

class Census {
 public:
  Census(const Lexicon& lexicon, const std::vector<std::string>& expansions, size_t groups);

  // `groups` has each document's sub-corpus.
  void add(const Shard& shard, Span<uint32_t> groups);

  const StringTable& acronyms() const { return acronyms_; }
  // As the corpus most often writes it.
  std::string spelling(uint32_t acronym) const;
  // A row for each acronym: its occurrences, then its documents in each sub-corpus.
  const std::vector<uint64_t>& acronym_counts() const { return acronym_counts_; }

  // By expansion. One with a word that the corpus lacks is n-gram 0.
  const std::vector<uint64_t>& expansion_ngrams() const { return expansion_ngrams_; }
  std::vector<uint64_t> expansion_counts() const;

 private:
  void count_acronyms(const Shard& shard, Span<uint32_t> groups);
  void count_expansions(const Shard& shard);

  const Lexicon& lexicon_;
  size_t row_size_;
  StringTable acronyms_;
  std::vector<uint64_t> acronym_counts_, last_documents_, expansion_ngrams_;
  uint64_t documents_ = 0;
  HashMap<uint64_t> ngram_counts_;  // of the expansions and of their starts
};

}  // namespace acrofast::jacobs
