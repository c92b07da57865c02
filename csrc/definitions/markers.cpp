#include "definitions/markers.h"

#include <algorithm>

namespace acrofast::definitions {

size_t marker_end(std::string_view text, size_t at) {
  // Stopping at the next marker's start keeps the searches of a whole text linear.
  const auto opens = [&](size_t here) { return text[here] == '[' && here + 1 < text.size() && text[here + 1] == '='; };
  constexpr size_t kLongestMarker = 2000;
  if (!opens(at)) return 0;
  size_t depth = 1;
  for (size_t here = at + 2; here < std::min(text.size(), at + kLongestMarker) && !opens(here); ++here) {
    depth += text[here] == '[';
    if (text[here] == ']' && --depth == 0) return here + 1;
  }
  return 0;
}

std::string_view blank_markers(std::string_view text, std::string& buffer) {
  buffer.clear();
  for (size_t at = 0; (at = text.find("[=", at)) != text.npos; ++at) {
    const size_t end = marker_end(text, at);
    if (end == 0) continue;
    if (buffer.empty()) buffer = text;
    buffer.replace(at, end - at, end - at, ' ');
  }
  return buffer.empty() ? text : buffer;
}

Unmarked::Unmarked(std::string_view marked) {
  text_.reserve(marked.size());
  size_t copied = 0;
  for (size_t at = 0; (at = marked.find("[=", at)) != marked.npos;) {
    const size_t end = marker_end(marked, at);
    if (end == 0) {
      ++at;
      continue;
    }
    text_.append(marked, copied, at - copied - (at > copied && marked[at - 1] == ' '));
    cuts_.push_back({text_.size(), end - text_.size()});
    at = copied = end;
  }
  text_.append(marked, copied);
}

size_t Unmarked::removed_before(size_t at) const {
  const auto next = std::partition_point(cuts_.begin(), cuts_.end(), [&](const Cut& cut) { return cut.at < at; });
  return next == cuts_.begin() ? 0 : next[-1].removed;
}

}  // namespace acrofast::definitions
