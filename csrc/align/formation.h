// How acronyms are formed from phrases: a learned cost for keeping or dropping each letter or syllable.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "text/language.h"

namespace acrofast {

struct Alignment {
  float cost;                     // -log P(acronym | phrase), in nats
  std::vector<uint32_t> letters;  // byte offsets in the phrase of what the acronym takes
};

// The formation models of all the languages in use. Read-only, so threads share it.
class Formation {
 public:
  explicit Formation(const Languages& languages) : languages_(languages) {}

  const Languages& languages() const { return languages_; }

 private:
  const Languages& languages_;
};

// Aligns one pair at a time. Holds scratch space: one for each thread.
class Aligner {
 public:
  explicit Aligner(const Formation& formation) : formation_(formation) {}

  // The cheapest way to take the acronym from the phrase, both as written; nothing if there is none.
  std::optional<Alignment> align(std::string_view, std::string_view) { return std::nullopt; }

  // The formation rule in the notation of Jacobs, Itai and Wintner: [12,1], [1, ,h+2,l+2].
  std::string rule(std::string_view, const Alignment&) { return {}; }

 private:
  const Formation& formation_;
};

}  // namespace acrofast
