// The features of one candidate long form: its edges, and how it looks as a whole.
#pragma once

#include "definitions/matcher.h"

namespace acrofast::definitions {

struct LongForm {
  std::string_view text;
  const ShortForm& form;
  const Phrase& phrase;
  Stretch stretch;
  const Taken& taken;
  bool follows;  // it comes after the short form, so its end is the edge in question

  // Whether quotes stand at both of its ends.
  bool is_enclosed() const;
  // Whether it is a quoted title and one word more: 「개인정보 보호법」 시행령.
  bool extends_title() const;
  // False if it cannot be a long form, such as the short form over again.
  bool tally(Tally& tally) const;
  // Its bytes, less a prefix on its first word and plain words after a name: "Transport Layer Security protocol".
  Range range(const Language* language) const;
};

}  // namespace acrofast::definitions
