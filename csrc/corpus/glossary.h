// The senses that are known before any is inferred: those that the corpus defines, and the user's gold pairs.
#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "corpus/lexicon.h"

namespace acrofast {

// Ways to write one sense, each with its votes.
struct Spellings : std::vector<std::pair<std::string, float>> {
  void vote(std::string_view text, float votes) {
    const auto same = std::find_if(begin(), end(), [&](const auto& known) { return known.first == text; });
    (same == end() ? emplace_back(text, 0.0f) : *same).second += votes;
  }
  void sort() {
    std::stable_sort(begin(), end(), [](const auto& a, const auto& b) { return a.second > b.second; });
  }
};

struct ListedSense {
  uint32_t acronym;
  std::string key;
  Spellings spellings;
  uint32_t documents = 0;  // that define it
  float score = 0;         // of its surest definition
  bool is_gold = false;
};

class Glossary {
 public:
  // `gold` holds acronyms and expansions.
  Glossary(const Lexicon& lexicon, const std::vector<Bytes>& vocabulary,
           const std::vector<std::pair<std::string, std::string>>& gold);

  // Sorted by acronym.
  const std::vector<ListedSense>& senses() const { return senses_; }
  // The index of the first sense of this acronym or a later one.
  uint32_t first_of(uint32_t acronym) const;
  // The sense that a shard's definition states, or kNone.
  uint32_t find(std::string_view acronym, std::string_view expansion) const;

 private:
  std::vector<ListedSense> senses_;
  StringTable definitions_;
  std::vector<uint32_t> sense_of_definition_;
};

}  // namespace acrofast
