#include "resolve/literals.h"

#include <algorithm>
#include <string>

namespace acrofast {
namespace {

constexpr size_t kReach = 200, kLongestInlineCode = 400, kFence = 3, kLongestFence = 8, kDigitsOfId = 3;
constexpr size_t kNowhere = std::string_view::npos;

bool is_one_of(char byte, std::string_view signs) { return signs.find(byte) != kNowhere; }
bool is_ascii_digit(char byte) { return byte >= '0' && byte <= '9'; }
bool is_ascii_letter(char byte) { return (byte | 32) >= 'a' && (byte | 32) <= 'z'; }
bool is_visible_ascii(char byte) { return byte > ' ' && byte < 127; }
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
  for (size_t at = std::max<size_t>(from, 1); at < to; ++at) {
    if (text[at] != '.' || !is_ascii_letter(byte_at(text, at + 1)) || text[at - 1] == '.') continue;
    if (is_ascii_letter(byte_at(text, at + 2)) ||
        (is_ascii_letter(byte_at(text, at - 2)) && byte_at(text, at + 2) != '.'))
      return true;
  }
  return false;
}

using Found = std::pair<size_t, size_t>;
constexpr Found kNoMore{kNowhere, kNowhere};

size_t run_end(std::string_view text, size_t at) { return std::min(text.find_first_not_of(text[at], at), text.size()); }

bool starts_line(std::string_view text, size_t at) {
  while (at > 0 && is_one_of(text[at - 1], " \t>-*+.0123456789")) --at;
  return at == 0 || text[at - 1] == '\n';
}

// Such a run may also underline a heading: then it has text right above it and none beside it.
bool opens_fence(std::string_view text, size_t at) {
  const size_t end = run_end(text, at), usual = kFence + 1;
  if (end - at > (text[at] == '`' ? kLongestFence : usual) || !starts_line(text, at)) return false;
  if ((text[at] == '`' && end - at <= usual) || at == 0 || is_visible_ascii(byte_at(text, end))) return true;
  const size_t above = text.find_last_not_of(" \t\r\n", at - 1);
  return above == kNowhere || std::count(text.begin() + above, text.begin() + at, '\n') > 1;
}

template <char kSign>
Found next_fenced(std::string_view text, size_t from) {
  const std::string shortest(kFence, kSign);
  size_t opening = text.find(shortest, from);
  while (opening != kNowhere && !opens_fence(text, opening)) opening = text.find(shortest, run_end(text, opening));
  if (opening == kNowhere) return kNoMore;
  const std::string_view fence = text.substr(opening, run_end(text, opening) - opening);
  size_t closing = text.find(fence, opening + fence.size());
  // One that closes on its own line is inline code.
  if (closing != kNowhere && text.substr(opening, closing - opening).find('\n') != kNowhere) {
    while (closing != kNowhere && !starts_line(text, closing)) closing = text.find(fence, run_end(text, closing));
  }
  return closing == kNowhere ? kNoMore : Found{opening, run_end(text, closing)};
}

Found next_inline(std::string_view text, size_t from) {
  for (size_t opening = text.find('`', from); opening != kNowhere; opening = text.find('`', run_end(text, opening))) {
    const size_t inside = run_end(text, opening);
    const std::string_view near = text.substr(inside, kLongestInlineCode), line = near.substr(0, near.find('\n'));
    size_t at = line.find('`');
    while (at != kNowhere && run_end(line, at) - at != inside - opening) at = line.find('`', run_end(line, at));
    if (at == kNowhere) continue;
    const size_t end = inside + run_end(line, at);
    // Old manuals quote like `this' and `that'.
    if (!is_ascii_letter(byte_at(text, end)) || !is_one_of('\'', line.substr(0, at))) return {opening, end};
  }
  return kNoMore;
}

Found next_tagged(std::string_view text, size_t from) {
  const size_t closing = text.find("</code>", from);
  if (closing == kNowhere) return kNoMore;
  const size_t opening = text.substr(from, closing - from).rfind("<code");
  return {opening == kNowhere ? closing : from + opening, closing + 1};
}

constexpr Found (*kFinders[])(std::string_view, size_t) = {next_fenced<'`'>, next_fenced<'~'>, next_inline,
                                                           next_tagged};

}  // namespace

bool is_in_address(std::string_view text, size_t at) {
  const auto [from, to] =
      widened(text, at, at, [](char byte) { return is_visible_ascii(byte) && byte != '[' && byte != ']'; });
  const std::string_view chunk = text.substr(from, to - from);
  const size_t at_sign = chunk.find('@', 1);
  return chunk.find("://") != kNowhere || chunk.substr(0, at - from).find("www.") != kNowhere ||
         (at_sign != kNowhere && chunk.substr(0, chunk.size() - 1).find('.', at_sign) != kNowhere);
}

bool is_in_identifier(std::string_view text, size_t begin, size_t end) {
  const auto [from, to] = widened(text, begin, end, [](char byte) {
    return is_ascii_letter(byte) || is_ascii_digit(byte) || is_one_of(byte, "-_./\\~$");
  });
  const std::string_view opening = text.substr(from - std::min<size_t>(from, 2), std::min<size_t>(from, 2));
  const std::string_view closing = text.substr(to, 3);
  if (opening == "](" || opening == "][" || opening == "=\"" || opening == "${" || opening == "::") return true;
  if (closing == "][]" || closing == "]: " || (closing.substr(0, 2) == "::" && is_ascii_letter(byte_at(closing, 2))))
    return true;
  if (byte_at(text, from - 1) == '<' && byte_at(text, to) == '>') return true;
  if (from == begin && to == end) return false;

  const std::string_view left = text.substr(from, begin - from), right = text.substr(end, to - end);
  const auto has_either = [&](char sign) { return is_one_of(sign, left) || is_one_of(sign, right); };
  // Straight after a word or a sign, a slash only offers an alternative: C++/API.
  const size_t before = from - 1 - is_one_of(byte_at(text, from - 1), "\"'");
  const bool is_rooted =
      is_one_of(byte_at(text, before), " \t\n([<=:") && byte_at(left, left.find_first_not_of(".~")) == '/';
  const bool is_id = right.size() > kDigitsOfId && right[0] == '-' &&
                     std::all_of(right.begin() + 1, right.begin() + 1 + kDigitsOfId, is_ascii_digit);
  // The ז׳ of פרק ז׳1, and the 1X of 802.1X.
  const bool is_in_number = is_ascii_digit(byte_at(right, 0)) || (is_ascii_digit(text[begin]) && is_one_of('.', left));
  const bool is_option = left.substr(0, 2) == "--" && left.size() > 2 && is_ascii_letter(left[2]);
  return is_rooted || is_id || is_in_number || is_option || has_either('\\') || has_either('$') ||
         has_joining_dot(text, from, begin) || has_joining_dot(text, end, to);
}

bool CodeSpans::contain(size_t at) {
  bool is_inside = false;
  for (size_t kind = 0; kind < std::size(kFinders); ++kind) {
    while (spans_[kind].second <= at) spans_[kind] = kFinders[kind](text_, spans_[kind].second);
    is_inside |= spans_[kind].first <= at;
  }
  return is_inside;
}

}  // namespace acrofast
