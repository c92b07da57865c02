#include "definitions/reach.h"

#include "definitions/runs.h"

namespace acrofast::definitions {
namespace {

using F = Feature;

constexpr size_t kLongestLink = 3, kMaxBytes = 300;

// A bit for each ASCII letter, in either case, and one for all digits.
uint32_t bit_of(char32_t c) { return uint32_t{(c | 32) - 'a' < 26} << (c & 31) | uint32_t{c - '0' < 10}; }

// The letters of a syllabic form are not hidden by case, so a search for the first one's bytes finds them all.
bool has_first_syllable(std::string_view text, size_t end, const ShortForm& form) {
  constexpr size_t kWindowBytes = 600;
  if (form.letters[0].folded < 128 || !form.is_composed) return true;
  std::string first;
  append_char(first, form.letters[0].folded);
  const size_t begin = end - std::min(end, kWindowBytes);
  const std::string_view window = text.substr(begin, end - begin);
  const size_t line = window.rfind("\n\n"), sentence = window.rfind(". ");
  return window.find(first, std::max(line + 1, sentence + 1)) != kNowhere;
}

}  // namespace

size_t words_for_initials(std::string_view text, size_t end, const ShortForm& form) {
  const size_t floor = end - std::min(end, kMaxBytes);
  size_t left = form.size - (form.letters[form.size - 1].if_dropped == F::kDroppedSuffix), words = 1;
  for (size_t at = end; at > floor;) {
    const size_t part_end = at;
    at = LetterRun::begin(text, at, floor);
    if (at == part_end) break;
    if (static_cast<char32_t>(text[at] | 32) == form.letters[left - 1].folded) {
      if (part_end - at <= kLongestLink && text[at] >= 'a' && text[at - (at > 0)] != '-') break;
      if (--left == 0) return words;
    } else if (part_end - at > kLongestLink || part_end == end) {
      break;
    }
    const size_t part_begin = at;
    at = WhiteRun::begin(text, at, floor);
    words += at < part_begin;
    at -= at == part_begin && at > floor && text[at - 1] == '-';
  }
  return 0;
}

size_t words_to_opener(std::string_view text, size_t end, const ShortForm& form, size_t limit, bool strictly) {
  if (form.spotting == Spotting::kNone) return has_first_syllable(text, end, form) ? limit : 0;
  // The first letter may be dropped, and any piece may be moved to the front.
  uint32_t openers = 0, all = 0;
  for (size_t at = 0; at < form.size; ++at) {
    const Letter& letter = form.letters[at];
    if (letter.folded >= 128 || (at == 0 && (letter.folded == 'x' || letter.folded <= '9'))) return limit;
    all |= bit_of(letter.folded);
    if (at == 0 || (!strictly && letter.starts_piece && letter.if_dropped != F::kDroppedSuffix))
      openers |= bit_of(letter.folded);
  }
  const auto first = static_cast<char>(form.letters[0].folded);
  const size_t floor = end - std::min(end, kMaxBytes);
  size_t words = 1, farthest = 0, own_initials = 0;
  int depth = 0;
  for (size_t at = end; at > floor && words <= limit;) {
    const size_t run_end = at;
    at = LowerRun::begin(text, at, floor);
    const std::string_view run = Range{at, run_end}.in(text);
    uint32_t initial = run.empty() ? 0 : 1u << (run[0] & 31);
    const auto byte = static_cast<uint8_t>(at > floor ? text[--at] : ' ');
    if (byte >= 128) return limit;
    if (bit_of(byte) > 1) initial = bit_of(byte);
    initial |= bit_of(byte);
    own_initials += (initial & all) != 0;
    // An inner letter can open a form only in the last word, and shuffled initials only if all the words so far give
    // one.
    const bool may_open = !strictly && form.size > 2 && words == 1 && run.find(first) != kNowhere;
    const bool may_shuffle = form.size > 2 && (initial & all) && own_initials + 1 >= std::max(words, form.size);
    if ((initial & openers) || may_open || may_shuffle) farthest = words;
    if (byte > ' ') {
      depth += byte == ')' || byte == ']', depth -= byte == '(' || byte == '[';
      const bool ends_sentence =
          byte == '.' && at + 1 < end && text[at + 1] == ' ' && at > floor && LowerRun::has(text[at - 1]);
      if (depth < 0 || (depth == 0 && (byte == ';' || byte == '=' || byte == '|' || ends_sentence))) break;
      continue;
    }
    if (at > floor && WhiteRun::has(text[at - 1])) at = WhiteRun::begin(text, at, floor);
    ++words;
  }
  return farthest;
}

}  // namespace acrofast::definitions
