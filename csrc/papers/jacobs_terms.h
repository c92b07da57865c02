// How Jacobs, Itai and Wintner read a token: "Acronyms: Identification, Expansion and Disambiguation".
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "text/language.h"

namespace acrofast::jacobs {

// The token's key less its suffix, or nothing if it is no acronym. A prefix stays: the paper settles none in a build.
std::string acronym_type(const Languages& languages, std::string_view token);

// What the topic model calls a token; nothing for a number or a function word.
std::string topic_term(const Languages& languages, std::string_view token);

struct Analysis {
  size_t begin, end;  // bytes of the mention that are not affixes
  std::string key;
  int value;  // as a numeral, or 0
  bool is_year;
};

// Every way to read a mention, shortest prefix first.
std::vector<Analysis> analyse(const Languages& languages, std::string_view mention);

}  // namespace acrofast::jacobs
