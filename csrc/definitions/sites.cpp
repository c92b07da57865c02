// What every kind of site needs. Each kind is read in a file of its own: sites_in_brackets.cpp and the like.
#include "definitions/sites.h"

#include "text/spelling.h"

namespace acrofast::definitions {
namespace {

using F = Feature;

constexpr size_t kMaxCues = 8, kMaxWordBytes = 100, kLongestPrefix = 3;

// Before the running head and foot that a form feed lies between, if `at` ends such a head.
size_t before_page_break(std::string_view text, size_t at) {
  const auto previous_line = [&](size_t end) { return skip_back(text, skip_back(text, end, ~kBreak), kWhite); };
  const size_t foot_end = previous_line(at);
  return text.substr(foot_end, at - foot_end).find('\f') == kNowhere ? kNowhere : previous_line(foot_end);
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

}  // namespace acrofast::definitions
