// Finds the few places in a text where a definition could be, 64 bytes at a time.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace acrofast::definitions {

// One bit a byte.
struct Triggers {
  uint64_t signs;  // brackets and separators
  uint64_t cues;   // may be the start of a cue
};

class TriggerScanner {
 public:
  static constexpr size_t kBlock = 64;

  explicit TriggerScanner(std::vector<std::string> cues);

  // The triggers of `count` blocks, from block `first` of the text. Bits past its end are clear.
  void scan(std::string_view text, size_t first, size_t count, Triggers* out) const;

  // Cues are spread over eight buckets. A position passes if, for one bucket, both halves of each of its next
  // bytes occur there in a cue (the filter of Wang et al., "Hyperscan").
  static constexpr size_t kCueBytes = 7;
  struct Filter {
    uint8_t low[kCueBytes][16], high[kCueBytes][16];
    uint64_t whole[256];  // byte i holds the buckets that allow this value at offset i
  };

 private:
  Filter filter_{};
};

}  // namespace acrofast::definitions
