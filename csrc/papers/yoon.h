// The candidates and the eight features of Yoon, Park, Song, Rim and Rhee, "Automatic Acronym Dictionary Construction
// Based on Acronym Generation Types".
#pragma once

#include <array>
#include <string>
#include <vector>

#include "names/terms.h"

namespace acrofast::yoon {

constexpr size_t kMostWords = 7, kSnippets = 100;

enum Feature : size_t { kNum1, kNum2, kNum3, kDiff1, kDiff2, kDiff3, kFreq1, kFreq2, kFeatures };
enum Type : uint8_t { kSyllables, kWords, kMixed };

// Where each word starts and ends among a name's symbols, in order.
using Split = std::vector<std::pair<uint16_t, uint16_t>>;

struct Candidate {
  uint32_t name;
  uint16_t split;
  uint16_t rules;  // two bits for each word
  Type type;
  std::array<int8_t, kFreq1> features;
};

// Read-only once it is made, so threads share it.
class Candidates {
 public:
  // Names are folded symbols with nothing between them. A string that several rules or splits give is kept once: from
  // the earliest split, and there by the fewest syllable rules. Throws std::invalid_argument past kMostWords.
  Candidates(std::vector<std::u32string> names, std::vector<std::vector<Split>> splits);

  const std::vector<std::u32string>& names() const { return names_; }
  // By name.
  const std::vector<Candidate>& all() const { return all_; }
  std::vector<uint16_t> units_of(const Candidate& candidate) const;
  std::u32string text_of(const Candidate& candidate) const;
  // The index of a name's candidate, or kNone.
  uint32_t find(uint32_t name, std::u32string_view text) const;
  uint32_t first_of(uint32_t name) const { return firsts_.at(name); }

 private:
  void add_split(uint32_t name, uint16_t split, HashMap<uint32_t>& known);

  std::vector<std::u32string> names_;
  std::vector<std::vector<Split>> splits_;
  std::vector<Candidate> all_;
  std::vector<uint32_t> firsts_{0};
};

// A corpus in place of the paper's web search. A query's snippets are the sentences that have the candidate, outside
// the name, each with its two neighbours.
class Search {
 public:
  struct Counts {
    uint32_t mentions = 0;  // snippets of the candidate, up to kSnippets
    uint32_t together = 0;  // freq1: snippets that have the name too, up to kSnippets
    uint32_t names = 0;     // freq2: occurrences of the name in the candidate's first kSnippets snippets
  };

  Search(const Languages& languages, const Candidates& candidates);

  // Threads may do this at once.
  Blob search(const Shard& shard) const;
  // Give it the shards in order.
  void add(Bytes found);
  // By candidate.
  std::vector<Counts> counts() const;

 private:
  const Languages& languages_;
  const Candidates& candidates_;
  TermTable terms_;
  std::vector<uint32_t> term_of_;                 // by candidate
  std::vector<uint32_t> first_name_, next_name_;  // the names that are each term, as linked lists
  std::vector<uint32_t> snippets_;                // by term, in the shards so far
  std::vector<Counts> counts_;
};

}  // namespace acrofast::yoon
