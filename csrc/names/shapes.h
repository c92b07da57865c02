// Describes a name's acronyms by their shape and by a corpus's word counts, which is all that a dictionary keeps.
#pragma once

#include <string>
#include <vector>

#include "align/abbreviator.h"
#include "corpus/lexicon.h"

namespace acrofast {

// The counts of a corpus's acronyms and, where any word may be one, of its words. The keys are WordCounts::key().
struct Frequencies {
  static constexpr float kPerNat = 8;

  explicit Frequencies(const Lexicon& lexicon);

  std::vector<uint32_t> keys;
  std::vector<uint8_t> levels;  // kPerNat * log(1 + count)
};

const std::vector<std::string>& shape_feature_names();

struct Shapes {
  std::vector<float> rows;
  std::vector<ShapedAcronym> acronyms;
  std::vector<int32_t> names;  // the index of each row's name
  std::vector<int32_t> asked;  // the index of its acronym among those asked for, or -1
  std::vector<int32_t> too_long;
};

// Rows for each name's `best` shapes, and for the acronyms that it is asked about and can form.
// Those of name i are from asked_ends[i - 1] to asked_ends[i].
Shapes describe_shapes(const Formation& formation, const KeyedTable<uint8_t>& frequencies,
                       const std::vector<std::string>& names, const std::vector<std::string>& asked,
                       Span<int64_t> asked_ends, size_t best);

}  // namespace acrofast
