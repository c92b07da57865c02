// The parts of a text that a program reads, and that an expansion written into them would break. Offsets are bytes.
#pragma once

#include <array>
#include <string_view>
#include <utility>

namespace acrofast {

// Whether a URL or a mail address has the byte at `at`.
bool is_in_address(std::string_view text, size_t at);

// Whether a word is part of a path, a dotted name, a variable, an option, a number or id, a link or a tag.
bool is_in_identifier(std::string_view text, size_t begin, size_t end);

// Markdown's code: between fences, backticks or <code> tags. Indented code looks like prose. Linear in the text.
class CodeSpans {
 public:
  explicit CodeSpans(std::string_view text) : text_(text) {}

  // Ask in the order of the text.
  bool contain(size_t at);

 private:
  std::string_view text_;
  std::array<std::pair<size_t, size_t>, 4> spans_{};  // the next of each kind
};

}  // namespace acrofast
