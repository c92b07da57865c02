// The normal forms of words, acronyms and expansions.
#pragma once

#include <string>
#include <string_view>

#include "text/language.h"
#include "text/tokenizer.h"

namespace acrofast {

// Composed (NFC), without vowel points and direction marks, with one spelling of each mark. Keeps case and spaces.
std::string written(const Languages& languages, std::string_view text);

// written(), in lower case and with one variant of each letter.
std::string folded(const Languages& languages, std::string_view text);

// Each run of white space or control characters as one space, and a lone surrogate as U+FFFD.
std::string with_single_spaces(std::string_view text);

// A folded word less its plural or possessive ending.
std::string uninflected(const Language& language, std::string_view folded_word);

// What all spellings of one acronym share: written(), with one variant of each letter, and U.S. as US.
std::string acronym_key(const Languages& languages, std::string_view acronym);

// What all spellings of one expansion share, whatever their case, spacing, articles, inner function words and endings.
// Users' `rejected` lists match on it, so it must stay the same from release to release.
std::string sense_key(Tokenizer& tokenizer, const Languages& languages, std::string_view expansion);

}  // namespace acrofast
