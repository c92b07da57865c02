// Bit tricks, and the one place that knows how each compiler spells them.
#pragma once

#include <cstdint>
#include <cstring>

#ifdef _MSC_VER
#include <intrin.h>
#endif

namespace acrofast {

template <typename T>
inline T load(const void* from) {
  T value;
  std::memcpy(&value, from, sizeof value);
  return value;
}

#ifdef _MSC_VER
inline int lowest_bit(uint64_t bits) {
  unsigned long index;
  _BitScanForward64(&index, bits);
  return static_cast<int>(index);
}
inline int highest_bit(uint64_t bits) {
  unsigned long index;
  _BitScanReverse64(&index, bits);
  return static_cast<int>(index);
}
inline void prefetch(const void*) {}
inline uint64_t folded_product(uint64_t a, uint64_t b) { return (a * b) ^ __umulh(a, b); }
#else
// `bits` must not be zero.
inline int lowest_bit(uint64_t bits) { return __builtin_ctzll(bits); }
inline int highest_bit(uint64_t bits) { return 63 - __builtin_clzll(bits); }
inline void prefetch(const void* address) { __builtin_prefetch(address); }
inline uint64_t folded_product(uint64_t a, uint64_t b) {
  const __uint128_t product = static_cast<__uint128_t>(a) * b;
  return static_cast<uint64_t>(product) ^ static_cast<uint64_t>(product >> 64);
}
#endif

inline int count_bits(uint64_t bits) {
  bits -= (bits >> 1) & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + ((bits >> 2) & 0x3333333333333333);
  return static_cast<int>((((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101) >> 56);
}

}  // namespace acrofast
