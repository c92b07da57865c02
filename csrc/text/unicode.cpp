#include "text/unicode.h"

#include <algorithm>
#include <iterator>

namespace acrofast {

struct CaseRow {
  char32_t from, to;
};
struct CompositionRow {
  char32_t from, mark, to;
};
struct ReplacementRow {
  char32_t from, to[3];
};

#include "unicode_tables.inc"

namespace {

template <typename Row, size_t size>
const Row* first_row(const Row (&rows)[size], char32_t c) {
  const Row* row = std::lower_bound(rows, rows + size, c, [](const Row& a, char32_t b) { return a.from < b; });
  return row != rows + size && row->from == c ? row : nullptr;
}

constexpr char32_t kFirstSyllable = 0xAC00, kFirstInitial = 0x1100, kFirstVowel = 0x1161, kFirstFinal = 0x11A8;
constexpr char32_t kInitials = 19, kVowels = 21, kFinals = 28;

// The single character for `base` followed by `c`, or 0.
char32_t composition(char32_t base, char32_t c) {
  if (base - kFirstInitial < kInitials && c - kFirstVowel < kVowels) {
    return kFirstSyllable + ((base - kFirstInitial) * kVowels + (c - kFirstVowel)) * kFinals;
  }
  if (c - kFirstFinal < kFinals - 1 && base - kFirstSyllable < kInitials * kVowels * kFinals) {
    return (base - kFirstSyllable) % kFinals == 0 ? base + (c - kFirstFinal) + 1 : 0;
  }
  if (char_class(c) != CharClass::kMark) return 0;
  const CompositionRow* row = first_row(kCompositions, base);
  for (; row && row != std::end(kCompositions) && row->from == base; ++row) {
    if (row->mark == c) return row->to;
  }
  return 0;
}

}  // namespace

char32_t table_lower(char32_t c) {
  const CaseRow* row = first_row(kToLower, c);
  return row ? row->to : c;
}

char32_t table_upper(char32_t c) {
  const CaseRow* row = first_row(kToUpper, c);
  return row ? row->to : c;
}

void append_char(std::string& text, char32_t c) {
  if (c < 0x80) return text.push_back(static_cast<char>(c));
  const int trailing = c < 0x800 ? 1 : c < 0x10000 ? 2 : 3;
  text.push_back(static_cast<char>((0xFF80 >> trailing) | c >> (6 * trailing)));
  for (int shift = 6 * (trailing - 1); shift >= 0; shift -= 6)
    text.push_back(static_cast<char>(0x80 | (c >> shift & 63)));
}

std::u32string decode(std::string_view text) {
  std::u32string chars;
  chars.reserve(text.size());
  for (size_t at = 0; at < text.size();) chars.push_back(next_char(text, at));
  return chars;
}

std::string encode(std::u32string_view text) {
  std::string bytes;
  for (const char32_t c : text) append_char(bytes, c);
  return bytes;
}

size_t count_chars(std::string_view text) {
  size_t count = 0;
  for (const char byte : text) count += (byte & 0xC0) != 0x80;
  return count;
}

bool is_ascii(std::string_view text) {
  char bits = 0;
  for (const char byte : text) bits |= byte;
  return (bits & 0x80) == 0;
}

void append_composed(std::u32string& text, char32_t c) {
  if (c < 0x300) return text.push_back(c);
  const bool may_be_replaced = c < 0x375 || (c >= 0x37E && c < 0x388) || (c >= 0x958 && c < 0x2B00) || c >= 0xF900;
  if (const ReplacementRow* row = may_be_replaced ? first_row(kReplacements, c) : nullptr) {
    for (const char32_t part : row->to) {
      if (part) text.push_back(part);
    }
  } else if (const char32_t merged = text.empty() ? 0 : composition(text.back(), c)) {
    text.back() = merged;
  } else {
    text.push_back(c);
  }
}

}  // namespace acrofast
