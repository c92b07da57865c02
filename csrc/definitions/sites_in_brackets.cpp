// The sites of a bracket: "consumer price index (CPI)", "CPI (consumer price index)".
#include "definitions/runs.h"
#include "definitions/sites.h"

namespace acrofast::definitions {
namespace {

using F = Feature;

constexpr size_t kShortestExpansion = 5, kMaxItems = 4;

bool starts_year(std::string_view text, size_t at) {
  return skip(text, at, kWord) >= at + 4 && (text.substr(at, 2) == "19" || text.substr(at, 2) == "20");
}

}  // namespace

// One of a bracket's items, as the short form of what ends at `expansion_end`.
void SiteFinder::read_item(Range item, size_t expansion_end, FeatureSet features) {
  const Range limits{0, expansion_end};
  item = trimmed(text_, item, kPadding);
  if (item.empty()) return;
  const size_t closing = cues_.before(text_, item.end, Cue::kClosing);
  if (closing < item.end && closing > item.begin) item.end = closing, features |= only(F::kAnnounced);
  if (sign_at(text_, item.begin) == kQuote) {
    // What is quoted, whatever follows it. A quote between letters is an acronym's own mark.
    size_t at = skip(text_, item.begin, kQuote);
    const bool has_marks = spotting_at(at) == Spotting::kMark;
    while ((at = skip(text_, at, ~kQuote)) < item.end && sign_at(text_, at) == kQuote) {
      const size_t after = skip(text_, at, kQuote);
      if (after >= item.end || sign_at(text_, after) != kWord || (!has_marks && text_[after] != 's')) {
        item.end = std::min(item.end, after);
        break;
      }
      at = after;
    }
  }
  const Range whole = undecorated(item, features);
  if (whole.empty()) return;
  const size_t label_end = is_capital(text_[std::min(whole.begin + 1, whole.end - 1)]) && whole.size() < 5
                               ? whole.begin
                               : cues_.after(text_, whole.begin, Cue::kReference);
  if (whole.size() == 1 && cues_.before(text_, expansion_end, Cue::kReference) < expansion_end)
    return;  // Copyright (C)
  if (label_end > whole.begin && (label_end < whole.end || !stands_out(whole))) return;
  if (features & only(F::kAnnounced)) {
    add_with_particles(whole, limits, false, features);
  } else if (stands_out(whole) || !starts_year(text_, skip(text_, item.end, kComma | kWhite))) {
    add(whole, limits, false, features);
  }
  const Range first{whole.begin, skip(text_, whole.begin, kInWord)};
  const bool in_phrase =
      sign_before(text_, skip_back(text_, whole.begin, kWhite)) == kWord && !(features & only(F::kAnnounced));
  if (first.end < whole.end && !in_phrase && sign_before(text_, first.end) != kHyphen &&
      (sign_at(text_, first.end) & (kWhite | kColon | kBar)) && stands_out(first)) {
    const bool before_number =
        is_digit(char_at(text_, skip(text_, first.end, kWhite | kColon | kBar | kSymbol | kBullet | kHyphen)));
    add(first, limits, false, features | only(F::kFirstWordOnly) | only(F::kBeforeNumber, before_number));
  }
}

// "UPS (uninterruptible power supply)", where the short form ends at `end`.
void SiteFinder::read_explanation(size_t end, Range inside, FeatureSet features) {
  if (inside.size() < kShortestExpansion) return;
  features |= only(F::kBeforeBracket);
  Range word = word_before(end);
  const bool is_outstanding = stands_out(word);
  if (!is_outstanding && ((features & only(F::kAttached)) || word.size() * 2 >= inside.size())) return;
  const size_t naming_end = cues_.after(text_, inside.begin, Cue::kAcronymFollows);
  if (naming_end > cues_.after(text_, inside.begin, Cue::kExpansionFollows)) return;
  const Signs lead = kQuote | kBar | kWhite | link_opening(text_, inside.begin);
  inside.begin = skip(text_, skip_cues(inside.begin, features), lead);
  const bool may_be_shuffled =
      is_outstanding && inside.begin < inside.end && word.in(text_).find(text_[inside.begin]) != kNowhere;
  if (may_be_shuffled || starts_alike(word.begin, inside.begin)) add(word, inside, true, features);
  if (is_outstanding) {
    // Genes are explained like this: "SIR2 (for silent information regulator)".
    const Range link{inside.begin, LowerRun::end(text_, inside.begin, inside.end)};
    const size_t next = skip(text_, link.end, kWhite | kQuote);
    const Language* language =
        next > link.end && starts_alike(word.begin, next) ? languages_.of(link.in(text_)) : nullptr;
    if (language && language->linking_words.contains(link.in(text_)))
      add(word, {next, inside.end}, true, features | only(F::kWordBetween));
    return;
  }
  if (word.begin < 3 || text_[word.begin - 1] != ' ') return;
  if (!is_capital(text_[word.begin - 2]) && !is_digit(static_cast<uint8_t>(text_[word.begin - 2]))) return;
  word = word_before(word.begin - 1);
  if (stands_out(word) && starts_alike(word.begin, inside.begin))
    add(word, inside, true, features | only(F::kWordBetween));
}

// (gross domestic product or GDP), and (the "Board" or "PSB") after a long form that ends at `end`.
void SiteFinder::read_alternative(Range item, size_t end, FeatureSet features) {
  const size_t word_end = skip_back(text_, item.end, kQuote | kWhite);
  if (word_end < item.begin + 2 || !(is_capital(text_[word_end - 1]) || is_capital(text_[word_end - 2]))) return;
  const Range word = word_before(word_end);
  const size_t gap = skip_back(text_, word.begin, kQuote | kWhite), link = skip_fillers_back(gap);
  if (link >= gap || link <= item.begin || !stands_out(word)) return;
  if (sign_at(text_, item.begin) == kQuote) return add(word, {0, end}, false, features | only(F::kQuoted));
  add(word, {item.begin, link}, false, only(F::kApposition) | only(F::kBracketed));
}

// "Daily Affect Scale (DAS; Okafor, 2014)": each item in the bracket may be the short form of what ends at `end`.
void SiteFinder::read_items(size_t end, Range inside, FeatureSet features) {
  bool after_prose = false, after_semicolon = false;
  size_t previous_end = 0;
  for (size_t item = 0, begin = inside.begin; item < kMaxItems && begin < inside.end; ++item) {
    FeatureSet own = features | only(F::kLaterItem, item > 0);
    begin = skip_cues(begin, own);
    size_t at = begin, item_end = inside.end, capitals = 0, others = 0;
    Signs sign = 0;
    for (size_t depth = 0; at < inside.end;) {
      const size_t here = at;
      sign = next_sign(text_, at);
      capitals += is_capital(text_[here]), others += at > here + 1;
      if (!(sign & (kOpening | kClosing | kComma | kSemicolon))) continue;
      depth += sign == kOpening, depth -= sign == kClosing;
      const bool in_name = text_[here] == ',' && sign_at(text_, at) == kWord && sign_before(text_, here) == kWord &&
                           (is_digit(char_before(text_, here)) || sign_before(text_, here - 1) != kWord);
      if ((sign & (kComma | kSemicolon)) && depth == 0 && !in_name) {
        item_end = here;
        break;
      }
    }
    const Range range{begin, item_end};
    if (range.empty()) return;
    const bool is_announced = own & only(F::kAnnounced), is_first = item == 0 && !(own & only(F::kAttached));
    // "P < 0.05" and "n = 12" are the commonest things in brackets.
    const bool is_statistic = range.size() > 2 && static_cast<uint8_t>(text_[begin]) < 128 && capitals < 2 &&
                              std::string_view("<=>").find(text_[begin + 1 + (text_[begin + 1] == ' ')]) != kNowhere;
    const bool may_be_short = capitals || others || (range.size() <= kLongestPlainForm && text_[begin] >= 'a');
    if (item > 0 && item_end == inside.end && after_semicolon) read_reversed(previous_end, begin, only(F::kApposition));
    if (capitals > 1 && range.size() > kLongestPlainForm) read_alternative(range, end, own);
    previous_end = item_end, after_semicolon = sign == kSemicolon;
    if (may_be_short && !is_statistic && (is_announced || is_first || (!after_prose && stands_out(range)))) {
      read_item(range, end, own | only(F::kMoreItems, item_end < inside.end));
    }
    // Examples and references are not names of what precedes them.
    after_prose =
        sign == kComma && !others &&
        (after_prose || range.size() > kLongestPlainForm * 2 || cues_.after(text_, begin, Cue::kReference) > begin);
    begin = at;
  }
}

void SiteFinder::read_bracket(size_t opening, size_t inside) {
  if (sign_at(text_, inside) == kClosing || (opening > 0 && text_[opening - 1] == ']' && text_[opening] == '(')) return;
  const size_t closing = closing_bracket(text_, inside);
  if (closing == kNowhere) return;
  // Round brackets turn square around other round ones: [Ins(1,4,5)P3].
  const bool is_square = text_[opening] == '[' && Range{inside, closing}.in(text_).find('(') == kNowhere;
  size_t digits = 0, letters = 0, hyphens = 0;
  for (const char byte : Range{inside, closing}.in(text_)) {
    digits += byte >= '0' && byte <= '9', letters += static_cast<uint8_t>(byte) >= 'A', hyphens += byte == '-';
  }
  // Numbers, and citations such as [RFC2119] and [Page 3].
  const bool may_be_tag = is_square && closing - inside < 16;
  if (letters == 0 || (may_be_tag && digits > 0 && (digits > 1 || text_[closing - 2] == ' '))) return;
  FeatureSet features = only(F::kInSquare, is_square) | only(F::kTag, may_be_tag && (digits || hyphens));
  const size_t end = end_before(opening, features);
  if (end == 0) return;
  // Code leaves no space before a bracket, and nor do scripts without case.
  const bool is_attached = end == opening && inside == opening + 1 && char_before(text_, end) < 0x250;
  if (is_attached && (text_[opening] == '[' || is_lower(char_at(text_, closing + 1)))) return;
  features |= only(F::kAttached, is_attached);
  read_explanation(end, {inside, closing}, features);
  if (!is_square || gives_letter(end, {inside, closing}))
    read_items(end, {inside, closing}, features | only(F::kInRound, !is_square));
}

}  // namespace acrofast::definitions
