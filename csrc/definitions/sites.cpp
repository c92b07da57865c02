#include "definitions/sites.h"

#include "definitions/runs.h"
#include "text/spelling.h"

namespace acrofast::definitions {
namespace {

using F = Feature;

constexpr size_t kShortestExpansion = 5, kLongestPlainForm = 8;  // bytes
constexpr size_t kMaxItems = 4, kMaxCues = 8, kMaxWordBytes = 100, kMaxAsciiWord = 24, kLongestPrefix = 3;
constexpr Signs kPadding = kWhite | kInvisible;
constexpr Signs kInWord = kWord | kHyphen | kSlash | kJoiner | kDot | kInvisible;

bool is_capital(char byte) { return byte >= 'A' && byte <= 'Z'; }

// Before the running head and foot that a form feed lies between, if `at` ends such a head.
size_t before_page_break(std::string_view text, size_t at) {
  const auto previous_line = [&](size_t end) { return skip_back(text, skip_back(text, end, ~kBreak), kWhite); };
  const size_t foot_end = previous_line(at);
  return text.substr(foot_end, at - foot_end).find('\f') == kNowhere ? kNowhere : previous_line(foot_end);
}

// Most separators fail this test of a few ASCII bytes: an entry's two sides start alike, or what follows is a short
// form or a brief word that may lead to either form.
bool may_divide_pair(std::string_view text, size_t at) {
  const auto is_alphanumeric_at = [&](size_t here) {
    return static_cast<uint8_t>(text[here]) < 128 && kAsciiSigns[static_cast<uint8_t>(text[here])] == kWord;
  };
  size_t begin = at, next = at + 1;
  const size_t floor = at - std::min(at, kMaxAsciiWord + 1), ceiling = std::min(text.size(), at + kLongestRun);
  begin = LetterRun::begin(text, begin, floor);
  while (begin > floor && (is_alphanumeric_at(begin - 1) || text[begin - 1] == '-')) --begin;
  next = WhiteRun::end(text, next, ceiling);
  if (next + 4 >= ceiling || begin == at || begin == 0 || !is_alphanumeric_at(next)) return true;
  if (begin > floor &&
      (static_cast<uint8_t>(text[begin - 1]) > ' ' || !(text[begin] > '9') || (text[begin] | 32) == 'x'))
    return true;
  if ((text[begin] | 32) == (text[next] | 32)) return true;
  if (text[next] <= '9') return text[next + 1] > ' ' || text[next + 2] > '9';
  const std::string_view start = text.substr(next, 4);
  return std::count_if(start.begin(), start.end(), is_capital) > 1 || start.find(' ') != kNowhere;
}

// What to skip at the start of a long form that is the text of a link.
Signs link_opening(std::string_view text, size_t at) { return text[at] == '[' ? Signs{kOpening} : 0; }

bool starts_year(std::string_view text, size_t at) {
  return skip(text, at, kWord) >= at + 4 && (text.substr(at, 2) == "19" || text.substr(at, 2) == "20");
}

}  // namespace

bool Site::is_loose() const {
  constexpr FeatureSet kLoose = only(F::kInSquare) | only(F::kGlossary) | only(F::kColumn) | only(F::kHeading) |
                                only(F::kCommaList) | only(F::kReversed) | only(F::kApposition) | only(F::kAliased) |
                                only(F::kFirstWordOnly) | only(F::kLaterItem);
  return (features & kLoose) && !(features & only(F::kAnnounced));
}

Spotting SiteFinder::spotting_at(size_t at) const {
  const Language* language = languages_.at(languages_.index_of(char_at(text_, at)));
  return language ? language->spotting : Spotting::kCapitals;
}

// Whether the word looks like an acronym by itself: it has two capitals, or a language's mark.
bool SiteFinder::stands_out(Range word) const {
  size_t capitals = 0, others = 0;
  for (const char byte : word.in(text_)) capitals += is_capital(byte), others += static_cast<uint8_t>(byte) >= 128;
  if (capitals > 1 || others == 0) return capitals > 1;
  capitals = 0;
  for (size_t at = word.begin; at < word.end;) {
    const char32_t c = next_char(text_, at);
    capitals += is_upper(c);
    if (!is_letter(c) && sign_of(c) == kQuote && spotting_at(word.begin) == Spotting::kMark) return true;
  }
  return capitals > 1;
}

// A quick test that a long form could start here. Prefixes and digits can hide the first letter.
bool SiteFinder::starts_alike(size_t acronym, size_t expansion) const {
  const char32_t initial = languages_.fold(char_at(text_, acronym)), first = languages_.fold(char_at(text_, expansion));
  if (spotting_at(acronym) == Spotting::kMark) return true;
  return first == initial || (initial == 'x' && is_letter(first)) || (is_digit(initial) && is_letter(first)) ||
         (is_digit(first) && (sign_at(text_, skip(text_, expansion, kWord)) & (kHyphen | kComma)));
}

// A quick test that the word before `end` starts with one of the acronym's letters, as it must at a loose site.
bool SiteFinder::gives_letter(size_t end, Range acronym) const {
  const size_t begin = skip_back(text_, end, kWord);
  if (begin == end || static_cast<uint8_t>(text_[begin]) >= 128 || text_[begin] <= '9') return true;
  const std::string_view letters = acronym.in(text_).substr(0, kMaxAsciiWord);
  return std::any_of(letters.begin(), letters.end(), [&](char letter) { return (letter | 32) == (text_[begin] | 32); });
}

void SiteFinder::add(Range acronym, Range limits, bool follows, FeatureSet features) {
  if (acronym.empty() || limits.empty() || count_ == sites_.size()) return;
  if (acronym.size() > kMaxAsciiWord && is_ascii(acronym.in(text_))) return;
  sites_[count_++] = {acronym, limits, follows, features};
  if (static_cast<uint8_t>(text_[acronym.begin]) < 128 || spotting_at(acronym.begin) != Spotting::kMark) return;
  if (!stands_out(acronym)) return void(--count_);
  const Language& language = *languages_.at(languages_.index_of(char_at(text_, acronym.begin)));
  size_t at = acronym.begin;
  for (size_t letters = 0; letters < kLongestPrefix && count_ < sites_.size(); ++letters) {
    do next_char(text_, at);
    while (at < acronym.end && char_class(char_at(text_, at)) == CharClass::kMark);
    if (at >= acronym.end || sign_at(text_, at) != kWord) return;
    if (language.prefixes.contains(folded(languages_, Range{acronym.begin, at}.in(text_)))) {
      sites_[count_++] = {{at, acronym.end}, limits, follows, features | only(F::kAffixRemoved)};
    }
  }
}

void SiteFinder::add_with_particles(Range acronym, Range limits, bool follows, FeatureSet features) {
  add(acronym, limits, follows, features);
  if (acronym.empty() || static_cast<uint8_t>(text_[acronym.end - 1]) < 128) return;
  for (size_t at = acronym.begin; next_char(text_, at), at < acronym.end;) {
    if (cues_.after(text_, at, Cue::kParticle) == acronym.end || cues_.after(text_, at, Cue::kTopic) == acronym.end) {
      add({acronym.begin, skip_back(text_, at, kQuote)}, limits, follows, features | only(F::kAffixRemoved));
    }
  }
}

// Less white space, quotes, emphasis, tags and the markup of a link.
Range SiteFinder::undecorated(Range range, FeatureSet& features) const {
  range = trimmed(text_, range, kPadding);
  if (range.empty() || (sign_at(text_, range.begin) & sign_before(text_, range.end) & kWord)) return range;
  const size_t unquoted = skip(text_, range.begin, kQuote);
  features |= only(F::kQuoted, unquoted > range.begin);
  const size_t outer_end = range.end;
  range = trimmed(text_, range, kPadding | kQuote);
  const std::string_view inside = range.in(text_);
  if (inside.size() > 2 && (inside.front() == '[' || inside.front() == '<')) {
    const size_t end = inside.front() == '<' ? inside.find("</")
                       : inside.back() == ']' && inside.find(']') + 1 == inside.size()
                           ? inside.size() - 1
                           : std::min(inside.find("]("), inside.find("]["));
    const size_t begin = inside.front() == '<' ? inside.find('>') : 0;
    if (end != kNowhere && begin < end)
      return trimmed(text_, {range.begin + begin + 1, range.begin + end}, kPadding | kQuote);
  }
  // A clipping mark at the end is part of the word, unless it closes a quotation.
  const Language* language = languages_.at(languages_.index_of(char_at(text_, range.begin)));
  if (language && range.end < outer_end && language->is_clipping_mark(char_at(text_, range.end)) &&
      !language->is_clipping_mark(char_before(text_, range.begin))) {
    next_char(text_, range.end);
  }
  return range;
}

// The word that ends at `end`, with any quotes inside it but none around it. Empty if it is too long.
Range SiteFinder::word_before(size_t end) const {
  const bool is_cased = end > 0 && char_class(char_before(text_, end)) != CharClass::kLetter;
  size_t begin = end;
  for (size_t at = end; at > 0; begin = at) {
    const Signs sign = previous_sign(text_, at);
    if (!(sign & (kInWord | kQuote))) break;
    if (sign == kWord && is_cased && static_cast<uint8_t>(text_[at]) >= 128 && is_upper(char_at(text_, begin)) &&
        char_class(char_at(text_, at)) == CharClass::kLetter) {
      break;
    }
    if (sign == kHyphen && is_cased && char_class(char_before(text_, at)) == CharClass::kLetter) break;
    if (end - at > (static_cast<uint8_t>(text_[at]) < 128 && is_cased ? kMaxAsciiWord : kMaxWordBytes))
      return {end, end};
  }
  return {std::min(end, skip(text_, begin, ~kWord)), end};
}

Range SiteFinder::word_after(size_t begin) const {
  size_t end = skip(text_, begin, kInWord | kQuote);
  if (end - begin > kMaxWordBytes) return {begin, begin};
  end = std::max(begin, skip_back(text_, end, ~kWord));
  const bool is_dotted = end > begin + 2 && text_[end - 2] == '.' && sign_at(text_, end) == kDot;
  return {begin, end + is_dotted};
}

// Past the words that announce a form: "hereinafter referred to as the".
size_t SiteFinder::skip_cues(size_t at, FeatureSet& features) const {
  at = skip(text_, at, kPadding);
  for (size_t count = 0; count < kMaxCues; ++count) {
    if (!cues_.may_start(text_, at, kAnnouncing | only(Cue::kFiller))) break;
    // A word in capitals is the acronym itself: (OR), (AKA).
    if (at + 1 >= text_.size() || is_capital(text_[at + 1]) || static_cast<uint8_t>(text_[at]) < 'A') break;
    size_t end = at;
    for (const Cue kind : {Cue::kExpansionFollows, Cue::kAcronymFollows, Cue::kAlias, Cue::kFiller}) {
      end = cues_.after(text_, at, kind);
      if (end == at) continue;
      if (sign_at(text_, end) & (kClosing | kHyphen) && static_cast<uint8_t>(text_[at]) < 128) return at;
      if (kind == Cue::kFiller && is_capital(text_[at]) && end == at + 1) return at;
      features |= only(F::kAnnounced, kind == Cue::kAcronymFollows || kind == Cue::kExpansionFollows);
      break;
    }
    if (end == at) break;
    at = skip(text_, end, kPadding | kComma | kColon | kHyphen | kDash);
  }
  return at;
}

// Before what joins a form to the cue after it: `ABC", which is an`.
size_t SiteFinder::skip_fillers_back(size_t at) const {
  for (size_t count = 0; count < kMaxCues; ++count) {
    at = skip_back(text_, at, kPadding | kComma | kDash);
    if (at == 0 || (is_capital(text_[at - 1]))) break;
    const size_t begin = cues_.before(text_, at, Cue::kFiller);
    if (begin == at) break;
    at = begin;
  }
  return at;
}

// Where the form before a bracket ends: before citations, link targets, closing quotes and a page break.
size_t SiteFinder::end_before(size_t opening, FeatureSet& features) const {
  size_t end = skip_back(text_, opening, kPadding);
  if (opening - end > 1 && count_breaks(text_, {end, opening}) > 1) end = before_page_break(text_, end);
  if (end == kNowhere || end == 0) return 0;
  for (int groups = 0; groups < 2 && sign_before(text_, end) != kWord; ++groups) {
    end = skip_back(text_, end, kQuote | kInvisible);
    if (end > 4 && text_[end - 1] == '>') {
      const size_t name = skip_back(text_, end - 1, kWord);
      if (name > 2 && text_.substr(name - 2, 2) == "</") end = name - 2;
    }
    if (sign_before(text_, end) != kClosing) break;
    size_t closing = end;
    previous_char(text_, closing);
    const size_t inner = opening_bracket(text_, closing);
    if (inner == kNowhere || inner == 0) return 0;
    if (text_[inner - 1] == ']') return skip_back(text_, inner - 1, kQuote);  // [text](target)
    const bool is_note = text_[inner] == '[' && is_digit(char_at(text_, inner + 1));
    if (sign_before(text_, inner) & (kWord | kHyphen) && !is_note && char_before(text_, inner) < 128) break;
    const size_t word_end = skip_back(text_, inner, kPadding);
    if (!is_note && cues_.before(text_, word_end, Cue::kBound) < word_end) break;  // poly (vinyl chloride)
    features |= only(F::kAfterAside, text_[inner] != '[');
    end = word_end;
  }
  end = skip_back(text_, end, kQuote);
  if (end > 2 && text_[end - 1] == '.' && text_[end - 3] == '.') return end;  // U.S.
  if (end > 5 && text_[end - 1] == '.' && opening == end + 1) {               // Corp.
    const size_t word = skip_back(text_, end - 1, kWord);
    if (end - word <= 5 && is_capital(text_[word]) && !is_capital(text_[word + 1]))
      return features |= only(F::kAfterAside), end - 1;
  }
  return sign_before(text_, end) & (kWord | kClosing | kJoiner) ? end : 0;
}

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

// "BMI: body mass index", where the short form ends at `end`.
void SiteFinder::read_entry(size_t end, size_t expansion_begin, FeatureSet features) {
  const bool in_brackets = text_[end - 1] == ']';
  const Range word = word_before(end - in_brackets);
  if (word.empty() || (word.size() > kLongestPlainForm && (features & only(F::kCommaList)) && is_ascii(word.in(text_))))
    return;
  // [ABC] opens a reference, but *[ABC]: is how Markdown declares an abbreviation.
  if (in_brackets && (word.begin < 2 || text_[word.begin - 2] != '*')) return;
  const Spotting spotting = spotting_at(word.begin);
  const bool is_outstanding = spotting != Spotting::kNone && stands_out(word);
  const bool is_brief = spotting == Spotting::kNone ? (features & only(F::kGlossary)) != 0
                                                    : spotting == Spotting::kCapitals && word.size() <= 4 &&
                                                          word.size() > 1 && !(features & only(F::kHeading));
  if (!is_outstanding && !is_brief) return;

  size_t begin = skip(text_, expansion_begin, kQuote | kInvisible | link_opening(text_, expansion_begin));
  if (!starts_alike(word.begin, begin)) {
    FeatureSet ignored = 0;
    begin = skip(text_, skip_cues(begin, ignored), kQuote);
    if (!is_outstanding || !starts_alike(word.begin, begin)) return;
  }
  const size_t lead = skip_back(text_, word.begin, kBlank | kQuote | kInvisible | kOpening);
  const Signs before = sign_before(text_, lead);
  const bool starts_line = before == kBreak || (before & (kHyphen | kBullet | kJoiner | kDash)) ||
                           (lead > 0 && text_[lead - 1] == 'o' && (sign_before(text_, lead - 1) & kWhite));
  const bool starts_item = starts_line || (before & (kSemicolon | kColon | kBar | kDot | kClosing)) ||
                           (before == kComma && !(features & only(F::kCommaList))) ||
                           (word.begin > 0 && text_[word.begin - 1] == '(');
  if ((features & only(F::kHeading))
          ? !starts_line
          : !starts_item && (!is_outstanding || ((features & only(F::kColumn)) && word.begin - lead < 2)))
    return;
  if (word.size() > 3 && cues_.after(text_, word.begin, Cue::kReference) == word.end) return;
  features |= only(F::kLinked, before == kSemicolon && (features & only(F::kCommaList)));
  add(word, {begin, text_.size()}, true, features | only(F::kMidLine, !starts_item));
}

// "body mass index: BMI" and "body mass index, or BMI,", where the short form starts at `begin`.
void SiteFinder::read_reversed(size_t expansion_end, size_t begin, FeatureSet features) {
  if (sign_before(text_, expansion_end) != kWord) return;
  if (features & only(F::kApposition)) {
    const size_t next = skip(text_, skip(text_, begin, kWord), kWhite | kQuote);
    if (next - begin < 8 && !is_capital(text_[begin]) && is_capital(static_cast<char>(char_at(text_, next)))) {
      const size_t after_cues = skip_cues(begin, features);
      features |= only(F::kLinked, after_cues > begin);
      begin = after_cues;
    }
  }
  begin = skip(text_, begin, kQuote);
  if (begin + 1 >= text_.size()) return;
  if (static_cast<uint8_t>(text_[begin]) < 128 && !is_capital(text_[begin]) && !is_capital(text_[begin + 1])) return;
  const Range word = word_after(begin);
  const size_t next = skip(text_, word.end, kQuote | kBlank | kInvisible);
  const Signs after = sign_at(text_, next);
  if (!stands_out(word)) {
    const bool in_table =
        spotting_at(begin) == Spotting::kNone && (features & only(F::kReversed)) && (after & (kBreak | kBar));
    if (!in_table) return;
  }
  const size_t closing = cues_.after(text_, next, Cue::kClosing);
  const bool ends_item = (after & (kBreak | kBar | kClosing | kSemicolon | kComma | kDot | kDash)) || closing > next ||
                         next - word.end > 2 || (after == kHyphen && next > word.end);
  if (word.size() > kLongestPlainForm && (features & only(F::kApposition)) && after != kClosing &&
      is_ascii(word.in(text_)))
    return;
  if (!ends_item || (next < text_.size() && text_[next] == '=')) return;
  if (!(features & (only(F::kLinked) | only(F::kAnnounced))) && after != kClosing && !gives_letter(expansion_end, word))
    return;
  add(word, {0, expansion_end}, false,
      features | only(F::kBracketed, after == kClosing) | only(F::kAnnounced, closing > next));
}

void SiteFinder::read_separator(size_t at) {
  const bool is_comma = text_[at] == ',';
  if (!may_divide_pair(text_, at)) return;
  size_t end = skip_back(text_, at, kBlank | kInvisible);
  end = skip_back(text_, end, kQuote);
  const Signs last = sign_before(text_, end);
  if (!(last & (kWord | kClosing | kDot))) return;
  const Signs kDividing = kBlank | kColon | kBar | kHyphen | kDash | kDot | kInvisible;
  size_t next = is_comma ? at + 1 : skip(text_, at, kDividing);
  const std::string_view separator = Range{at, next}.in(text_);
  if (!is_comma && separator.size() > 1 && sign_at(text_, next) == kQuote) next = skip(text_, next, kQuote | kBlank);
  if (!is_comma && text_[at] == ':' && (text_.substr(next, 2) == "**" || text_.substr(next, 2) == "__")) next += 2;
  const size_t line_end = next;
  next = skip(text_, next, kPadding);
  separator_end_ = next;
  if (next >= text_.size()) return;
  const bool has_sign = separator.find_first_not_of(" \t\r") != kNowhere;
  const bool next_line = count_breaks(text_, {line_end, next}) > 0;
  if (next_line && text_[next] == ':') next = skip(text_, next, kColon | kBlank);  // a definition list
  if (next >= text_.size() || !(sign_at(text_, next) & (kWord | kQuote | kOpening))) return;
  const F kind = is_comma ? F::kCommaList : has_sign ? F::kGlossary : next_line ? F::kHeading : F::kColumn;
  if (next_line && separator.find('|') != kNowhere) return;
  read_entry(end, next, only(kind));
  if (is_comma || !next_line) read_reversed(end, next, only(is_comma ? F::kApposition : F::kReversed));
}

Span<Site> SiteFinder::at_sign(size_t at) {
  count_ = 0;
  size_t after = at;
  const Signs sign = next_sign(text_, after);
  if (sign == kOpening) {
    read_bracket(at, after);
  } else if (at >= separator_end_ && (after == at + 1 || (sign & (kHyphen | kDash | kColon)))) {
    // An en dash between letters is a hyphen.
    if (sign != kHyphen || ((sign_before(text_, at) | sign_at(text_, after)) & kWhite)) read_separator(at);
  }
  return found();
}

// "X는 Y의 약자", where the short form is the topic of the sentence, or stands before the bracket.
void SiteFinder::read_subject(size_t expansion_end) {
  size_t at = expansion_end;
  for (size_t words = 0; words < 12 && at > 0; ++words) {
    const size_t begin = skip_back(text_, at, ~kWhite), end = skip_back(text_, begin, kBlank | kComma);
    if (end == begin) return;
    const size_t topic = cues_.before(text_, end, Cue::kTopic);
    FeatureSet features = only(F::kStandsFor);
    if (topic < end) add(word_before(end_before(topic, features)), {begin, expansion_end}, false, features);
    at = end;
  }
}

Span<Site> SiteFinder::at_cue(size_t at) {
  count_ = 0;
  if (at < cue_end_ || !cues_.may_start(text_, at, kAnnouncing)) return found();
  if (cues_.after(text_, at, Cue::kExpansionPrecedes) > at) read_subject(skip_back(text_, at, kQuote));
  for (const Cue kind : {Cue::kExpansionFollows, Cue::kAcronymFollows, Cue::kAlias}) {
    if (cues_.after(text_, at, kind) == at) continue;
    FeatureSet features = 0, ignored = 0;
    cue_end_ = skip_cues(at, ignored);
    const size_t next = skip(text_, cue_end_, kQuote);
    size_t end = skip_fillers_back(at);
    const bool may_have_particle = sign_before(text_, end) == kWord && sign_at(text_, end) != kComma;
    if (may_have_particle) end = cues_.before(text_, end, Cue::kTopic);
    end = end_before(skip_back(text_, end, kHyphen), features);
    if (end == 0 || next >= text_.size()) break;
    const Range before = word_before(end), after = word_after(next);
    if (kind == Cue::kExpansionFollows || stands_out(before)) {
      add(before, {next, text_.size()}, true,
          features | only(kind == Cue::kExpansionFollows ? F::kStandsFor : F::kAliased));
    }
    if (kind == Cue::kAcronymFollows || (kind == Cue::kAlias && stands_out(after))) {
      features |= only(F::kBareCue, skip_back(text_, cue_end_, kWhite) == cues_.after(text_, at, kind) &&
                                        next == cue_end_ && skip_back(text_, at, kWhite) == end);
      features |= only(kind == Cue::kAlias ? F::kAliased : F::kNamed) | only(F::kQuoted, next > cue_end_);
      add_with_particles(after, {0, end}, false, features);
    }
    break;
  }
  return found();
}

}  // namespace acrofast::definitions
