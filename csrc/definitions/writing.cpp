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

// "Fast (discrete) Fourier Transform" is the same name without its aside. A valence is none: "copper (II) sulfate".
void drop_asides(std::string& name, const Cues& cues) {
  for (size_t at = 1; at + 1 < name.size(); ++at) {
    if (name[at - 1] != ' ' || (name[at] != '(' && name[at] != '[') || !starts_aside(name, at, at + 1, cues)) continue;
    const size_t closing = closing_bracket(name, at + 1);
    if (closing == kNowhere || name.compare(closing + 1, 1, " ") != 0 ||
        name.find_first_not_of("IVX+-", at + 1) == closing)
      continue;
    name.erase(at, closing + 2 - at), --at;
  }
}

}  // namespace

bool starts_aside(std::string_view text, size_t opening, size_t inside, const Cues& cues) {
  if (!(sign_before(text, opening) & kWhite) && char_before(text, opening) < 128) return false;
  const size_t word_end = skip_back(text, opening, kWhite);
  if (cues.before(text, word_end, Cue::kBound) < word_end) return false;  // poly (ADP-ribose)
  const size_t closing = closing_bracket(text, inside);
  return closing == kNowhere || !(sign_at(text, skip(text, closing, kClosing)) & (kWord | kHyphen));
}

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
  drop_asides(out.append(text, copied, range.end - copied), cues);
  return out;
}

}  // namespace acrofast::definitions
