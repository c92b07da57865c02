#include "text/tokenizer.h"

#include <array>
#include <stdexcept>

#include "base/interrupt.h"
#include "text/acronyms.h"
#include "text/numerals.h"
#include "text/spelling.h"

namespace acrofast {
namespace {

constexpr size_t kQuotationBytes = 160;  // how far a closing quote is looked for
constexpr size_t kAffixBytes = 48, kTokensAtOnce = 4096;

enum Sign : uint16_t {
  kBlankSign = 1 << 0,
  kBreakSign = 1 << 1,
  kHyphenSign = 1 << 2,
  kSlashSign = 1 << 3,
  kAmpersandSign = 1 << 4,
  kMiddleDotSign = 1 << 5,
  kCommaSign = 1 << 6,
  kOpenSign = 1 << 7,
  kCloseSign = 1 << 8,
  kQuoteSign = 1 << 9,
  kColonSign = 1 << 10,
  kTabSign = 1 << 11,
  kStopSign = 1 << 12,
  kSymbolSign = 1 << 13,
};

constexpr uint16_t listed_sign(char32_t c) {
  constexpr std::pair<std::u32string_view, uint16_t> kSigns[] = {
      {U"\n\f\v\u0085\u2028\u2029", kBreakSign},
      {U" \r", kBlankSign},
      {U"-\u05be\u2010\u2011\u2013", kHyphenSign},
      {U"/", kSlashSign},
      {U"&", kAmpersandSign},
      {U"\u00b7\u318d\u30fb\u2027\u2219\u2024\uff65", kMiddleDotSign},
      {U",\uff0c\u3001", kCommaSign},
      {U"([{<\uff08\uff3b\u300c\u300e\uff62\u3008\u300a\u3010\u00ab", kOpenSign},
      {U")]}>\uff09\uff3d\u300d\u300f\uff63\u3009\u300b\u3011\u00bb", kCloseSign},
      {U"\"'`*\u2018\u2019\u201c\u201d\u201e\u05f3\u05f4", kQuoteSign},
      {U":=\u2014\uff1a", kColonSign},
      {U"\t", kTabSign},
      {U".!?;\u3002\u05c3", kStopSign},
  };
  for (const auto& entry : kSigns) {
    if (entry.first.find(c) != std::u32string_view::npos) return entry.second;
  }
  return kSymbolSign;
}

constexpr std::array<uint16_t, 128> kAsciiSigns = [] {
  std::array<uint16_t, 128> signs{};
  for (char32_t c = 0; c < 128; ++c) signs[c] = listed_sign(c);
  return signs;
}();

uint16_t sign_of(char32_t c) {
  if (c < 128) return kAsciiSigns[c];
  const uint16_t sign = listed_sign(c);
  if (sign != kSymbolSign) return sign;
  return is_space(c) ? kBlankSign : char_class(c) == CharClass::kFormat ? 0 : kSymbolSign;
}

// Bytes after which a run of ASCII letters may go on as the same token.
constexpr std::array<bool, 256> kMayContinue = [] {
  std::array<bool, 256> table{};
  for (size_t byte = 128; byte < 256; ++byte) table[byte] = true;
  for (const char byte : {'_', '\'', '&', '"'}) table[static_cast<uint8_t>(byte)] = true;
  return table;
}();

bool is_apostrophe(char32_t c) { return c == '\'' || c == U'\u2019'; }

// Editors leave direction marks on either side of a quote, even inside a word.
size_t skip_invisible(std::string_view text, size_t at) {
  for (size_t after = at; at < text.size() && char_class(next_char(text, after)) == CharClass::kFormat;) at = after;
  return at;
}

char32_t visible_at(std::string_view text, size_t at) { return char_at(text, skip_invisible(text, at)); }

// Like previous_char(), but 0 at the start.
char32_t previous_visible(std::string_view text, size_t& at) {
  while (at > 0) {
    if (const char32_t c = previous_char(text, at); char_class(c) != CharClass::kFormat) return c;
  }
  return 0;
}

// Looks no further than an affix can reach.
size_t end_of_letters(std::string_view text, size_t from) {
  size_t end = from;
  for (size_t at = from; at < text.size() && at - from <= kAffixBytes; end = at) {
    if (char_class(next_char(text, at)) < CharClass::kFormat) break;
  }
  return end;
}

struct Mark {
  enum Kind { kNoMark, kClipping, kAcronym } kind;
  size_t end;
};

// Two clipping marks are an acronym mark.
Mark mark_at(const Language& language, std::string_view text, size_t at) {
  const auto read = [&](size_t& from) { return from < text.size() ? next_char(text, from) : 0; };
  size_t after = at;
  const char32_t c = read(after);
  if (language.is_acronym_mark(c)) return {Mark::kAcronym, after};
  if (!language.is_clipping_mark(c)) return {Mark::kNoMark, at};
  size_t second = skip_invisible(text, after);
  return language.is_clipping_mark(read(second)) ? Mark{Mark::kAcronym, second} : Mark{Mark::kClipping, after};
}

bool follows_single_quote(const Language& language, std::string_view text, size_t at) {
  const char32_t quote = previous_visible(text, at);
  return (quote == U'\u2018' || language.is_clipping_mark(quote)) &&
         !language.is_clipping_mark(previous_visible(text, at));
}

// Whether the clipping mark from `at` to `after` sets off a numeral's thousands, as in ה'תשפ"ד, and opens no quotation.
bool sets_off_thousands(const Languages& languages, const Language& language, std::string_view text, size_t at,
                        size_t after) {
  const Mark next = mark_at(language, text, end_of_letters(text, after));
  const size_t end = next.kind == Mark::kAcronym ? end_of_letters(text, next.end) : next.end;
  if (next.kind == Mark::kNoMark || mark_at(language, text, end).kind == Mark::kClipping) return false;
  while (at > 0 && !is_letter(previous_char(text, at))) continue;
  return numeral_value(language, acronym_key(languages, text.substr(at, end - at))) != 0;
}

bool has_acronym_mark(const Language& language, std::string_view word) {
  for (size_t at = 0; at < word.size(); next_char(word, at)) {
    if (mark_at(language, word, at).kind == Mark::kAcronym) return true;
  }
  return false;
}

}  // namespace

const std::vector<Token>& Tokenizer::split(std::string_view text) {
  start(text);
  tokens_.clear();
  for (read_until(kTokensAtOnce); position_ < text.size(); read_until(tokens_.size() + kTokensAtOnce)) poll_interrupt();
  return tokens_;
}

void Tokenizer::start(std::string_view text) {
  check_text_size(text);
  text_ = text;
  masks_.scan(text);
  position_ = single_quote_until_ = 0;
}

const std::vector<Token>& Tokenizer::more() {
  tokens_.clear();
  read_until(kTokensAtOnce);
  if (position_ < text_.size()) poll_interrupt();
  return tokens_;
}

void Tokenizer::read_until(size_t limit) {
  const size_t size = text_.size();
  const auto* bytes = reinterpret_cast<const uint8_t*>(text_.data());
  size_t at = position_;
  while (tokens_.size() < limit) {
    size_t begin = masks_.next_word_byte(at);
    if (begin < size && bytes[begin] >= 128) begin = skip_to_word(begin);
    if (begin >= size) {
      at = size;
      break;
    }
    size_t end = masks_.next_other_byte(begin);
    if (end < size && (kMayContinue[bytes[end]] | ((end == begin + 1) & (bytes[end] == '.'))))
      end = word_end(begin, end);
    Token& token = tokens_.emplace_back();
    token.begin = static_cast<uint32_t>(begin);
    token.end = static_cast<uint32_t>(end);
    token.gap = at == 0                                    ? Gap::kParagraph
                : ((begin == at + 1) & (bytes[at] == ' ')) ? Gap::kSpace
                                                           : classify_gap(at, begin);
    at = end;
  }
  position_ = at;
}

size_t Tokenizer::skip_to_word(size_t at) const {
  while (at < text_.size()) {
    size_t after = at;
    if (is_alphanumeric(next_char(text_, after))) break;
    at = masks_.next_word_byte(after);
  }
  return at;
}

Gap Tokenizer::classify_gap(size_t from, size_t to) const {
  if (from == to) return Gap::kNothing;
  unsigned signs = 0, breaks = 0, visible = 0;
  for (size_t at = masks_.next_non_blank(from); at < to; at = masks_.next_non_blank(at)) {
    const uint16_t sign = sign_of(next_char(text_, at));
    signs |= sign;
    breaks += sign == kBreakSign;
    visible += sign > kBreakSign;
  }
  if (breaks > 1) return Gap::kParagraph;
  if (signs <= (kBlankSign | kBreakSign)) {
    return breaks ? Gap::kLine : to - from >= 3 && text_.compare(from, 3, "   ") == 0 ? Gap::kColumn : Gap::kSpace;
  }
  const bool space_first = is_space(char_at(text_, from)), space_last = is_space(char_before(text_, to));
  if (signs & kStopSign) return space_last || (signs & kBreakSign) ? Gap::kSentence : Gap::kSymbol;
  if (signs & kSymbolSign) return Gap::kSymbol;
  if (signs & kOpenSign) return Gap::kOpen;
  if (signs & kCloseSign) return Gap::kClose;
  if (signs & kQuoteSign) return space_last && !space_first ? Gap::kClose : Gap::kOpen;
  if (signs & kColonSign) return Gap::kColon;
  if (signs & kTabSign) return breaks && visible == 1 ? Gap::kLine : Gap::kColumn;
  if (signs & kHyphenSign) return space_first || visible > 1 ? Gap::kColon : Gap::kHyphen;
  if (visible > 1) return Gap::kSymbol;
  if (signs & kCommaSign) return Gap::kComma;
  if (signs & kSlashSign) return Gap::kSlash;
  return signs & kAmpersandSign ? Gap::kAmpersand : Gap::kMiddleDot;
}

// The end of the word that starts at `begin` and is known to reach `at`.
size_t Tokenizer::word_end(size_t begin, size_t at) {
  if (const size_t end = dotted_end(begin)) return end;
  uint8_t script = languages_.index_of(text_.substr(begin, at - begin));
  if (at == begin) {
    const Language* language = languages_.at(languages_.index_of(char_at(text_, begin)));
    if (language && language->spotting == Spotting::kMark && follows_single_quote(*language, text_, begin))
      single_quote_until_ = begin + kQuotationBytes;
  }
  while (at < text_.size()) {
    size_t after = at;
    const char32_t c = next_char(text_, after);
    const CharClass kind = char_class(c);
    if (kind >= CharClass::kUpper) {
      const uint8_t owner = languages_.index_of(c);
      if (owner != script && owner != Languages::kNoLanguage) {
        if (script != Languages::kNoLanguage) break;
        script = owner;
      }
    } else if (kind == CharClass::kSpace) {
      break;
    } else if (kind < CharClass::kMark) {
      const Language* language = languages_.at(script);
      if (language && language->spotting == Spotting::kMark && c != '_') {
        const size_t sign = skip_invisible(text_, at);
        bool word_goes_on = char_class(char_at(text_, sign)) >= CharClass::kMark;
        after = word_goes_on ? sign : marked_end(*language, begin, sign, word_goes_on);
        if (!word_goes_on) return after == sign ? at : after;
      } else if (!joins_letters(begin, at, c, after)) {
        break;
      }
    }
    at = after;
  }
  return at;
}

// The end of single letters with dots between them (U.S., b.i.d.), or 0.
size_t Tokenizer::dotted_end(size_t begin) const {
  size_t end = 0, letters = 0;
  for (size_t at = begin; at < text_.size();) {
    if (!is_letter(next_char(text_, at))) break;
    const char32_t following = char_at(text_, at);
    if (char_class(following) >= CharClass::kMark) break;
    ++letters;
    end = at += following == '.';
    if (following != '.') break;
  }
  return letters >= 2 ? end : 0;
}

// Whether the sign `c`, from `at` to `after`, is inside a word.
bool Tokenizer::joins_letters(size_t begin, size_t at, char32_t c, size_t after) const {
  const char32_t following = char_at(text_, after);
  if (c == '_') return is_alphanumeric(following);
  if (c == '&') return at - begin <= 4 && is_upper(char_before(text_, at)) && is_upper(following);
  if (is_apostrophe(c)) return is_upper(following) || is_lower(following);
  return char_class(c) == CharClass::kFormat && char_class(following) >= CharClass::kMark;
}

// Reads the sign at `at` in a word of a language that marks its acronyms. Returns `at` if the sign is not the word's.
size_t Tokenizer::marked_end(const Language& language, size_t begin, size_t at, bool& word_goes_on) {
  const auto [kind, after] = mark_at(language, text_, at);
  if (kind == Mark::kNoMark) return at;
  const bool letter_follows = languages_.at(languages_.index_of(visible_at(text_, after))) == &language;
  if (kind == Mark::kAcronym) {
    word_goes_on = letter_follows && !opens_quotation(language, begin, at, after);
    return word_goes_on ? after : at;
  }
  const std::string_view head = text_.substr(begin, at - begin);
  if (letter_follows) {
    word_goes_on = head.size() > kAffixBytes || !language.prefixes.contains(folded(languages_, head)) ||
                   sets_off_thousands(languages_, language, text_, at, after);
    return word_goes_on ? after : at;
  }
  // One letter with the mark is a numeral or a title even inside a quotation.
  const bool is_clipped_word = at < single_quote_until_
                                   ? count_alphanumerics(head) == 1 && !follows_single_quote(language, text_, begin)
                                   : !has_acronym_mark(language, head);
  if (is_clipped_word) return after;
  single_quote_until_ = 0;
  return at;
}

// Whether a mark between letters is a quotation mark after a prefix, as in ב"הארץ".
bool Tokenizer::opens_quotation(const Language& language, size_t begin, size_t mark, size_t after) const {
  if (mark - begin > kAffixBytes) return false;
  const size_t end = end_of_letters(text_, after);
  const std::string tail = folded(languages_, text_.substr(after, end - after));
  size_t first_letter = 0;
  if (!tail.empty()) next_char(tail, first_letter);
  const Mark again = mark_at(language, text_, end);
  if (first_letter == tail.size() && again.kind != Mark::kAcronym) return false;
  if (!language.prefixes.contains(folded(languages_, text_.substr(begin, mark - begin)))) return false;
  if (first_letter == tail.size()) return is_letter(visible_at(text_, again.end));
  if (!language.suffixes.contains(std::string_view(tail).substr(first_letter))) return true;
  // It reads as an acronym with a suffix (מ"כים) unless a closing quote comes soon.
  for (size_t at = end; at < text_.size() && at < end + kQuotationBytes;) {
    const Mark quote = mark_at(language, text_, at);
    if (quote.kind != Mark::kAcronym) {
      next_char(text_, at);
      continue;
    }
    if (!is_letter(visible_at(text_, quote.end))) return true;
    if (char_class(previous_visible(text_, at)) < CharClass::kMark) break;
    at = quote.end;
  }
  return false;
}

}  // namespace acrofast
