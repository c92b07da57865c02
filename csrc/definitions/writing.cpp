#include "definitions/writing.h"

namespace acrofast::definitions {
namespace {

// Whether the hyphen between `head` and `tail` would be there without the line break.
bool is_real_hyphen(std::string_view text, Range head, Range tail, bool gives_letter, const Cues& cues) {
  if (char_at(text, head.end) == 0xAD) return false;
  if (!is_lower(char_before(text, head.end)) || !is_lower(char_at(text, tail.begin))) return true;
  const Range place{head.begin, tail.end};
  if (occurs_near(text, place, std::string(head.in(text)).append(tail.in(text)))) return false;
  if (occurs_near(text, place, std::string(head.in(text)).append("-").append(tail.in(text)))) return true;
  if (cues.after(text, head.begin, Cue::kBound) == head.end) return false;
  const bool is_link = tail.size() <= 3 && sign_at(text, tail.end) == kHyphen;  // hop-by-hop
  return gives_letter || is_link || cues.after(text, head.begin, Cue::kCompound) == head.end ||
         cues.after(text, tail.begin, Cue::kCompound) == tail.end;
}

}  // namespace

std::string tidy(std::string_view text, Range range, uint64_t starts, const Cues& cues) {
  std::string out;
  size_t copied = range.begin;
  for (size_t at = range.begin; at < range.end;) {
    const size_t here = at;
    if (!(next_sign(text, at) & kWhite) || (text[here] == ' ' && !(sign_at(text, at) & kWhite))) continue;
    while (at < range.end && (sign_at(text, at) & kWhite)) at = skip(text, at, kWhite);
    size_t hyphen = here;
    const bool is_broken = here > range.begin && previous_sign(text, hyphen) == kHyphen &&
                           sign_before(text, hyphen) == kWord && sign_at(text, at) == kWord &&
                           count_breaks(text, {here, at}) > 0;
    size_t keep = here;
    if (is_broken) {
      const Range head{skip_back(text, hyphen, kWord), hyphen}, tail{at, skip(text, at, kWord)};
      if (!is_real_hyphen(text, head, tail, starts & 1, cues)) keep = hyphen;
      starts >>= 1;
    }
    out.append(text, copied, keep - copied).append(is_broken ? "" : " ");
    copied = std::min(at, range.end);
  }
  return std::move(out.append(text, copied, range.end - copied));
}

}  // namespace acrofast::definitions
