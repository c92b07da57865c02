// Whether a stretch of text could be an acronym, and its letters and shape if so.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "definitions/cues.h"
#include "definitions/features.h"
#include "definitions/signs.h"
#include "text/language.h"

namespace acrofast::definitions {

struct Letter {
  char32_t folded;
  Feature if_dropped;
  bool is_lower;      // in a form that also has capitals
  bool starts_piece;  // after punctuation, or where case or digits change
};

struct ShortForm {
  static constexpr size_t kMaxLetters = 20;

  std::array<Letter, kMaxLetters> letters;
  size_t size, capitals;
  uint8_t language;
  Spotting spotting;
  bool is_composed;  // no letter of it was put together from several characters
  bool has_symbol;   // a digit or an x, which may stand for a word
  FeatureSet shape;

  // False if it cannot be an acronym.
  bool read(const Languages& languages, std::string_view text, Range range);
  // The same letters, starting from `first` and going round.
  ShortForm rotated(size_t first) const;
  // With a letter that a digit multiplies written out: W3C as WWWC. Nothing if there is none.
  std::optional<ShortForm> multiplied() const;
  // With letters that change inside a word as they are at its start: 전경련 as 전경연. Nothing if there is none.
  std::optional<ShortForm> respelled(const Cues& cues) const;
};

}  // namespace acrofast::definitions
