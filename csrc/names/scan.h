// The map that reads how a shard uses names and their candidate acronyms.
#pragma once

#include <array>

#include "names/pairs.h"
#include "topics/passages.h"

namespace acrofast {

struct TermUse {
  uint32_t count = 0, documents = 0;
  uint32_t spaced = 0, with_particle = 0;
  uint32_t left_edges = 0, right_edges = 0;  // with no noun joined to that side
  uint32_t quoted = 0;
  uint32_t misread = 0;              // where the lexicon cuts the word otherwise: 니카라 + 과
  uint32_t starts = 0, insides = 0;  // as only a part of a word, which `count` leaves out

  void operator+=(const TermUse& other);
};

// Of the documents that have both sides of a pair. A mention inside the name itself is none.
struct PairUse {
  uint32_t inside = 0, only_inside = 0;  // such mentions, and documents that have no other
  uint32_t documents = 0, mentions = 0;
  uint32_t close = 0, adjacent = 0;         // documents where the two come within a few dozen words, and side by side
  uint32_t name_first = 0, taken_over = 0;  // documents that start with the name, and then use the acronym more

  void operator+=(const PairUse& other);
};

template <typename Use>
struct Numbered {
  uint32_t number;
  Use use;
};

struct Sighting {
  uint32_t term, passage;
  std::array<ContextId, 3> left, right;  // nearest first; the first is a sign if one stands there
  uint32_t particle;
  float priority;  // in [0, 1): where a term has too many, those of the lowest are kept
};

// Its arrays: Numbered<TermUse>, Numbered<PairUse>, a sample of Sighting, and their passages' TopicVector.
Blob scan_names(const LinkedShard& shard, const NamePairs& pairs, TopicModel topics, uint64_t seed);

}  // namespace acrofast
