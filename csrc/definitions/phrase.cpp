#include "definitions/phrase.h"

#include "definitions/letters.h"
#include "definitions/runs.h"
#include "definitions/writing.h"

namespace acrofast::definitions {
namespace {

using F = Feature;

constexpr size_t kMaxCharacters = 190, kMaxBytes = 10 * kMaxCharacters, kLongestListedWord = 10, kLongestPrefix = 4;
constexpr Signs kHarmless = kBlank | kQuote | kSlash | kComma | kJoiner | kInvisible;

// Jamo and marks make no letter of their own.
bool counts_as_character(std::string_view text, size_t at) {
  if (static_cast<uint8_t>(text[at]) < 0xCC) return true;
  const char32_t c = char_at(text, at);
  return char_class(c) != CharClass::kMark && (c < 0x1160 || c >= 0x1200);
}

// Where a new word starts with no gap: Resource reSerVation, HTTPServer, layer2.
bool is_hump(CharClass previous, CharClass kind, char32_t next) {
  if (kind != previous) return !(kind == CharClass::kLower && previous == CharClass::kUpper);
  return kind == CharClass::kUpper && is_lower(next) && next != 's';
}

}  // namespace

bool Phrase::is_foreign(size_t at, const ShortForm& form) const {
  if (static_cast<uint8_t>(text_[at]) < 128) return form.spotting == Spotting::kMark && text_[at] > '9';
  const char32_t c = char_at(text_, at);
  return form.spotting == Spotting::kCapitals && char_class(c) == CharClass::kLetter;
}

// Whether no long form runs across this sign.
bool Phrase::stops(Range place, Signs sign) const {
  if (sign == kBreak) {
    const size_t next = skip(text_, place.end, kBlank);
    return (text_[place.begin] != '\n' && text_[place.begin] != '\r') || (sign_at(text_, next) & kBreak) ||
           ((sign_at(text_, next) & (kHyphen | kQuote)) && (sign_at(text_, next + 1) & kWhite));
  }
  const Signs before = sign_before(text_, place.begin), after = sign_at(text_, place.end);
  if (sign == kHyphen && (before == kHyphen || after == kHyphen)) return true;
  if (sign == kHyphen) return (before & kWhite) && (after & kWhite);
  if (sign == kColon) return !(before & (kWord | kQuote)) || !is_digit(char_at(text_, place.end));
  if (sign != kDot) return true;
  if (after == kWord)
    return before == kWord && is_lower(char_before(text_, place.begin)) && sign_before(text_, place.begin - 1) == kWord;
  // An initial, as in E. coli or U.S. Navy.
  return after == kDot || place.begin == 0 || !is_upper(static_cast<uint8_t>(text_[place.begin - 1])) ||
         !(sign_before(text_, place.begin - 1) & (kWhite | kDot | kOpening));
}

// Walks from one end of the window to the other.
template <bool kBackwards>
size_t Phrase::far_end(size_t from, size_t limit, size_t words, const ShortForm& form) {
  constexpr Signs kEnters = kBackwards ? kClosing : kOpening, kLeaves = kBackwards ? kOpening : kClosing;
  const size_t reach =
      kBackwards ? std::max(limit, from - std::min(from, kMaxBytes)) : std::min(limit, from + kMaxBytes);
  const auto is_within = [&](size_t at) { return kBackwards ? at > reach : at < reach; };

  size_t at = from, word_edge = from, outside = from, characters = 0, depth = 0;
  Signs last = kWhite;
  reaches_stop = true;
  while (is_within(at) && characters <= kMaxCharacters) {
    if (form.spotting != Spotting::kMark && LetterRun::has(text_[at - kBackwards])) {
      const size_t edge = kBackwards ? LetterRun::begin(text_, at, reach) : LetterRun::end(text_, at, reach);
      characters += kBackwards ? at - edge : edge - at;
      at = edge, last = kWord;
      continue;
    }
    size_t next = at;
    const Signs sign = kBackwards ? previous_sign(text_, next) : next_sign(text_, next);
    const Range place = kBackwards ? Range{next, at} : Range{at, next};
    if (sign == kWord) {
      if (depth == 0 && is_foreign(place.begin, form)) return at;
    } else if (sign == kEnters) {
      if (depth++ == 0) outside = at;
    } else if (sign == kLeaves) {
      if (depth-- == 0) return at;
    } else if (!(sign & kHarmless) && depth == 0 && stops(place, sign)) {
      return at;
    }
    if ((sign & kWhite) && !(last & kWhite) && depth == 0) {
      word_edge = at;
      if (--words == 0) break;
    }
    characters += !(sign & last & kWhite) && counts_as_character(text_, place.begin);
    at = next, last = sign;
  }
  reaches_stop = at == limit && characters <= kMaxCharacters;
  return !reaches_stop ? word_edge : depth ? outside : at;
}

void Phrase::read_back(std::string_view text, Range limits, const ShortForm& form, size_t words) {
  text_ = text;
  window_ = {far_end<true>(limits.end, limits.begin, words, form), limits.end};
  split(form);
}

void Phrase::read_on(std::string_view text, Range limits, const ShortForm& form, size_t words) {
  text_ = text;
  window_ = {limits.begin, far_end<false>(limits.begin, limits.end, words, form)};
  split(form);
}

void Phrase::split(const ShortForm& form) {
  const Language* language = model_.languages().at(form.language);
  size = unit_count = 0;
  last_like_.fill(kNoUnit);
  Signs gap = 0;
  size_t depth = 0, aside_depth = 0;
  for (size_t at = window_.begin; at < window_.end && size < kMaxParts && unit_count < kMaxUnits;) {
    const size_t here = at;
    const Signs sign = next_sign(text_, at);
    if (sign != kWord) {
      if (sign == kBlank && !(gap & kBreak) && (text_[here] == '\t' || ((gap & kBlank) && text_[here - 1] == ' ')))
        gap |= kWide;
      gap |= sign;
      if (sign == kOpening && ++depth == 1 && starts_aside(text_, here, at, model_.cues())) aside_depth = depth;
      if (sign == kClosing && depth > 0 && depth-- == aside_depth) aside_depth = 0;
      continue;
    }
    Part& part = parts[size];
    part.gap = gap & kBreak ? gap & ~kWide : gap;
    const bool is_broken =
        (gap & ~kBlank) == (kHyphen | kBreak) && size > 0 && sign_at(text_, parts[size - 1].range.end) == kHyphen;
    if (is_broken) part.gap = kHyphen | kBreak;
    part.starts_word = size == 0 || ((gap & kWhite) && !is_broken);
    part.in_aside = aside_depth > 0, part.in_bracket = depth > 0;
    at = read_part(here, part, language);
    classify(part, form);
    ++size, gap = 0;
  }
  if (size == kMaxParts || unit_count == kMaxUnits) size = 0;
  parts[size].gap = gap, parts[size].starts_word = true, parts[size].in_aside = parts[size].in_bracket = false;
  // A word of several parts is skipped part by part.
  for (size_t index = 0; index < size; ++index) {
    if (parts[index].if_skipped == F::kSkippedWord && !parts[index + 1].starts_word)
      parts[index].if_skipped = F::kSkippedPart;
  }
}

inline void Phrase::add_unit(Part& part, char32_t folded, size_t offset, bool is_hump, bool is_capital) {
  if (unit_count == kMaxUnits) return;
  uint8_t& last = last_like_[folded % last_like_.size()];
  const F as_first = part.size == 0 ? (part.starts_word ? F::kInitial : F::kPartInitial)
                     : is_hump      ? F::kHump
                                    : F::kOrphan;
  units[unit_count] = {folded,    static_cast<uint32_t>(offset), static_cast<uint8_t>(size), last, as_first, is_hump,
                       is_capital};
  if (!part.in_aside) last = static_cast<uint8_t>(unit_count);
  if (as_first != F::kOrphan) part.leads |= letter_bit(folded);
  ++unit_count, ++part.size, part.capitals += is_capital;
}

// The common case of read_part, on local variables.
inline size_t Phrase::read_lower_case(size_t at, Part& part) {
  const char* const bytes = text_.data();
  const size_t end = std::min(window_.end, at + kMaxUnits - unit_count), begin = at;
  const auto index = static_cast<uint8_t>(size);
  size_t count = unit_count;
  for (; at < end && static_cast<uint8_t>(bytes[at] - 'a') < 26; ++at, ++count) {
    const auto folded = static_cast<char32_t>(bytes[at]);
    uint8_t& last = last_like_[folded % last_like_.size()];
    units[count] = {folded, static_cast<uint32_t>(at), index, last, F::kOrphan, false, false};
    last = static_cast<uint8_t>(count);
  }
  // A mark after the last letter would change it, so that letter is left to the general case.
  if (at > begin && at < window_.end && static_cast<uint8_t>(bytes[at]) >= 128) {
    --at, --count;
    last_like_[units[count].folded % last_like_.size()] = units[count].earlier;
  }
  unit_count = count, part.size = static_cast<uint8_t>(part.size + at - begin);
  return at;
}

size_t Phrase::read_part(size_t at, Part& part, const Language* language) {
  part.range.begin = at, part.first_unit = static_cast<uint8_t>(unit_count), part.size = part.capitals = 0;
  part.leads = 0;
  CharClass previous = CharClass::kSpace;
  while (at < window_.end && unit_count < kMaxUnits) {
    if (previous == CharClass::kLower && !part.in_aside) {
      at = read_lower_case(at, part);
      if (at == window_.end || text_[at] == ' ') break;
    }
    const size_t here = at;
    const auto byte = static_cast<uint8_t>(text_[at]);
    const auto following = static_cast<uint8_t>(at + 1 < text_.size() ? text_[at + 1] : 0);
    if ((byte | following) < 128 && kAsciiSigns[byte] == kWord) {
      const CharClass kind = byte >= 'a' ? CharClass::kLower : byte >= 'A' ? CharClass::kUpper : CharClass::kDigit;
      add_unit(part, byte | 32, at++, is_hump(previous, kind, following), kind == CharClass::kUpper);
      previous = kind;
      continue;
    }
    size_t after = at;
    const char32_t c = next_char(text_, after);
    if (sign_of(c) != kWord) {
      const bool is_mark = language && (language->is_acronym_mark(c) || language->is_clipping_mark(c));
      const bool is_inner =
          is_mark || ((c == '\'' || c == U'’') && previous != CharClass::kDigit) || sign_of(c) == kInvisible;
      if (!is_inner || after >= window_.end || sign_at(text_, after) != kWord) break;
      at = after;
      continue;
    }
    const CharClass kind = char_class(c);
    const char32_t folded = next_letter(model_.languages(), text_, at);
    const std::string_view name = is_greek(c) ? greek_name(text_, {here, at}, folded) : std::string_view();
    add_unit(part, name.empty() ? folded : char32_t(name[0]), here,
             !name.empty() || is_hump(previous, kind, char_at(text_, at)), kind == CharClass::kUpper);
    for (size_t more = 1; more < name.size(); ++more) add_unit(part, char32_t(name[more]), here, false, false);
    previous = kind;
  }
  return part.range.end = at;
}

void Phrase::classify(Part& part, const ShortForm& form) {
  const Language* language = model_.languages().at(form.language);
  Unit* first = &units[part.first_unit];
  part.is_capitalised = first->is_capital, part.is_function = false, part.symbol = 0;
  const bool is_symbol = is_digit(first->folded) || (part.size == 1 && form.spotting == Spotting::kCapitals);
  part.if_skipped = is_symbol ? F::kSkippedSymbol : part.starts_word ? F::kSkippedWord : F::kSkippedPart;
  if (part.in_aside || (part.gap == (kHyphen | kBreak) && !part.is_capitalised)) part.if_skipped = F::kSkippedFree;
  if (form.has_symbol && part.size > 2 && first[0].folded == 'e' && first[1].folded == 'x') part.symbol = 'x';
  if (!language || part.in_aside) return;

  std::string spelled;
  char ascii[kLongestListedWord];
  std::string_view word;
  if (part.range.size() == part.size) {
    if (part.size > kLongestListedWord || !model_.may_be_listed(text_, part.range)) return;
    for (size_t at = 0; at < part.size; ++at) ascii[at] = static_cast<char>(first[at].folded);
    word = {ascii, part.size};
  } else {
    for (size_t at = 0; at < std::min<size_t>(part.size, kLongestListedWord); ++at) {
      if (at > 0 && at <= kLongestPrefix && at + 2 <= part.size && language->prefixes.contains(spelled)) {
        first[at].as_first = F::kAfterPrefix, part.leads |= letter_bit(first[at].folded);
      }
      append_char(spelled, first[at].folded);
    }
    word = spelled;
  }
  if (form.has_symbol && !part.symbol) part.symbol = model_.cues().symbol_of(word);
  // Inside a phrase, a lone capital or a word in capitals is a name: protein A, IT services.
  const bool is_name = part.capitals == part.size && part.size <= 2 && (part.size == 2 || size > 0);
  if (is_name || part.if_skipped == F::kSkippedFree || !language->function_words.contains(word)) return;
  if (!part.starts_word || sign_at(text_, part.range.end) == kHyphen) {
    part.if_skipped = F::kSkippedSymbol;
    return;
  }
  part.is_function = true;
  part.if_skipped = language->linking_words.contains(word) ? F::kSkippedLinking : F::kSkippedFunction;
  if (part.is_minor()) first->as_first = F::kFunctionInitial;
}

Range Phrase::extent(size_t first, size_t last) const {
  Range range{parts[first].range.begin, parts[last].range.end};
  const size_t floor = first ? parts[first - 1].range.end : window_.begin;
  const size_t ceiling = last + 1 < size ? parts[last + 1].range.begin : window_.end;
  if (parts[first].starts_word && (parts[first].gap & kOpening)) {
    const size_t word = std::max(floor, skip_back(text_, range.begin, ~(kWhite | kWord | kQuote)));
    if (sign_at(text_, word) == kOpening) range.begin = word;
  }
  const Signs belongs = parts[last].in_bracket || (parts[last + 1].gap & kClosing) ? kClosing | kJoiner | kHyphen : 0;
  if (belongs || (range.end < ceiling && text_[range.end] == '+')) {
    const size_t word = std::min(ceiling, skip(text_, range.end, belongs ? belongs | kOpening : kJoiner));
    if (!belongs || sign_before(text_, word) == kClosing) range.end = word;
  }
  return range;
}

}  // namespace acrofast::definitions
