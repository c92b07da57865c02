#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/span.h"
#include "base/strings.h"
#include "text/tokenizer.h"

namespace acrofast {

// Longer tokens are data, not words, and all read as the empty form.
constexpr size_t kLongestFormBytes = 96;

// Numbers tokens by their exact bytes, so that all work on a word is done once for each distinct spelling.
// A token of up to 15 bytes is compared as two integers inside its slot. The empty form has id 0.
class FormTable {
 public:
  FormTable() : slots_(1024) { forms_.add(""); }

  // Writes the id of each token to `ids`.
  void add(std::string_view text, Span<Token> tokens, uint32_t* ids);

  const StringList& forms() const { return forms_; }

 private:
  struct Key {
    uint64_t low, high;
  };
  struct Slot {
    uint32_t words[4] = {};
    uint32_t id = 0;

    Key key() const { return load<Key>(words); }
  };

  static Key key_of(std::string_view text, const Token& token);
  size_t home(Key key) const;
  uint32_t insert(Key key, std::string_view form);

  std::vector<Slot> slots_;
  StringList forms_;
};

}  // namespace acrofast
