// Settles "affix or not" from corpus counts: is בג"ץ a word, or ב + ג"ץ? Is 경기도 a word, or 경기 + 도?
#pragma once

#include <vector>

#include "text/language.h"

namespace acrofast {

struct AffixReading {
  uint32_t core;       // the entry that this one is a form of; itself if it stands alone
  uint32_t near_core;  // what is left without only the shortest affix, or kNone
  uint32_t affix;      // the affix that leads to `core`, or kNone
  float standalone;    // the probability that it has no affix
};

// Reads every entry of `words`, which are folded words or acronym keys with their `counts`.
// A core that the corpus has only with affixes is added to both.
// Without `particles`, the words of syllabic languages all stand alone.
std::vector<AffixReading> read_affixes(const Languages& languages, StringTable& words, std::vector<uint64_t>& counts,
                                       bool particles = true);

}  // namespace acrofast
