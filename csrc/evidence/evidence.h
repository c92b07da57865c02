// One part's evidence from every shard, merged by term.
#pragma once

#include <string>
#include <vector>

#include "evidence/gather.h"

namespace acrofast {

using Sample = Span<const Occurrence*>;

struct Term {
  uint64_t count = 0, documents = 0;
  Sample sample;
};

// A pair that is worth writing out.
struct Finalist {
  const Candidate* pair;
  Spellings spellings;  // the ways that the sample writes it, commonest first
  std::string key;
  float score = 0;
};

// Points into the blobs, which must outlive it.
class Evidence {
 public:
  Evidence(const Plan& plan, size_t part, Bytes candidates, const std::vector<Bytes>& gathered);

  const Plan& plan() const { return plan_; }
  const Lexicon& lexicon() const { return plan_.lexicon(); }
  uint32_t first_acronym() const { return plan_.proposer().part_start(part_); }
  uint32_t last_acronym() const { return plan_.proposer().part_start(part_ + 1); }

  // Index 0 stands for every term that never occurs.
  const std::vector<Term>& terms() const { return terms_; }
  uint32_t index_of(uint32_t term) const;
  const Term& term(uint32_t term) const { return terms_[index_of(term)]; }

  // The candidates, by acronym, of the acronyms that some document uses without defining them.
  const std::vector<const Candidate*>& pairs() const { return pairs_; }
  // The same for those that came ranked, and so need no features.
  const std::vector<const Candidate*>& ranked_pairs() const { return ranked_pairs_; }
  uint32_t phrase_term(const Candidate& pair) const { return plan_.find_start(pair.phrase).term; }
  Meetings meetings(uint32_t term, uint32_t acronym) const;

  Finalist write_out(const Candidate& pair, Tokenizer& tokenizer) const;

 private:
  uint32_t add_term(uint32_t term);
  void merge_samples(const std::vector<const Occurrence*>& occurrences);
  std::string spelling(const Occurrence& occurrence) const;
  Spellings spellings(const Candidate& pair) const;

  const Plan& plan_;
  size_t part_;
  HashMap<uint32_t> index_of_;
  std::vector<Term> terms_;
  std::vector<const Occurrence*> samples_;
  HashMap<Meetings> meetings_;
  std::vector<const Candidate*> pairs_, ranked_pairs_;
};

}  // namespace acrofast
