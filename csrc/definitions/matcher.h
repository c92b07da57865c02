// Takes a short form's letters from a phrase. One pass scores every word that the long form could start at.
#pragma once

#include <array>

#include "definitions/phrase.h"

namespace acrofast::definitions {

// For each letter of a short form, its unit in the phrase or Phrase::kNoUnit.
using Taken = std::array<uint8_t, ShortForm::kMaxLetters>;

// Parts of a phrase, both ends included.
struct Stretch {
  size_t first, last;
};

class Matcher {
 public:
  // Sets what the other calls work on: the parts of the phrase up to `last`.
  void start(const ShortForm& form, const Phrase& phrase, size_t last, const Language* language) {
    form_ = &form, phrase_ = &phrase, last_ = last, language_ = language;
  }

  // Only the last `orphan_parts` of the parts may give an inner letter without
  // their first. Time: letters times the square of a bounded number of places for each.
  void match(const FeatureRow& weights, size_t orphan_parts);

  // The best match whose first letter comes from this part, and its score; -infinity if there is none.
  float score_from(size_t part) const { return starts_[part].score; }
  Taken taken_from(size_t part) const;

  // Adds the features of each letter, and of the words that are skipped from the first letter on.
  void tally(const Taken& taken, Tally& tally) const;

 private:
  static constexpr size_t kMaxPlaces = 20;
  static constexpr uint16_t kNoCell = UINT16_MAX;

  // A letter taken from a unit, with the best way to go on from there.
  struct Cell {
    float score;
    float from_earlier_part;  // with the score of its source and of skipping all the parts before its own
    uint16_t next;
    uint8_t letter, unit;
  };
  struct Start {
    float score;
    uint16_t cell;
  };

  float weight(Feature feature) const { return (*weights_)[static_cast<size_t>(feature)]; }
  Feature source(size_t letter, size_t unit, size_t previous_unit) const;
  void add_cell(size_t letter, size_t unit);

  const ShortForm* form_;
  const Phrase* phrase_;
  const FeatureRow* weights_;
  const Language* language_;
  size_t last_, cell_count_;
  std::array<float, Phrase::kMaxParts + 1> skipped_before_, tail_from_;
  std::array<float, ShortForm::kMaxLetters + 1> dropped_before_;
  std::array<uint16_t, ShortForm::kMaxLetters + 1> cells_end_;  // letter i has the cells from [i + 1] up to [i]
  std::array<Cell, ShortForm::kMaxLetters * kMaxPlaces> cells_;
  std::array<Start, Phrase::kMaxParts> starts_;
};

// The initials of the last words, if they are the short form's letters and no word but a linking one is skipped.
// Like take_shuffled, it moves the start of `stretch` to the first of them.
bool take_initials(const ShortForm& form, const Phrase& phrase, Stretch& stretch, Taken& taken);

// The initials of the last words, if they are the short form's letters in another order (UTC, ISO).
bool take_shuffled(const ShortForm& form, const Phrase& phrase, Stretch& stretch, Taken& taken);

}  // namespace acrofast::definitions
