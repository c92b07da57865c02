#include "definitions/matcher.h"

#include <limits>

namespace acrofast::definitions {
namespace {

using F = Feature;

constexpr float kImpossible = -std::numeric_limits<float>::infinity();
constexpr float kWorstDrop = -6;  // no match recovers from dropping letters that cost more

F as_tail(const Part& part) {
  if (part.if_skipped == F::kSkippedFree) return F::kSkippedFree;
  return part.is_function                                           ? F::kTailFunction
         : part.starts_word && part.if_skipped != F::kSkippedSymbol ? F::kTailWord
                                                                    : F::kTailPart;
}

bool is_inside_word(F source) { return source == F::kOrphan || source == F::kHump; }

}  // namespace

inline Feature Matcher::source(size_t letter, size_t unit, size_t previous_unit) const {
  const Unit& here = phrase_->units[unit];
  const Letter& taken = form_->letters[letter];
  if (here.folded != taken.folded) return F::kSpelled;
  if (previous_unit == Phrase::kNoUnit || phrase_->units[previous_unit].part != here.part) return here.as_first;
  if (here.is_hump) return F::kHump;
  if (unit == previous_unit + 1) return F::kAdjacent;
  if (taken.is_lower) return F::kInnerLower;
  if (unit + 1 == phrase_->unit_count || phrase_->units[unit + 1].part != here.part) return F::kWordFinal;
  if (language_) {
    for (const char32_t vowel : language_->vowels) {
      if (vowel == here.folded) return F::kInnerVowel;
    }
  }
  return F::kInnerConsonant;
}

void Matcher::add_cell(size_t letter, size_t unit) {
  const uint8_t part = phrase_->units[unit].part;
  const size_t part_end = size_t{phrase_->parts[part].first_unit} + phrase_->parts[part].size;
  const auto dropped_until = [&](size_t next) { return dropped_before_[next] - dropped_before_[letter + 1]; };
  float best = dropped_until(form_->size) + tail_from_[part + 1];
  uint16_t best_next = kNoCell;
  for (size_t next = letter + 1; next < form_->size && dropped_until(next) > kWorstDrop && next < letter + 7; ++next) {
    const float dropped = dropped_until(next), leaving = dropped - skipped_before_[part + 1];
    for (uint16_t index = cells_end_[next + 1]; index < cells_end_[next]; ++index) {
      const Cell& cell = cells_[index];
      float score = cell.unit >= part_end ? cell.from_earlier_part + leaving : kImpossible;
      if (cell.unit - unit - 1 < part_end - unit - 1)
        score = cell.score + dropped + weight(source(next, cell.unit, unit));
      best_next = score > best ? index : best_next;
      best = std::max(best, score);
    }
  }
  const F first = source(letter, unit, Phrase::kNoUnit);
  const float score =
      best + dropped_before_[letter] + weight(first) + (is_inside_word(first) ? weight(F::kFirstInner) : 0);
  if (score > starts_[part].score) starts_[part] = {score, static_cast<uint16_t>(cell_count_)};
  cells_[cell_count_++] = {best, best + weight(first) + skipped_before_[part], best_next, static_cast<uint8_t>(letter),
                           static_cast<uint8_t>(unit)};
}

void Matcher::match(const FeatureRow& weights, size_t orphan_parts) {
  const ShortForm& form = *form_;
  const Phrase& phrase = *phrase_;
  const size_t last = last_;
  weights_ = &weights;
  skipped_before_[0] = tail_from_[last + 1] = dropped_before_[0] = 0;
  for (size_t part = 0; part <= last; ++part) {
    skipped_before_[part + 1] = skipped_before_[part] + weight(phrase.parts[part].if_skipped);
    tail_from_[last - part] = tail_from_[last - part + 1] + weight(as_tail(phrase.parts[last - part]));
    starts_[part].score = kImpossible;
  }
  for (size_t letter = 0; letter < form.size; ++letter) {
    dropped_before_[letter + 1] = dropped_before_[letter] + weight(form.letters[letter].if_dropped);
  }
  std::array<uint64_t, ShortForm::kMaxLetters + 1> letters_before;
  letters_before[0] = 0;
  for (size_t letter = 0; letter < form.size; ++letter)
    letters_before[letter + 1] = letters_before[letter] | letter_bit(form.letters[letter].folded);
  cell_count_ = cells_end_[form.size] = 0;
  for (size_t letter = form.size; letter-- > 0;) {
    const char32_t folded = form.letters[letter].folded;
    const size_t limit = cell_count_ + kMaxPlaces;
    for (size_t unit = phrase.last_like(folded); unit != Phrase::kNoUnit && cell_count_ < limit;
         unit = phrase.units[unit].earlier) {
      const Unit& place = phrase.units[unit];
      const bool has_lead = (place.as_first != F::kOrphan) |
                            ((phrase.parts[place.part].leads & letters_before[letter]) != 0) |
                            (place.part + orphan_parts > last);
      if ((place.folded == folded) & (place.part <= last) & has_lead) add_cell(letter, unit);
    }
    for (size_t part = 0; form.has_symbol && part <= last && cell_count_ < limit; ++part) {
      if (phrase.parts[part].symbol == folded) add_cell(letter, phrase.parts[part].first_unit);
    }
    cells_end_[letter] = static_cast<uint16_t>(cell_count_);
  }
}

Taken Matcher::taken_from(size_t part) const {
  Taken taken;
  taken.fill(Phrase::kNoUnit);
  for (uint16_t cell = starts_[part].cell; cell != kNoCell; cell = cells_[cell].next) {
    taken[cells_[cell].letter] = cells_[cell].unit;
  }
  return taken;
}

void Matcher::tally(const Taken& taken, Tally& tally) const {
  size_t previous = Phrase::kNoUnit, next_part = 0;
  for (size_t letter = 0; letter < form_->size; ++letter) {
    const size_t unit = taken[letter];
    if (unit == Phrase::kNoUnit) {
      tally.add(form_->letters[letter].if_dropped);
      continue;
    }
    const F feature = source(letter, unit, previous);
    const size_t part = phrase_->units[unit].part;
    tally.add(feature);
    if (previous == Phrase::kNoUnit) {
      tally.add(F::kFirstInner, is_inside_word(feature));
    } else {
      for (; next_part < part; ++next_part) tally.add(phrase_->parts[next_part].if_skipped);
    }
    previous = unit, next_part = part + 1;
  }
  for (; next_part <= last_; ++next_part) tally.add(as_tail(phrase_->parts[next_part]));
}

bool take_initials(const ShortForm& form, const Phrase& phrase, Stretch& stretch, Taken& taken) {
  taken.fill(Phrase::kNoUnit);
  size_t left = form.size - (form.letters[form.size - 1].if_dropped == F::kDroppedSuffix);
  for (size_t index = stretch.last + 1; index-- > stretch.first;) {
    const Part& part = phrase.parts[index];
    if (part.if_skipped == F::kSkippedLinking && index < stretch.last) continue;
    if (part.in_bracket || phrase.units[part.first_unit].folded != form.letters[--left].folded) return false;
    taken[left] = part.first_unit;
    if (left > 0) continue;
    stretch.first = index;
    // A linking word that was passed over may be the start: "it by in situ hybridization (ISH)".
    return part.starts_word && !(part.is_function && taken[1] != phrase.parts[index + 1].first_unit);
  }
  return false;
}

bool take_shuffled(const ShortForm& form, const Phrase& phrase, Stretch& stretch, Taken& taken) {
  taken.fill(Phrase::kNoUnit);
  size_t found = 0;
  for (size_t index = stretch.last + 1; index-- > stretch.first;) {
    const Part& part = phrase.parts[index];
    if (part.if_skipped == F::kSkippedLinking && found > 0) continue;
    size_t letter = 0;
    while (letter < form.size &&
           (taken[letter] != Phrase::kNoUnit || form.letters[letter].folded != phrase.units[part.first_unit].folded)) {
      ++letter;
    }
    if (letter == form.size || part.is_function || part.in_aside) return false;
    taken[letter] = part.first_unit;
    if (++found < form.size) continue;
    stretch.first = index;
    return part.starts_word && !std::is_sorted(taken.begin(), taken.begin() + form.size);
  }
  return false;
}

}  // namespace acrofast::definitions
