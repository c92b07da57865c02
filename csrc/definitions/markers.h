// The marker [=expansion] that `expand` writes is a guess. The reader works on a copy of the text without it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace acrofast::definitions {

// The end of the marker that starts at `at`, or 0 if none does.
size_t marker_end(std::string_view text, size_t at);

// `text` with spaces in place of its markers, so that offsets stay. It is a view of `text` or of `buffer`.
std::string_view blank_markers(std::string_view text, std::string& buffer);

class Unmarked {
 public:
  explicit Unmarked(std::string_view marked);

  std::string_view text() const { return text_; }

  // Offsets in the marked text. A span that starts or ends at a marker leaves it out.
  size_t marked_begin(size_t at) const { return at + removed_before(at + 1); }
  size_t marked_end(size_t at) const { return at + removed_before(at); }

 private:
  struct Cut {
    size_t at, removed;  // bytes, this marker's and all before it
  };

  size_t removed_before(size_t at) const;

  std::string text_;
  std::vector<Cut> cuts_;
};

}  // namespace acrofast::definitions
