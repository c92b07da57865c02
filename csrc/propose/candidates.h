// A phrase that an acronym might stand for, with the cheap evidence that decides whether it is worth a closer look.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "align/matcher.h"
#include "base/named_enum.h"
#include "corpus/lexicon.h"

namespace acrofast {

constexpr size_t kMostPhraseWords = 12;

// clang-format off
#define ACROFAST_CUES(X)                                                                                          \
  X(cost) X(topic_sign) X(spread) X(repetition) X(titled) X(left_habit) X(right_habit) X(left_edge) X(right_edge) \
  X(weak_start) X(weak_end) X(comma) X(hyphen) X(cohesion) X(length) X(beside)
// clang-format on
ACROFAST_NAMED_ENUM(cue, ACROFAST_CUES)

using CueValues = std::array<float, cue::kCount>;

// A ranked candidate is a name of a syllabic language (see names/), and its prior is its final log-odds.
enum class Origin : uint8_t { kFrequent, kNearby, kNamed, kRanked };

struct Candidate {
  uint64_t phrase;  // see extend_phrase()
  uint32_t acronym;
  uint32_t documents;  // that have the phrase, at least
  float prior;
  Origin origin;
  uint8_t length;
  uint16_t padding;
  std::array<int16_t, cue::kCount> cues;
  std::array<uint32_t, kMostPhraseWords> words;  // of a name, words[0] is its index

  bool is_name() const { return origin >= Origin::kNamed; }

  float cue(size_t index) const { return cues[index] / 256.0f; }
  void set_cue(size_t index, float value) {
    cues[index] = static_cast<int16_t>(std::clamp(value, -127.0f, 127.0f) * 256);
  }
  void set_cues(const CueValues& values) {
    for (size_t index = 0; index < cue::kCount; ++index) set_cue(index, values[index]);
  }
  // Best first. The order is total for one acronym, so what is kept does not depend on what came first.
  bool operator<(const Candidate& other) const {
    if (prior != other.prior) return prior > other.prior;
    if (phrase != other.phrase) return phrase < other.phrase;
    return words != other.words ? words < other.words : cues < other.cues;
  }
};

// A linear score over the cues, for one language.
struct Prior {
  CueValues weights;
  float floor;  // a candidate that scores less is dropped

  float score(const CueValues& cues) const {
    float sum = 0;
    for (size_t index = 0; index < cue::kCount; ++index) sum += weights[index] * cues[index];
    return sum;
  }
};

struct ProposalSettings {
  std::vector<Prior> priors;  // by language
  uint64_t seed;
  uint32_t min_count;  // of a frequent n-gram
  float breadth;       // scales every quota
};

// What proposing needs of the acronyms: their trie, how many candidates each may keep, and their division into parts.
class Proposer {
 public:
  Proposer(const Lexicon& lexicon, const Formation& formation, ProposalSettings settings);

  const Lexicon& lexicon() const { return lexicon_; }
  const Formation& formation() const { return formation_; }
  const ProposalSettings& settings() const { return settings_; }

  // Of the acronyms that are spotted; spotted() maps its ids to the lexicon's.
  const AcronymTrie& trie() const { return trie_; }
  uint32_t spotted(uint32_t trie_id) const { return spotted_[trie_id]; }
  uint32_t quota(uint32_t acronym) const { return quotas_[acronym]; }

  // A matcher's cache of words is worth keeping from task to task. It goes back to the proposer when it is dropped.
  using BorrowedMatcher = std::unique_ptr<Matcher, std::function<void(Matcher*)>>;
  BorrowedMatcher borrow_matcher() const;
  void drop_idle_matchers() const;

  // Each part is a range of acronyms with about the same amount of evidence to weigh.
  size_t parts() const { return part_starts_.size() - 1; }
  uint32_t part_start(size_t part) const { return part_starts_.at(part); }
  uint32_t part_of_acronym(uint32_t acronym) const { return part_of_acronym_[acronym]; }
  std::vector<Blob> split_by_part(const std::vector<Candidate>& candidates) const;

  // A phrase that has the acronym in it, as a word or as all its letters, does not expand it.
  bool is_circular(const Candidate& candidate) const;

 private:
  const Lexicon& lexicon_;
  const Formation& formation_;
  ProposalSettings settings_;
  std::vector<uint32_t> spotted_;
  AcronymTrie trie_;
  std::vector<uint32_t> quotas_, part_starts_, part_of_acronym_;
  mutable std::mutex idle_lock_;
  mutable std::vector<std::unique_ptr<Matcher>> idle_matchers_;
  std::vector<uint64_t> spelled_;  // the phrase hash of each acronym as a word
};

// Keeps the best candidates of each acronym of a part, sorted by acronym, from all that were proposed for it.
Blob merge_candidates(const Proposer& proposer, const std::vector<Bytes>& blobs);

}  // namespace acrofast
