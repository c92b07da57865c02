// The ends of runs of ASCII, found eight bytes at a time: a loop over bytes mispredicts a branch at every word.
#pragma once

#include <algorithm>
#include <string_view>

#include "base/bits.h"

namespace acrofast::definitions {

// The bytes from `kFirst` to `kLast`, once the bits of `kFold` are set.
template <uint8_t kFirst, uint8_t kLast, uint8_t kFold = 0>
struct Run {
  static bool has(char byte) { return static_cast<uint8_t>((byte | kFold) - kFirst) <= kLast - kFirst; }

  // The end of the run that starts at `at`, but no further than `limit`.
  static size_t end(std::string_view text, size_t at, size_t limit) {
    for (; at < limit && at + 8 <= text.size(); at += 8) {
      if (const uint64_t others = outside(text.data() + at)) return std::min(limit, at + lowest_bit(others) / 8);
    }
    while (at < limit && has(text[at])) ++at;
    return std::min(at, limit);
  }

  // The start of the run that ends at `at`, but no further back than `limit`.
  static size_t begin(std::string_view text, size_t at, size_t limit) {
    for (; at > limit && at >= 8; at -= 8) {
      if (const uint64_t others = outside(text.data() + at - 8))
        return std::max(limit, at - 7 + highest_bit(others) / 8);
    }
    while (at > limit && has(text[at - 1])) --at;
    return std::max(at, limit);
  }

 private:
  static constexpr uint64_t kOnes = 0x0101010101010101, kTops = kOnes * 0x80;

  // The top bit of each byte that is not in the run.
  static uint64_t outside(const char* from) {
    const auto bytes = load<uint64_t>(from), low = (bytes | kOnes * kFold) & ~kTops;
    return (~(low + kOnes * (0x80 - kFirst)) | (low + kOnes * (0x7F - kLast)) | bytes) & kTops;
  }
};

using LetterRun = Run<'a', 'z', 32>;
using LowerRun = Run<'a', 'z'>;
using WhiteRun = Run<0, ' '>;

}  // namespace acrofast::definitions
