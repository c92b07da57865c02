// Hashes that are the same in every process. Weights are keyed by them, so a change here means training again.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/bits.h"

namespace acrofast {

inline uint64_t mix(uint64_t a, uint64_t b = 0) {
  return folded_product(folded_product(a ^ 0x9e3779b97f4a7c15, 0xd6e8feb86659fd93) ^ b, 0xc2b2ae3d27d4eb4f);
}

inline uint64_t hash_text(std::string_view text, uint64_t seed = 0) {
  const char* at = text.data();
  const size_t size = text.size();
  uint64_t state = seed + size * 0x9fb21c651e98df25;
  if (size >= 8) {
    for (const char* last = at + size - 8; at < last; at += 8) {
      state = folded_product(state ^ load<uint64_t>(at), 0xd6e8feb86659fd93) + 0x9e3779b97f4a7c15;
    }
    return mix(state, load<uint64_t>(text.data() + size - 8));
  }
  if (size >= 4) return mix(state, load<uint32_t>(at) | uint64_t{load<uint32_t>(at + size - 4)} << 32);
  if (size == 0) return mix(state);
  return mix(state, load<uint8_t>(at) | load<uint8_t>(at + size / 2) << 8 | load<uint8_t>(at + size - 1) << 16);
}

}  // namespace acrofast
