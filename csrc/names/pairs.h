// Names, each with the acronyms that it might have.
#pragma once

#include <string>
#include <vector>

#include "names/mining.h"
#include "names/terms.h"
#include "propose/candidates.h"

namespace acrofast {

// Each name with the cheapest of the corpus's words that it can form. A name that `is_listed` by the user gets more of
// them, and also its likeliest shapes, whether or not they are words. `formation` need not be the proposer's.
Blob pair_names(const Proposer& proposer, const Formation& formation, const std::vector<MinedName>& names,
                bool is_listed);

// What pair_names() wrote, with every string numbered as a term. Read-only, and shared by every task.
class NamePairs {
 public:
  struct Name {
    uint32_t term, first_pair, last_pair;
    float promise;
    bool is_listed;
  };
  struct Pair {
    uint32_t name, acronym;
    uint32_t stem;  // the term of the acronym less its last syllable; kNone unless the name is listed
    float cost;
  };

  NamePairs(const Lexicon& lexicon, const std::vector<Bytes>& blobs);

  const Lexicon& lexicon() const { return lexicon_; }
  const TermTable& terms() const { return terms_; }
  const std::vector<Name>& names() const { return names_; }
  const std::vector<Pair>& pairs() const { return pairs_; }
  bool has_listed() const { return has_listed_; }
  std::string_view name_text(uint32_t name) const { return name_texts_[name]; }
  std::string_view acronym_text(uint32_t pair) const { return acronym_texts_[pair]; }

  // The names that are this term: the first, then each one's next, until kNone.
  uint32_t first_name(uint32_t term) const { return first_names_[term]; }
  uint32_t next_name(uint32_t name) const { return next_names_[name]; }
  // About how many documents have the term; 0 if only its count is wanted.
  uint32_t expected_documents(uint32_t term) const { return documents_[term]; }

 private:
  uint32_t add_term(std::u32string_view symbols, uint64_t documents);

  const Lexicon& lexicon_;
  TermTable terms_;
  std::vector<Name> names_;
  std::vector<Pair> pairs_;
  StringList name_texts_, acronym_texts_;
  std::vector<uint32_t> first_names_, next_names_, documents_;
  bool has_listed_ = false;
};

// A pair that is ranked already, by its name's index among those that the build's Plan is given.
struct RankedPair {
  uint32_t name, documents;
  std::string acronym;
  float log_odds;
};

// Candidates whose prior is their log-odds, one blob for each of the proposer's parts. A pair is left out if the
// lexicon does not have its acronym.
std::vector<Blob> propose_ranked(const Proposer& proposer, const std::vector<std::string>& names,
                                 const std::vector<RankedPair>& pairs);

}  // namespace acrofast
