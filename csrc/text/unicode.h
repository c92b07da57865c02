// Code points. Text in the engine is UTF-8 in which lone surrogates are allowed; offsets are bytes until the bindings.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace acrofast {

enum class CharClass : uint8_t { kOther, kSpace, kFormat, kMark, kDigit, kUpper, kLower, kLetter };

constexpr char32_t kReplacement = 0xFFFD;

extern const uint16_t kPageOf[];
extern const uint8_t kPages[];

inline CharClass char_class(char32_t c) { return static_cast<CharClass>(kPages[kPageOf[c >> 7] * 128 + (c & 127)]); }
inline bool is_letter(char32_t c) { return char_class(c) >= CharClass::kUpper; }
inline bool is_digit(char32_t c) { return char_class(c) == CharClass::kDigit; }
inline bool is_alphanumeric(char32_t c) { return char_class(c) >= CharClass::kDigit; }
inline bool is_upper(char32_t c) { return char_class(c) == CharClass::kUpper; }
inline bool is_lower(char32_t c) { return char_class(c) == CharClass::kLower; }
inline bool is_space(char32_t c) { return char_class(c) == CharClass::kSpace; }

char32_t table_lower(char32_t c);
char32_t table_upper(char32_t c);
inline char32_t to_lower(char32_t c) {
  return c < 128 ? (c - 'A' < 26 ? c + 32 : c) : is_upper(c) ? table_lower(c) : c;
}
inline char32_t to_upper(char32_t c) {
  return c < 128 ? (c - 'a' < 26 ? c - 32 : c) : is_lower(c) ? table_upper(c) : c;
}

// The code point at `at`, which moves past it. A malformed byte reads as U+FFFD.
inline char32_t next_char(std::string_view text, size_t& at) {
  const auto byte = [&](size_t offset) { return static_cast<char32_t>(static_cast<uint8_t>(text[at + offset])); };
  const char32_t lead = byte(0);
  const size_t left = text.size() - at;
  char32_t c = kReplacement;
  size_t size = 1;
  if (lead < 0x80) {
    c = lead;
  } else if (lead >= 0xC2 && lead < 0xE0 && left >= 2) {
    c = (lead & 0x1F) << 6 | (byte(1) & 0x3F), size = 2;
  } else if (lead >= 0xE0 && lead < 0xF0 && left >= 3) {
    c = (lead & 0x0F) << 12 | (byte(1) & 0x3F) << 6 | (byte(2) & 0x3F), size = 3;
  } else if (lead >= 0xF0 && left >= 4) {
    c = (lead & 0x07) << 18 | (byte(1) & 0x3F) << 12 | (byte(2) & 0x3F) << 6 | (byte(3) & 0x3F), size = 4;
    if (c > 0x10FFFF) c = kReplacement;
  }
  at += size;
  return c;
}

// The code point that starts at `at`, or 0 at the end.
inline char32_t char_at(std::string_view text, size_t at) { return at < text.size() ? next_char(text, at) : 0; }

// The code point that ends at `at`, which moves before it. `at` must not be 0.
inline char32_t previous_char(std::string_view text, size_t& at) {
  const size_t end = at--;
  while (at > 0 && end - at < 4 && (text[at] & 0xC0) == 0x80) --at;
  return char_at(text.substr(0, end), at);
}

inline char32_t char_before(std::string_view text, size_t at) { return at > 0 ? previous_char(text, at) : 0; }

void append_char(std::string& text, char32_t c);
std::u32string decode(std::string_view text);
std::string encode(std::u32string_view text);
size_t count_chars(std::string_view text);
bool is_ascii(std::string_view text);

// Appends `c` in composed form (NFC, for marks in canonical order): it may merge into the last character.
void append_composed(std::u32string& text, char32_t c);

// Turns byte offsets into code point offsets. Costs the distance from the previous call, in either direction.
class OffsetCounter {
 public:
  explicit OffsetCounter(std::string_view text) : text_(text) {}

  size_t operator()(size_t byte) {
    if (byte >= byte_) {
      chars_ += count_chars(text_.substr(byte_, byte - byte_));
    } else {
      chars_ -= count_chars(text_.substr(byte, byte_ - byte));
    }
    byte_ = byte;
    return chars_;
  }

 private:
  std::string_view text_;
  size_t byte_ = 0, chars_ = 0;
};

}  // namespace acrofast
