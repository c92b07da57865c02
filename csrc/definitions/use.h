#pragma once

#include "definitions/long_form.h"

namespace acrofast::definitions {

// What the taken letters say of the parts.
struct Use {
  uint64_t parts = 0;  // one bit for each that gives a letter
  size_t letters = 0, initials = 0, capitals = 0, dropped = 0, functions = 0, odd_pieces = 0, odd_capitals = 0,
         first_unit = Phrase::kNoUnit, last_unit = 0;

  explicit Use(const LongForm& candidate) {
    for (size_t letter = 0; letter < candidate.form.size; ++letter) {
      const size_t index = candidate.taken[letter];
      const bool is_suffix = candidate.form.letters[letter].if_dropped == Feature::kDroppedSuffix;
      const Letter& own = candidate.form.letters[letter];
      const bool opens_piece = letter > 0 && own.starts_piece && !own.is_lower && own.folded > '9';
      if (index == Phrase::kNoUnit) {
        dropped += !is_suffix, odd_pieces += opens_piece;
        continue;
      }
      const Unit& unit = candidate.phrase.units[index];
      const bool is_initial = unit.as_first != Feature::kOrphan && (unit.is_hump || !gives(unit.part));
      letters += is_initial || !is_suffix, initials += is_initial, capitals += unit.is_capital;
      odd_pieces += opens_piece && !is_initial, odd_capitals += !own.is_lower && !is_initial && !unit.is_capital;
      functions += candidate.phrase.parts[unit.part].is_minor();
      parts |= uint64_t{1} << unit.part;
      first_unit = std::min(first_unit, index), last_unit = std::max(last_unit, index);
    }
  }

  bool gives(size_t part) const { return parts >> part & 1; }
};

}  // namespace acrofast::definitions
