// The bounded window of text in which a long form is sought, cut into parts and letters.
#pragma once

#include <array>
#include <string_view>

#include "definitions/model.h"
#include "definitions/short_form.h"

namespace acrofast::definitions {

// A set of letters is one bit for each, by a hash.
inline uint64_t letter_bit(char32_t folded) { return uint64_t{1} << folded % 64; }

// A run of letters and digits. White space divides words; other punctuation divides a word into parts.
struct Part {
  Range range;
  Signs gap;  // what stands before it
  uint8_t first_unit, size, capitals;
  Feature if_skipped;
  uint64_t leads;   // the letters that start it or a hump in it, as letter_bit()
  char32_t symbol;  // what the whole part may be written as, or 0
  bool starts_word, is_capitalised, is_function, in_aside, in_bracket;

  // A function word, unless a capital shows it to be part of a name: Are You There.
  bool is_minor() const { return is_function && (!is_capitalised || if_skipped == Feature::kSkippedLinking); }
};

// A letter or digit of a part.
struct Unit {
  char32_t folded;
  uint32_t offset;
  uint8_t part;
  uint8_t earlier;   // the last unit before it with the same hash
  Feature as_first;  // what it counts as when no earlier letter of its part is taken
  bool is_hump, is_capital;
};

class Phrase {
 public:
  static constexpr size_t kMaxParts = 48, kMaxUnits = 200;
  static constexpr uint8_t kNoUnit = 255;

  explicit Phrase(const DefinitionModel& model) : model_(model) {}

  // Reads the words that end at `limits.end`, or that start at `limits.begin`, as far as a long form could reach and
  // no more than `words` of them.
  void read_back(std::string_view text, Range limits, const ShortForm& form, size_t words);
  void read_on(std::string_view text, Range limits, const ShortForm& form, size_t words);

  // The text of parts `first` to `last`, with the signs that belong to their words: (+)-limonene, Ca2+.
  Range extent(size_t first, size_t last) const;

  // Follow Unit::earlier from here to visit, last first, all the units that may be this letter.
  uint8_t last_like(char32_t folded) const { return last_like_[folded % last_like_.size()]; }

  // parts[size] is there too, for its gap.
  std::array<Part, kMaxParts + 1> parts;
  std::array<Unit, kMaxUnits> units;
  size_t size, unit_count;
  bool reaches_stop;  // the far end is punctuation, not the limit on words

 private:
  template <bool kBackwards>
  size_t far_end(size_t from, size_t limit, size_t words, const ShortForm& form);
  bool is_foreign(size_t at, const ShortForm& form) const;
  bool stops(Range place, Signs sign) const;
  void split(const ShortForm& form);
  size_t read_part(size_t at, Part& part, const Language* language);
  size_t read_lower_case(size_t at, Part& part);
  void add_unit(Part& part, char32_t folded, size_t offset, bool is_hump, bool is_capital);
  void classify(Part& part, const ShortForm& form);

  const DefinitionModel& model_;
  std::string_view text_;
  Range window_;
  std::array<uint8_t, 64> last_like_;
};

}  // namespace acrofast::definitions
