// The terms whose occurrences are wanted, how to find the phrases among them, and which parts want each.
#pragma once

#include <string>
#include <vector>

#include "corpus/glossary.h"
#include "propose/candidates.h"

namespace acrofast {

// Terms are numbered in three ranges: each acronym where the document does not define it; each listed sense, for the
// acronym's mentions where the document defines it so; and each phrase.
class Plan {
 public:
  Plan(const Proposer& proposer, const Glossary& glossary, const std::vector<std::string>& names,
       const std::vector<Bytes>& candidates);

  const Proposer& proposer() const { return proposer_; }
  const Lexicon& lexicon() const { return proposer_.lexicon(); }
  const Glossary& glossary() const { return glossary_; }
  const std::vector<std::string>& names() const { return names_; }

  size_t terms() const { return samples_.size(); }
  uint32_t defined_term(uint32_t listed_sense) const { return first_defined_ + listed_sense; }
  bool is_phrase(uint32_t term) const { return term >= first_phrase_; }
  // What some words are: a phrase, the start of a longer one, both or neither.
  struct Start {
    uint32_t term = kNone;
    bool goes_on = false;
  };
  Start find_start(uint64_t hash) const {
    const Start* start = phrases_.find(hash);
    return start ? *start : Start{};
  }
  // False only if they are neither.
  bool may_start(uint64_t hash) const { return filter_[filter_bit(hash) / 64] >> filter_bit(hash) % 64 & 1; }
  void prefetch_start(uint64_t hash) const { phrases_.prefetch_key(hash); }
  void prefetch_acronyms(uint32_t term) const { prefetch(&acronyms_[acronym_ends_[term]]); }
  // The terms of a listed sense's spellings.
  Span<uint32_t> phrases_of_sense(uint32_t listed_sense) const {
    return Span<uint32_t>(sense_phrases_).slice(sense_phrase_ends_[listed_sense], sense_phrase_ends_[listed_sense + 1]);
  }

  // The acronyms that need this term's occurrences, in order.
  Span<uint32_t> acronyms_of(uint32_t term) const {
    return Span<uint32_t>(acronyms_).slice(acronym_ends_[term], acronym_ends_[term + 1]);
  }
  // The sample is the `size` occurrences of lowest priority among those below `threshold`.
  struct Sampling {
    float threshold;
    uint32_t size;
  };
  const Sampling& sampling(uint32_t term) const { return samples_[term]; }
  // How many documents define the phrase as the expansion of any acronym.
  uint32_t definitions_of(uint32_t term) const { return definitions_[term]; }

 private:
  size_t filter_bit(uint64_t hash) const { return (hash ^ hash >> 31) * 0xc2b2ae3d27d4eb4f >> filter_shift_; }
  uint32_t add_term(uint32_t sample_size, uint64_t documents);
  uint32_t add_phrase(uint64_t hash, uint32_t sample_size, uint64_t documents);
  uint64_t add_start(uint64_t before, uint64_t hash);
  uint64_t add_starts(uint64_t hash, std::string_view word_key, bool is_syllabic);
  uint32_t add_text(Tokenizer& tokenizer, std::string_view text, uint64_t documents);
  void add_acronyms();
  void add_listed_senses(Tokenizer& tokenizer);
  void add_candidates(Tokenizer& tokenizer, Span<Candidate> candidates);
  void index_wants();

  const Proposer& proposer_;
  const Glossary& glossary_;
  std::vector<std::string> names_;
  uint32_t first_defined_, first_phrase_;
  HashMap<Start> phrases_;
  std::vector<uint64_t> filter_;  // most lookups miss, and this answers them from cache
  int filter_shift_;
  std::vector<Sampling> samples_;
  std::vector<uint32_t> definitions_;
  std::vector<uint32_t> sense_phrases_, sense_phrase_ends_{0};
  std::vector<uint64_t> wants_;  // a term above an acronym, until they are indexed
  std::vector<uint32_t> acronyms_, acronym_ends_;
};

}  // namespace acrofast
