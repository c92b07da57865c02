// The parts of a text that a program reads, and that an expansion written into them would break. Offsets are bytes.
#pragma once

#include <string_view>

namespace acrofast {

// Whether a URL or a mail address has the byte at `at`.
bool is_in_address(std::string_view text, size_t at);

// Whether a word is part of a path, a dotted name, a variable, a ticket's id, a link's target or a tag.
bool is_in_identifier(std::string_view text, size_t begin, size_t end);

// Markdown's code: between equal runs of backticks on one line, or between fences. Linear in the text.
class CodeSpans {
 public:
  explicit CodeSpans(std::string_view text) : text_(text) {}

  // Ask in the order of the text.
  bool contain(size_t at);

 private:
  void find_next();
  size_t run_end(size_t at) const;
  bool starts_line(size_t at) const;

  std::string_view text_;
  size_t begin_ = 0, end_ = 0;
  bool has_fences_left_ = true;
};

}  // namespace acrofast
