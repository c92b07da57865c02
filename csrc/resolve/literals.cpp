#include "resolve/literals.h"

#include <algorithm>

namespace acrofast {
namespace {

constexpr size_t kReach = 200, kLongestInlineCode = 400, kFence = 3, kDigitsOfId = 3;
constexpr size_t kNowhere = std::string_view::npos;

bool is_one_of(char byte, std::string_view signs) { return signs.find(byte) != kNowhere; }
bool is_ascii_digit(char byte) { return byte >= '0' && byte <= '9'; }
bool is_ascii_letter(char byte) { return (byte | 32) >= 'a' && (byte | 32) <= 'z'; }
char byte_at(std::string_view text, size_t at) { return at < text.size() ? text[at] : ' '; }

template <typename IsInside>
std::pair<size_t, size_t> widened(std::string_view text, size_t begin, size_t end, IsInside is_inside) {
  size_t from = begin, to = end;
  while (from > 0 && begin - from < kReach && is_inside(text[from - 1])) --from;
  while (to < text.size() && to - end < kReach && is_inside(text[to])) ++to;
  return {from, to};
}

// A dot that joins two names, as in SLA.md and java.net.URL; not that of HTTP/1.1, U.S. or an ellipsis.
bool has_joining_dot(std::string_view text, size_t from, size_t to) {
  for (size_t at = std::max<size_t>(from, 2); at < to; ++at) {
    if (text[at] != '.' || !is_ascii_letter(byte_at(text, at + 1)) || text[at - 1] == '.') continue;
    if (is_ascii_letter(byte_at(text, at + 2)) || (is_ascii_letter(text[at - 2]) && byte_at(text, at + 2) != '.'))
      return true;
  }
  return false;
}

}  // namespace

bool is_in_address(std::string_view text, size_t at) {
  const auto [from, to] = widened(text, at, at, [](char byte) { return byte > ' ' && byte != '[' && byte != ']'; });
  const std::string_view chunk = text.substr(from, to - from);
  const size_t at_sign = chunk.find('@', 1);
  return chunk.find("://") != kNowhere || chunk.substr(0, at - from).find("www.") != kNowhere ||
         (at_sign != kNowhere && chunk.substr(0, chunk.size() - 1).find('.', at_sign) != kNowhere);
}

bool is_in_identifier(std::string_view text, size_t begin, size_t end) {
  const auto [from, to] = widened(text, begin, end, [](char byte) {
    return is_ascii_letter(byte) || is_ascii_digit(byte) || (byte > ' ' && is_one_of(byte, "-_./\\~$"));
  });
  const std::string_view opening = text.substr(from - std::min<size_t>(from, 2), std::min<size_t>(from, 2));
  if (opening == "](" || opening == "=\"" || opening == "${") return true;
  if (byte_at(text, from - 1) == '<' && byte_at(text, to) == '>') return true;
  if (from == begin && to == end) return false;

  const std::string_view left = text.substr(from, begin - from), right = text.substr(end, to - end);
  const auto has_either = [&](char sign) { return is_one_of(sign, left) || is_one_of(sign, right); };
  // After a bracket or a word of another script, a slash only offers an alternative.
  const bool is_rooted = byte_at(text, from - 1) > 0 && !is_one_of(byte_at(text, from - 1), ")]") &&
                         is_one_of(byte_at(left, left.find_first_not_of(".~")), "/");
  const bool is_id = right.size() > kDigitsOfId && right[0] == '-' &&
                     std::all_of(right.begin() + 1, right.begin() + 1 + kDigitsOfId, is_ascii_digit);
  return is_rooted || is_id || has_either('\\') || has_either('$') || has_joining_dot(text, from, begin) ||
         has_joining_dot(text, end, to);
}

bool CodeSpans::contain(size_t at) {
  while (end_ <= at) find_next();
  return begin_ <= at;
}

size_t CodeSpans::run_end(size_t at) const { return std::min(text_.find_first_not_of('`', at), text_.size()); }

bool CodeSpans::starts_line(size_t at) const {
  while (at > 0 && is_one_of(text_[at - 1], " \t>")) --at;
  return at == 0 || text_[at - 1] == '\n';
}

void CodeSpans::find_next() {
  for (size_t opening = text_.find('`', end_); opening != kNowhere; opening = text_.find('`', run_end(opening))) {
    const size_t inside = run_end(opening), size = inside - opening;
    const std::string_view near = text_.substr(inside, kLongestInlineCode), line = near.substr(0, near.find('\n'));
    size_t closing = kNowhere;
    for (size_t at = line.find('`'); at != kNowhere && closing == kNowhere;) {
      const size_t end = std::min(line.find_first_not_of('`', at), line.size());
      if (end - at == size) closing = inside + at;
      at = line.find('`', end);
    }
    // Old manuals quote like `this' and `that'.
    if (closing != kNowhere && is_ascii_letter(byte_at(text_, closing + size)) && is_one_of('\'', line)) continue;
    // A longer run underlines a heading.
    if (closing == kNowhere && (size == kFence || size == kFence + 1) && has_fences_left_ && starts_line(opening)) {
      closing = text_.find("```", inside);
      while (closing != kNowhere && !starts_line(closing)) closing = text_.find("```", run_end(closing));
      has_fences_left_ = closing != kNowhere;
    }
    if (closing == kNowhere) continue;
    begin_ = opening, end_ = run_end(closing);
    return;
  }
  begin_ = end_ = kNowhere;
}

}  // namespace acrofast
