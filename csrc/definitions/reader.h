// Reads the definitions that a text states.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "align/formation.h"

namespace acrofast {

struct Definition {
  uint32_t acronym_begin, acronym_end, expansion_begin, expansion_end;  // bytes
  std::string acronym, expansion;  // as written, white space collapsed, broken words rejoined
  float score;
};

// Weights and cues. Read-only, so threads share it.
class DefinitionModel {
 public:
  explicit DefinitionModel(const Formation& formation) : formation_(formation) {}

  const Formation& formation() const { return formation_; }

 private:
  const Formation& formation_;
};

// Holds scratch space: one for each thread.
class DefinitionReader {
 public:
  explicit DefinitionReader(const DefinitionModel&) {}

  // In order of acronym_begin, valid until the next call.
  const std::vector<Definition>& read(std::string_view text);

 private:
  std::vector<Definition> definitions_;
};

}  // namespace acrofast
