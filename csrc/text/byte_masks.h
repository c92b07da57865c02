#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "base/bits.h"

namespace acrofast {

// One bit a byte of a text, set by vector code, so that the tokeniser jumps over runs instead of looping.
class ByteMasks {
 public:
  void scan(std::string_view text);

  // Each returns the first such position at or after `at`, or the size of the text.
  size_t next_word_byte(size_t at) const { return next(word_or_high_, at); }  // ASCII alphanumeric, or not ASCII
  size_t next_other_byte(size_t at) const { return next(not_word_, at); }     // not ASCII alphanumeric
  size_t next_non_blank(size_t at) const { return next(not_blank_, at); }     // not U+0020

 private:
  static size_t next(const std::vector<uint64_t>& mask, size_t at) {
    // An unaligned load holds at least 57 useful bits; every mask has a stop bit at the end of the text.
    for (const auto* bytes = reinterpret_cast<const uint8_t*>(mask.data());; at += 56) {
      if (const uint64_t bits = load<uint64_t>(bytes + at / 8) >> (at % 8)) return at + lowest_bit(bits);
    }
  }

  std::vector<uint64_t> word_or_high_, not_word_, not_blank_;
};

}  // namespace acrofast
