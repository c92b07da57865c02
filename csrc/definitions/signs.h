// Punctuation as the definition reader sees it, and small moves over a text. Every move is bounded.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "text/unicode.h"

namespace acrofast::definitions {

// Byte offsets, half-open.
struct Range {
  size_t begin, end;

  bool empty() const { return begin >= end; }
  size_t size() const { return end - begin; }
  bool operator==(const Range& other) const { return begin == other.begin && end == other.end; }
  std::string_view in(std::string_view text) const { return {text.data() + begin, size()}; }
};

using Signs = uint32_t;

enum : Signs {
  kWord = 1 << 0,  // a letter, a digit or a combining mark
  kBlank = 1 << 1,
  kBreak = 1 << 2,
  kOpening = 1 << 3,
  kClosing = 1 << 4,
  kQuote = 1 << 5,  // or a mark of emphasis
  kHyphen = 1 << 6,
  kSlash = 1 << 7,
  kComma = 1 << 8,
  kDot = 1 << 9,
  kColon = 1 << 10,
  kSemicolon = 1 << 11,
  kJoiner = 1 << 12,  // may stand in a name: & + and the middle dot
  kDash = 1 << 13,
  kBar = 1 << 14,  // divides columns, or sides of an equation
  kInvisible = 1 << 15,
  kBullet = 1 << 16,
  kSymbol = 1 << 17,
  kWide = 1 << 18,  // of a gap: a tab or several blanks
  kWhite = kBlank | kBreak,
};

constexpr Signs listed_sign(char32_t c) {
  switch (c) {
      // clang-format off
    case ' ': case '\t': case '\r': return kBlank;
    case '\n': case '\f': case '\v': case 0x85: case 0x2028: case 0x2029: return kBreak;
    case '(': case '[': case U'（': case U'［': case U'【': case U'〔': return kOpening;
    case ')': case ']': case U'）': case U'］': case U'】': case U'〕': return kClosing;
    case '"': case '\'': case '`': case '*': case '_': case U'‘': case U'’': case U'“': case U'”': case U'„':
    case U'«': case U'»': case U'「': case U'」': case U'『': case U'』': case U'｢': case U'｣': case U'〈': case U'〉':
    case U'《': case U'》': case 0x5F3: case 0x5F4: case U'™': case U'®': return kQuote;
    case '-': case 0x5BE: case 0x2010: case 0x2011: case 0x2013: case 0x2212: case 0xAD: return kHyphen;
    case '/': return kSlash;
    case ',': case U'，': case U'、': return kComma;
    case '.': return kDot;
    case ':': case U'：': return kColon;
    case ';': case U'；': return kSemicolon;
    case '&': case '+': case U'±': case U'′': case 0xB7: case 0x318D: case 0x30FB: case 0x2027: case 0x2219:
    case 0x2024: case 0xFF65: case 0x22C5: return kJoiner;
    case 0x2014: case 0x2015: return kDash;
    case '|': case '=': return kBar;
    case '#': case '>': case U'•': case U'○': case U'●': case U'□': case U'■': case U'※': case U'▶': return kBullet;
    default: return kSymbol;
      // clang-format on
  }
}

inline constexpr std::array<Signs, 128> kAsciiSigns = [] {
  std::array<Signs, 128> signs{};
  for (char32_t c = 0; c < 128; ++c) signs[c] = (c | 32) - 'a' < 26 || c - '0' < 10 ? kWord : listed_sign(c);
  return signs;
}();

Signs wide_sign(char32_t c);
inline Signs sign_of(char32_t c) { return c < 128 ? kAsciiSigns[c] : wide_sign(c); }

// A carriage return is a line break of its own only where no line feed follows it.
inline Signs ascii_sign(std::string_view text, size_t at) {
  const bool is_lone_return = text[at] == '\r' && (at + 1 == text.size() || text[at + 1] != '\n');
  return is_lone_return ? Signs{kBreak} : kAsciiSigns[static_cast<uint8_t>(text[at])];
}

// The sign of the character at `at`, which moves past it.
inline Signs next_sign(std::string_view text, size_t& at) {
  const auto byte = static_cast<uint8_t>(text[at]);
  return byte < 128 ? ascii_sign(text, at++) : wide_sign(next_char(text, at));
}

// The sign of the character that ends at `at`, which moves before it.
inline Signs previous_sign(std::string_view text, size_t& at) {
  const auto byte = static_cast<uint8_t>(text[at - 1]);
  return byte < 128 ? ascii_sign(text, --at) : wide_sign(previous_char(text, at));
}

// The edges of a text read as line breaks.
inline Signs sign_at(std::string_view text, size_t at) { return at < text.size() ? next_sign(text, at) : kBreak; }
inline Signs sign_before(std::string_view text, size_t at) { return at > 0 ? previous_sign(text, at) : kBreak; }

constexpr size_t kLongestRun = 120;  // bytes that one move passes over

// Past the characters that have one of `signs`.
inline size_t skip(std::string_view text, size_t at, Signs signs) {
  const size_t limit = std::min(text.size(), at + kLongestRun);
  for (size_t after = at; at < limit && (next_sign(text, after) & signs);) at = after;
  return at;
}

inline size_t skip_back(std::string_view text, size_t at, Signs signs) {
  const size_t limit = at - std::min(at, kLongestRun);
  for (size_t before = at; at > limit && (previous_sign(text, before) & signs);) at = before;
  return at;
}

inline Range trimmed(std::string_view text, Range range, Signs signs) {
  range.begin = std::min(range.end, skip(text, range.begin, signs));
  range.end = std::max(range.begin, skip_back(text, range.end, signs));
  return range;
}

inline size_t count_breaks(std::string_view text, Range range) {
  size_t breaks = 0;
  for (size_t at = range.begin; at < range.end; ++at)
    breaks += text[at] == '\n' || (text[at] == '\r' && ascii_sign(text, at) == kBreak);
  return breaks;
}

constexpr size_t kNowhere = std::string_view::npos;

// The offset of the bracket that closes the one ending at `inside`; kNowhere if it is far or deeply nested.
size_t closing_bracket(std::string_view text, size_t inside);
// The offset of the bracket that the one starting at `closing` closes.
size_t opening_bracket(std::string_view text, size_t closing);

// Whether `word` stands as a word of its own within a page or so of `place`, other than in `place` itself.
bool occurs_near(std::string_view text, Range place, std::string_view word, bool may_have_affixes = false);

}  // namespace acrofast::definitions
