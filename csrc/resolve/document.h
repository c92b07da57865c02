#pragma once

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

}  // namespace acrofast
