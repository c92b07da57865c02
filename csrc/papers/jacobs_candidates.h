// The paper's candidates: each frequent n-gram with each frequent acronym that a common formation rule makes of it.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "count/runs.h"
#include "papers/jacobs_census.h"

namespace acrofast::jacobs {

constexpr size_t kShortestNgram = 2, kLongestNgram = 4;
// Of an acronym or an n-gram.
constexpr size_t kMinCount = 5;

// A shard's runs, by part. `groups` has each document's sub-corpus.
std::vector<Blob> write_runs(const Shard& shard, const Lexicon& lexicon, Span<uint32_t> groups, size_t parts);

// The prefix that a word must have, and the places, from 0, of the letters that it gives.
using WordRule = std::pair<std::u32string, std::vector<size_t>>;
// The index of a language, and what each word gives.
using Rule = std::pair<size_t, std::vector<WordRule>>;

struct Candidates {
  // By n-gram. A row of `counts` has its occurrences, then its documents in each sub-corpus.
  std::vector<std::string> texts;
  std::vector<uint64_t> ngrams, counts;
  std::vector<float> pmi;
  // A row for each pair, in the order of the n-grams: the indexes of its acronym, its n-gram and its rule.
  std::vector<uint32_t> pairs;
};

class CandidateFinder {
 public:
  // Where two rules make the same pair, the earlier one is its rule. No n-gram ends in one of `barred_endings`.
  CandidateFinder(const Lexicon& lexicon, const std::vector<std::string>& acronyms, std::vector<Rule> rules,
                  const std::vector<std::string>& barred_endings, size_t groups);

  // One part of every shard's runs.
  void add(const std::vector<Bytes>& runs);
  Candidates take() { return std::exchange(found_, {}); }

 private:
  bool add_pairs(Run run, size_t length);
  void add_ngram(Span<Run> runs, size_t length);
  std::string commonest_spelling(Span<Run> runs, size_t length) const;

  const Lexicon& lexicon_;
  std::vector<Rule> rules_;
  size_t groups_;
  StringTable barred_endings_, letters_;
  std::vector<std::vector<uint32_t>> acronyms_;  // by their letters, which QoS and QOS share
  Candidates found_;
};

}  // namespace acrofast::jacobs
