// The sites of a colon, a dash, a comma or a column: glossaries, tables and appositions.
#include "definitions/runs.h"
#include "definitions/sites.h"

namespace acrofast::definitions {
namespace {

using F = Feature;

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

}  // namespace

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

}  // namespace acrofast::definitions
