// Reads words and acronyms as units: the letters, digits or syllables that an acronym can take.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "align/model.h"
#include "text/language.h"

namespace acrofast {

// A word, or in a syllabic language a whole name, with all that does not count left out.
struct Spelling {
  struct Place {
    uint32_t offset;  // bytes into the word
    uint16_t word;
    bool capital;
  };

  std::u32string symbols;  // folded
  std::vector<Place> places;

  size_t size() const { return symbols.size(); }
  void clear() { symbols.clear(), places.clear(); }
  void append(const Languages& languages, std::string_view text, size_t word = 0);
};

// Reads the units that an acronym must take from its phrase: not its marks, its punctuation or a plural ending.
// Returns whether it is a clipped word, which is the start of one longer word.
bool read_acronym(const Languages& languages, std::string_view acronym, Spelling& spelling);

// The stretch of a spelling that a unit belongs to: "base" in "database", 위원회 in 공정거래위원회.
struct Part {
  uint16_t begin, end;
  uint8_t rarity;  // 0 if the lexicon lacks it
};

// Splits spellings into the likeliest run of lexicon words. Holds scratch space.
class PartFinder {
 public:
  // The part of each unit, valid until the next call.
  const std::vector<Part>& split(const WordCounts& lexicon, std::u32string_view symbols, bool syllabic);

 private:
  std::vector<int> costs_;
  std::vector<Part> parts_;
};

}  // namespace acrofast
