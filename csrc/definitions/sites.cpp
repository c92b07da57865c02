#include "definitions/sites.h"

#include "text/spelling.h"

namespace acrofast::definitions {
namespace {

using F = Feature;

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
  size_t capitals = 0;
  for (size_t at = word.begin; at < word.end;) {
    const char32_t c = next_char(text_, at);
    capitals += is_upper(c);
    if (sign_of(c) == kQuote && spotting_at(word.begin) == Spotting::kMark) return true;
  }
  return capitals > 1;
}

void SiteFinder::add(Range acronym, Range limits, bool follows, FeatureSet features) {
  if (acronym.empty() || limits.empty() || count_ == sites_.size()) return;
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
    // A word in capitals is the acronym itself: (OR), (AKA).
    if (at + 1 >= text_.size() || is_capital(text_[at + 1]) || static_cast<uint8_t>(text_[at]) < 'A') break;
    size_t end = at;
    for (const Cue kind : {Cue::kAcronymFollows, Cue::kExpansionFollows, Cue::kAlias, Cue::kFiller}) {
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
    features |= only(F::kAfterAside, text_[inner] != '[');
    end = skip_back(text_, inner, kPadding);
  }
  end = skip_back(text_, end, kQuote);
  if (end > 2 && text_[end - 1] == '.' && text_[end - 3] == '.') return end;  // U.S.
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
  if (label_end > whole.begin && (label_end < whole.end || !stands_out(whole))) return;
  if (features & only(F::kAnnounced)) {
    add_with_particles(whole, limits, false, features);
  } else if (stands_out(whole) || !starts_year(text_, skip(text_, item.end, kComma | kWhite))) {
    add(whole, limits, false, features);
  }
  const Range first{whole.begin, skip(text_, whole.begin, kInWord)};
  if (first.end < whole.end && (sign_at(text_, first.end) & (kWhite | kColon | kBar)) && stands_out(first)) {
    const bool before_number =
        is_digit(char_at(text_, skip(text_, first.end, kWhite | kColon | kBar | kSymbol | kBullet | kHyphen)));
    add(first, limits, false, features | only(F::kFirstWordOnly) | only(F::kBeforeNumber, before_number));
  }
}

void SiteFinder::read_bracket(size_t opening, size_t inside) {
  if (sign_at(text_, inside) == kClosing || (opening > 0 && text_[opening - 1] == ']' && text_[opening] == '(')) return;
  FeatureSet features = 0;
  const size_t end = end_before(opening, features);
  const size_t closing = end ? closing_bracket(text_, inside) : kNowhere;
  if (closing == kNowhere) return;
  // Code leaves no space before a bracket, and nor do scripts without case.
  const bool is_attached =
      end == opening && static_cast<uint8_t>(text_[opening]) < 128 && char_before(text_, end) < 0x250;
  if (is_attached && is_lower(char_at(text_, closing + 1))) return;
  features |= only(F::kAttached, is_attached) | only(F::kInSquare, text_[opening] == '[');

  FeatureSet before = features | only(F::kBeforeBracket);
  const Range word = word_before(end);
  const bool is_outstanding = stands_out(word);
  if (!word.empty() && (is_outstanding || (!is_attached && word.size() * 2 < closing - inside))) {
    add(word,
        {skip(text_, skip_cues(inside, before), kQuote | kBar | kWhite | (text_[inside] == '[' ? kOpening : 0)),
         closing},
        true, before);
  }

  features |= only(F::kInRound, text_[opening] != '[');
  size_t begin = inside;
  for (size_t item = 0; item < kMaxItems && begin < closing; ++item) {
    FeatureSet own = features | only(F::kLaterItem, item > 0);
    begin = skip_cues(begin, own);
    size_t at = begin, item_end = closing;
    for (size_t depth = 0; at < closing;) {
      const size_t here = at;
      const Signs sign = next_sign(text_, at);
      depth += sign == kOpening, depth -= sign == kClosing;
      const bool divides = sign == kSemicolon ||
                           (sign == kComma &&
                            (text_[here] != ',' || sign_at(text_, at) != kWord || !is_digit(char_before(text_, here))));
      if (divides && depth == 0) {
        item_end = here;
        break;
      }
    }
    const Range range{begin, item_end};
    const bool needs_to_stand_out = (is_attached || item > 0) && !(own & only(F::kAnnounced));
    if (!range.empty() && (!needs_to_stand_out || stands_out(range)))
      read_item(range, end, own | only(F::kMoreItems, item_end < closing));
    begin = std::max(at, begin + 1);
  }
}

// "BMI: body mass index", where the short form ends at `end`.
void SiteFinder::read_entry(size_t end, size_t expansion_begin, FeatureSet features) {
  if (text_[end - 1] == ']') --end;
  const Range word = word_before(end);
  if (word.empty()) return;
  const size_t lead = skip_back(text_, word.begin, kBlank | kQuote | kInvisible | kOpening);
  const Signs before = sign_before(text_, lead);
  const bool after_bullet = (before & (kHyphen | kBullet | kJoiner | kDash)) ||
                            (lead > 0 && text_[lead - 1] == 'o' && (sign_before(text_, lead - 1) & kWhite));
  const bool starts_item = after_bullet || (before & (kBreak | kSemicolon | kColon | kBar | kDot | kClosing)) ||
                           (before == kComma && !(features & only(F::kCommaList))) || word.begin - lead > 2 ||
                           (word.begin > 0 && text_[word.begin - 1] == '(');
  if (!starts_item && (features & (only(F::kHeading) | only(F::kColumn)))) return;
  const Spotting spotting = spotting_at(word.begin);
  if (spotting == Spotting::kNone ? !starts_item || !(features & only(F::kGlossary)) : !stands_out(word)) {
    const bool is_brief = spotting == Spotting::kCapitals && word.size() <= 4 && word.size() > 1;
    if (!is_brief || !starts_item || (features & only(F::kHeading))) return;
  }
  FeatureSet ignored = 0;
  const size_t begin =
      skip(text_, expansion_begin, kQuote | kInvisible | (text_[expansion_begin] == '[' ? kOpening : 0));
  const size_t after_cues = skip(text_, skip_cues(begin, ignored), kQuote);
  const char32_t initial = languages_.fold(char_at(text_, word.begin));
  for (const size_t start : {begin, after_cues}) {
    const char32_t first = languages_.fold(char_at(text_, start));
    if (first == initial || initial == 'x' || is_digit(initial) || is_digit(first) || spotting != Spotting::kCapitals) {
      return add(word, {start, text_.size()}, true, features | only(F::kMidLine, !starts_item));
    }
  }
}

// "body mass index: BMI" and "body mass index, or BMI,", where the short form starts at `begin`.
void SiteFinder::read_reversed(size_t expansion_end, size_t begin, FeatureSet features) {
  if (sign_before(text_, expansion_end) != kWord) return;
  if (features & only(F::kApposition)) {
    const size_t next = skip(text_, skip(text_, begin, kWord), kWhite | kQuote);
    if (next - begin < 8 && !is_capital(text_[begin]) && is_capital(static_cast<char>(char_at(text_, next)))) {
      const size_t after_cues = skip_cues(begin, features);
      features |= only(F::kAfterOr, after_cues > begin);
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
  if (!ends_item || (next < text_.size() && text_[next] == '=')) return;
  add(word, {0, expansion_end}, false,
      features | only(F::kBracketed, after == kClosing) | only(F::kAnnounced, closing > next));
}

void SiteFinder::read_separator(size_t at) {
  const bool is_comma = text_[at] == ',';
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
  if (at < cue_end_) return found();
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
      features |= only(kind == Cue::kAlias ? F::kAliased : F::kNamed) | only(F::kQuoted, next > cue_end_);
      add_with_particles(after, {0, end}, false, features);
    }
    break;
  }
  return found();
}

}  // namespace acrofast::definitions
