#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "resolve/forms.h"

namespace acrofast {

// A text as the resolver has read it. The arrays are by token.
struct ReadDocument {
  std::string_view text;
  Span<Token> tokens;
  std::vector<uint32_t> forms;
  std::vector<ContextId> contexts;
};

// A mention's tokens, half-open.
struct TokenRange {
  uint32_t first, last;
};

// Whether all within two words in its phrase are in capitals, and are more than another acronym: NO SMOKING, not WHO
// HQ.
inline bool is_shouted(const ReadDocument& document, const FormReader& forms, TokenRange mention) {
  const auto is_joined = [&](size_t at) {
    return at < document.tokens.size() && document.tokens[at].gap <= Gap::kLine;
  };
  size_t first = mention.first, last = mention.last;
  while (mention.first - first < 2 && is_joined(first)) --first;
  while (last - mention.last < 2 && is_joined(last)) ++last;
  const auto is_capitals = [&](uint32_t form) { return forms.form(form).shape == Shape::kCapitals; };
  constexpr size_t kLongerThanAcronym = 6;
  const size_t neighbours = (last - first) - (mention.last - mention.first);
  const Token& beside = document.tokens[first < mention.first ? first : last - 1];
  return (neighbours > 1 || (neighbours == 1 && beside.end - beside.begin >= kLongerThanAcronym)) &&
         std::all_of(document.forms.data() + first, document.forms.data() + last, is_capitals);
}

}  // namespace acrofast
