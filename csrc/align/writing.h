// Writes a selection as people would: MOST, UPenn, radar, I/O, בג"ץ, 공정위.
#pragma once

#include <string>

#include "align/name.h"

namespace acrofast {

// The generation types of Yoon et al.
enum class Generation : uint8_t { kCharacters, kSyllables, kWords, kMixed };

inline const char* name_of(Generation type) {
  constexpr const char* kNames[] = {"CGT", "SGT", "WGT", "MGT"};
  return kNames[static_cast<int>(type)];
}

struct Writing {
  std::string text;
  Generation type;
};

Writing write_acronym(const Languages& languages, const Name& name, const Selection& selection);

}  // namespace acrofast
