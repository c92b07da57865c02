// Quick looks at raw bytes, which bound how far back a long form can start before any window is cut into words.
#pragma once

#include <string_view>

#include "definitions/short_form.h"

namespace acrofast::definitions {

// How many of the words before `end` spell the short form with their initials; 0 unless they plainly do.
size_t words_for_initials(std::string_view text, size_t end, const ShortForm& form);

// How many words back, up to `limit`, the last one lies that could start the long form; 0 if none could.
// With `strictly`, only the short form's first letter can.
size_t words_to_opener(std::string_view text, size_t end, const ShortForm& form, size_t limit, bool strictly);

}  // namespace acrofast::definitions
