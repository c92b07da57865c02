#include "text/byte_masks.h"

#include "base/simd.h"

#ifdef ACROFAST_X86
#include <immintrin.h>
#endif

namespace acrofast {
namespace {

struct Block {
  uint64_t word, high, blank;
};

struct Output {
  uint64_t *word_or_high, *not_word, *not_blank;

  void store(size_t index, Block block) const {
    word_or_high[index] = block.word | block.high;
    not_word[index] = ~block.word;
    not_blank[index] = ~block.blank;
  }
};

// Eight bytes at a time in an ordinary register.
void scan_portable(const char* text, size_t blocks, Output output) {
  constexpr uint64_t kOnes = 0x0101010101010101, kTops = kOnes * 0x80;
  const auto between = [](uint64_t low7, uint64_t first, uint64_t last) {
    return (low7 + kOnes * (0x80 - first)) & ~(low7 + kOnes * (0x7F - last));
  };
  const auto gather = [](uint64_t tops) { return ((tops & kTops) >> 7) * 0x0102040810204080 >> 56; };
  for (size_t index = 0; index < blocks; ++index) {
    Block block{};
    for (int shift = 0; shift < 64; shift += 8) {
      const uint64_t bytes = load<uint64_t>(text + index * 64 + shift), low7 = bytes & ~kTops;
      block.word |= gather((between(low7 | kOnes * 0x20, 'a', 'z') | between(low7, '0', '9')) & ~bytes) << shift;
      block.high |= gather(bytes) << shift;
      block.blank |= gather(between(low7, ' ', ' ') & ~bytes) << shift;
    }
    output.store(index, block);
  }
}

#ifdef ACROFAST_X86
ACROFAST_AVX2 __m256i in_range(__m256i bytes, char first, char last) {
  return _mm256_and_si256(_mm256_cmpgt_epi8(bytes, _mm256_set1_epi8(static_cast<char>(first - 1))),
                          _mm256_cmpgt_epi8(_mm256_set1_epi8(static_cast<char>(last + 1)), bytes));
}

ACROFAST_AVX2 uint64_t top_bits(__m256i bytes) { return static_cast<uint32_t>(_mm256_movemask_epi8(bytes)); }

ACROFAST_AVX2 void scan_avx2(const char* text, size_t blocks, Output output) {
  const __m256i blank = _mm256_set1_epi8(' ');
  for (size_t index = 0; index < blocks; ++index) {
    Block block{};
    for (int shift = 0; shift < 64; shift += 32) {
      const __m256i bytes = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(text + index * 64 + shift));
      const __m256i letters = in_range(_mm256_or_si256(bytes, blank), 'a', 'z');
      block.word |= top_bits(_mm256_or_si256(letters, in_range(bytes, '0', '9'))) << shift;
      block.high |= top_bits(bytes) << shift;
      block.blank |= top_bits(_mm256_cmpeq_epi8(bytes, blank)) << shift;
    }
    output.store(index, block);
  }
}

ACROFAST_AVX512 void scan_avx512(const char* text, size_t blocks, Output output) {
  const __m512i blank = _mm512_set1_epi8(' ');
  for (size_t index = 0; index < blocks; ++index) {
    const __m512i bytes = _mm512_loadu_si512(text + index * 64);
    const __m512i letter = _mm512_sub_epi8(_mm512_or_si512(bytes, blank), _mm512_set1_epi8('a'));
    const __m512i digit = _mm512_sub_epi8(bytes, _mm512_set1_epi8('0'));
    const uint64_t word =
        _mm512_cmplt_epu8_mask(letter, _mm512_set1_epi8(26)) | _mm512_cmplt_epu8_mask(digit, _mm512_set1_epi8(10));
    output.store(index, {word, _mm512_movepi8_mask(bytes), _mm512_cmpeq_epi8_mask(bytes, blank)});
  }
}
#endif

void scan_blocks(const char* text, size_t blocks, Output output) {
#ifdef ACROFAST_X86
  if (simd_level() == Simd::kAvx512) return scan_avx512(text, blocks, output);
  if (simd_level() == Simd::kAvx2) return scan_avx2(text, blocks, output);
#endif
  scan_portable(text, blocks, output);
}

}  // namespace

void ByteMasks::scan(std::string_view text) {
  const size_t whole = text.size() / 64, rest = text.size() % 64;
  for (auto* mask : {&word_or_high_, &not_word_, &not_blank_}) mask->resize(whole + 2);
  scan_blocks(text.data(), whole, {word_or_high_.data(), not_word_.data(), not_blank_.data()});
  // Padding that is not ASCII sets the stop bit of all three masks.
  char tail[128];
  std::memset(tail, 0x80, sizeof tail);
  if (rest) std::memcpy(tail, text.data() + whole * 64, rest);
  scan_blocks(tail, 2, {&word_or_high_[whole], &not_word_[whole], &not_blank_[whole]});
}

}  // namespace acrofast
