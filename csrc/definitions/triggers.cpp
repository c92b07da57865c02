#include "definitions/triggers.h"

#include <algorithm>

#include "base/bits.h"
#include "base/simd.h"

#ifdef ACROFAST_X86
#include <immintrin.h>
#endif

namespace acrofast::definitions {
namespace {

constexpr size_t kBlock = TriggerScanner::kBlock, kCueBytes = TriggerScanner::kCueBytes;
constexpr size_t kMargin = 8;  // how far a block's tests look to either side
using Filter = TriggerScanner::Filter;

#ifdef __GNUC__
using Narrow = uint8_t __attribute__((vector_size(16)));  // SSE2 or NEON
using Wide = uint8_t __attribute__((vector_size(32)));

#else
using Narrow = uint8_t;
#endif

// Sets the lowest bit of a flag for each sign. `Lanes` is a byte or a vector of bytes.
template <typename Lanes>
ACROFAST_INLINE void flag_signs(const uint8_t* bytes, uint8_t* flags) {
  for (const uint8_t* end = bytes + kBlock; bytes < end; bytes += sizeof(Lanes), flags += sizeof(Lanes)) {
    Lanes back_5, back_3, back_2, last, byte, next, on_3, on_4, on_6;
    constexpr size_t kSize = sizeof(Lanes);
    std::memcpy(&back_5, bytes - 5, kSize), std::memcpy(&back_3, bytes - 3, kSize),
        std::memcpy(&back_2, bytes - 2, kSize);
    std::memcpy(&last, bytes - 1, kSize), std::memcpy(&byte, bytes, kSize), std::memcpy(&next, bytes + 1, kSize);
    std::memcpy(&on_3, bytes + 3, kSize), std::memcpy(&on_4, bytes + 4, kSize), std::memcpy(&on_6, bytes + 6, kSize);
    const auto after_capital = (Lanes(last - 'A') < 26) | (Lanes(back_2 - 'A') < 26);
    const auto before_capital = (Lanes(on_3 - 'A') < 26) | (Lanes(on_4 - 'A') < 26) | (Lanes(on_6 - 'A') < 26);
    const auto near_capital = after_capital | before_capital | (Lanes(back_3 - 'A') < 26);
    const auto near_quote = (back_3 == '"') | (on_4 == '"') | (on_6 == '"');
    const auto always = (byte == '(') | (byte == '[') | (byte == ':') | (byte == '\t');
    const auto bar = ((byte == '|') | (byte == '=')) & (last != byte) & ((last != ' ') | (back_2 != ' '));
    const auto comma = (byte == ',') & ((next < ' ') | ((next == ' ') & (near_capital | near_quote | (back_5 == ';'))));
    const auto dash = (byte == '-') & (last == ' ') & (back_2 > ' ');
    const auto column =
        (byte == ' ') & (next == ' ') & (((last >= '0') & (last != '|')) | (last == '*') | (last == '"'));
    const auto leader = (byte == '.') & (next == '.') & (last != '.');
    const auto line_end = ((byte == '\r') | (byte == '\n')) & after_capital & (last > ' ');
    const auto wide = ((Lanes(byte | 1) == 0xE3) & (next == 0x80)) | ((byte == 0xEF) & (next == 0xBC));
    const auto found = Lanes(always | bar | comma | dash | column | leader | line_end | wide);
    std::memcpy(flags, &found, kSize);
  }
}

void scan_portable(const Filter& filter, const uint8_t* bytes, size_t count, Triggers* out) {
  for (size_t block = 0; block < count; ++block, bytes += kBlock) {
    uint8_t flags[kBlock];
    flag_signs<Narrow>(bytes, flags);
    Triggers found{};
    for (size_t at = 0; at < kBlock; at += 8) {
      found.signs |= ((load<uint64_t>(flags + at) & 0x0101010101010101) * 0x0102040810204080 >> 56) << at;
    }
    uint64_t alive = 0;
    for (size_t at = 0; at < kBlock + kCueBytes - 1; ++at) {
      alive = (alive << 8 | 0xFF) & filter.whole[bytes[at]];
      if (alive >> (8 * (kCueBytes - 1))) found.cues |= uint64_t{1} << (at + 1 - kCueBytes);
    }
    out[block] = found;
  }
}

#ifdef ACROFAST_X86
ACROFAST_AVX2 __m256i look_up(const uint8_t* table, __m256i halves) {
  const __m256i both = _mm256_broadcastsi128_si256(_mm_loadu_si128(reinterpret_cast<const __m128i*>(table)));
  return _mm256_shuffle_epi8(both, _mm256_and_si256(halves, _mm256_set1_epi8(15)));
}

ACROFAST_AVX2 __m256i load_32(const uint8_t* from) {
  return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(from));
}

ACROFAST_AVX2 uint64_t top_bits(__m256i bytes) { return static_cast<uint32_t>(_mm256_movemask_epi8(bytes)); }

ACROFAST_AVX2 void scan_avx2(const Filter& filter, const uint8_t* bytes, size_t count, Triggers* out) {
  for (size_t block = 0; block < count; ++block, bytes += kBlock) {
    uint8_t flags[kBlock];
    flag_signs<Wide>(bytes, flags);
    Triggers found{};
    for (size_t half = 0; half < kBlock; half += 32) {
      __m256i alive = _mm256_set1_epi8(-1);
      for (size_t offset = 0; offset < kCueBytes; ++offset) {
        const __m256i values = load_32(bytes + half + offset);
        alive = _mm256_and_si256(alive, look_up(filter.low[offset], values));
        alive = _mm256_and_si256(alive, look_up(filter.high[offset], _mm256_srli_epi16(values, 4)));
      }
      const int dead = _mm256_movemask_epi8(_mm256_cmpeq_epi8(alive, _mm256_setzero_si256()));
      found.cues |= uint64_t{static_cast<uint32_t>(~dead)} << half;
      found.signs |= top_bits(load_32(flags + half)) << half;
    }
    out[block] = found;
  }
}

ACROFAST_AVX512 __m512i in_every_lane(const uint8_t* table) {
  return _mm512_maskz_broadcast_i32x4(0xFFFF, _mm_loadu_si128(reinterpret_cast<const __m128i*>(table)));
}

ACROFAST_AVX512 void scan_avx512(const Filter& filter, const uint8_t* bytes, size_t count, Triggers* out) {
  const __m512i nibble = _mm512_set1_epi8(15);
  for (size_t block = 0; block < count; ++block, bytes += kBlock) {
    uint8_t flags[kBlock];
    flag_signs<Wide>(bytes, flags);  // GCC makes slow code of comparisons at twice that width
    __m512i alive = _mm512_set1_epi8(-1);
    for (size_t offset = 0; offset < kCueBytes; ++offset) {
      const __m512i values = _mm512_loadu_si512(bytes + offset);
      alive &= _mm512_shuffle_epi8(in_every_lane(filter.low[offset]), values & nibble);
      alive &= _mm512_shuffle_epi8(in_every_lane(filter.high[offset]), _mm512_srli_epi16(values, 4) & nibble);
    }
    out[block] = {top_bits(load_32(flags)) | top_bits(load_32(flags + 32)) << 32, _mm512_test_epi8_mask(alive, alive)};
  }
}
#endif

void scan_blocks(const Filter& filter, const uint8_t* bytes, size_t count, Triggers* out) {
#ifdef ACROFAST_X86
  if (simd_level() == Simd::kAvx512) return scan_avx512(filter, bytes, count, out);
  if (simd_level() == Simd::kAvx2) return scan_avx2(filter, bytes, count, out);
#endif
  scan_portable(filter, bytes, count, out);
}

void allow(Filter& filter, size_t offset, unsigned byte, size_t bucket) {
  filter.low[offset][byte & 15] |= static_cast<uint8_t>(1 << bucket);
  filter.high[offset][byte >> 4] |= static_cast<uint8_t>(1 << bucket);
}

void add_cue(Filter& filter, std::string_view cue, size_t bucket) {
  // White space of any length may follow a word, so nothing is known of the bytes after its first.
  const size_t known = std::min(cue.size(), cue.find(' '));
  for (size_t offset = 0; offset < kCueBytes; ++offset) {
    if (offset < known) {
      const auto byte = static_cast<uint8_t>(cue[offset]);
      allow(filter, offset, byte, bucket);
      if (offset == 0 && byte >= 'a' && byte <= 'z') allow(filter, offset, byte - 32, bucket);
    } else if (offset == known && known < cue.size()) {
      for (const uint8_t white : {' ', '\n', '\r', '\t'}) allow(filter, offset, white, bucket);
    } else {
      for (unsigned byte = 0; byte < 256; ++byte) allow(filter, offset, byte, bucket);
    }
  }
}

}  // namespace

TriggerScanner::TriggerScanner(std::vector<std::string> cues) {
  // Cues that start alike share a bucket, which keeps the filter tight.
  for (std::string& cue : cues) cue.resize(std::min(cue.size(), kCueBytes + 1));
  std::sort(cues.begin(), cues.end());
  cues.erase(std::unique(cues.begin(), cues.end()), cues.end());
  const auto ascii = static_cast<size_t>(
      std::count_if(cues.begin(), cues.end(), [](const std::string& cue) { return uint8_t(cue[0]) < 128; }));
  for (size_t index = 0; index < cues.size(); ++index) {
    add_cue(filter_, cues[index], index < ascii ? index * 4 / ascii : 4 + (index - ascii) * 4 / (cues.size() - ascii));
  }
  for (size_t byte = 0; byte < 256; ++byte) {
    for (size_t offset = 0; offset < kCueBytes; ++offset) {
      const auto buckets = static_cast<uint64_t>(filter_.low[offset][byte & 15] & filter_.high[offset][byte >> 4]);
      filter_.whole[byte] |= buckets << (8 * offset);
    }
  }
}

void TriggerScanner::scan(std::string_view text, size_t first, size_t count, Triggers* out) const {
  const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
  const size_t end = first + count, inner_end = std::min(end, (text.size() - std::min(text.size(), kMargin)) / kBlock);
  for (size_t block = first; block < end;) {
    if (block > 0 && block < inner_end) {
      scan_blocks(filter_, bytes + block * kBlock, inner_end - block, out + (block - first));
      block = inner_end;
      continue;
    }
    uint8_t padded[kBlock + 2 * kMargin] = {};
    const size_t begin = block * kBlock, lead = std::min(begin, kMargin);
    std::copy_n(bytes + begin - lead, lead + std::min(text.size() - begin, kBlock + kMargin), padded + kMargin - lead);
    scan_blocks(filter_, padded + kMargin, 1, out + (block++ - first));
  }
}

}  // namespace acrofast::definitions
