
#include "topics/vectors.h"

#include <algorithm>
#include <cmath>

#include "base/simd.h"

#ifdef ACROFAST_X86
#include <immintrin.h>
#endif

namespace acrofast {
namespace {

constexpr size_t kRowsThatFitInt16 = 255;

void add_rows_portable(const TopicVector* table, const ContextId* ids, size_t count, int16_t* sum) {
  for (size_t row = 0; row < count; ++row) {
    const TopicVector values = table[ids[row]];
    for (size_t topic = 0; topic < kTopics; ++topic) sum[topic] = static_cast<int16_t>(sum[topic] + values[topic]);
  }
}

int32_t dot_portable(const int8_t* a, const int8_t* b, size_t size) {
  int32_t sum = 0;
  for (size_t at = 0; at < size; ++at) sum += a[at] * b[at];
  return sum;
}

#ifdef ACROFAST_X86
ACROFAST_AVX2 __m256i widen(const int8_t* values) {
  return _mm256_cvtepi8_epi16(_mm_loadu_si128(reinterpret_cast<const __m128i*>(values)));
}

// The whole sum stays in eight registers.
ACROFAST_AVX2 void add_rows_avx2(const TopicVector* table, const ContextId* ids, size_t count, int16_t* sum) {
  __m256i sums[kTopics / 16] = {};
  for (size_t row = 0; row < count; ++row) {
    const int8_t* values = table[ids[row]].data();
    for (size_t part = 0; part < kTopics / 16; ++part)
      sums[part] = _mm256_add_epi16(sums[part], widen(values + 16 * part));
  }
  std::memcpy(sum, sums, sizeof sums);
}

ACROFAST_AVX2 int32_t dot_avx2(const int8_t* a, const int8_t* b, size_t size) {
  __m256i sums = _mm256_setzero_si256();
  for (size_t at = 0; at < size; at += 32) {
    const __m256i left = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(a + at));
    const __m256i right = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(b + at));
    const __m256i pairs = _mm256_maddubs_epi16(_mm256_abs_epi8(left), _mm256_sign_epi8(right, left));
    sums = _mm256_add_epi32(sums, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
  }
  __m128i half = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
  half = _mm_add_epi32(half, _mm_shuffle_epi32(half, 0x4E));
  return _mm_cvtsi128_si32(_mm_add_epi32(half, _mm_shuffle_epi32(half, 0xB1)));
}

ACROFAST_AVX2 void add_scaled_avx2(int32_t* sum, const int8_t* vector, int32_t factor) {
  for (size_t at = 0; at < kTopics; at += 8) {
    const __m256i values = _mm256_cvtepi8_epi32(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(vector + at)));
    auto* sums = reinterpret_cast<__m256i*>(sum + at);
    _mm256_storeu_si256(
        sums, _mm256_add_epi32(_mm256_loadu_si256(sums), _mm256_mullo_epi32(values, _mm256_set1_epi32(factor))));
  }
}

const bool has_avx2 = simd_level() != Simd::kPortable;
#endif

struct Length {
  static ACROFAST_INLINE float run(const int32_t* sum) {
    constexpr size_t kLanes = 16;
    float squares[kLanes] = {};
    for (size_t first = 0; first < kTopics; first += kLanes) {
      for (size_t lane = 0; lane < kLanes; ++lane) {
        const auto value = static_cast<float>(sum[first + lane]);
        squares[lane] += value * value;
      }
    }
    float total = 0;
    for (const float square : squares) total += square;
    return std::sqrt(total);
  }
};

struct Unit {
  static ACROFAST_INLINE void run(const int32_t* __restrict sum, int8_t* __restrict vector) {
    const float scale = kUnitLength / std::max(Length::run(sum), 1.0f);
    for (size_t topic = 0; topic < kTopics; ++topic) {
      const int32_t rounded = static_cast<int32_t>(static_cast<float>(sum[topic]) * scale + 512.5f) - 512;
      vector[topic] = static_cast<int8_t>(std::min(std::max(rounded, -127), 127));
    }
  }
};

}  // namespace

void sum_rows(const TopicVector* table, const ContextId* ids, size_t count, TopicSum& sum) {
  auto add_rows = add_rows_portable;
#ifdef ACROFAST_X86
  if (has_avx2) add_rows = add_rows_avx2;
#endif
  sum.fill(0);
  for (size_t first = 0; first < count; first += kRowsThatFitInt16) {
    int16_t partial[kTopics] = {};
    add_rows(table, ids + first, std::min(kRowsThatFitInt16, count - first), partial);
    for (size_t topic = 0; topic < kTopics; ++topic) sum[topic] += partial[topic];
  }
}

void add_scaled(TopicSum& sum, const TopicVector& vector, int32_t factor) {
#ifdef ACROFAST_X86
  if (has_avx2) return add_scaled_avx2(sum.data(), vector.data(), factor);
#endif
  const TopicVector values = vector;
  for (size_t topic = 0; topic < kTopics; ++topic) sum[topic] += values[topic] * factor;
}

float length(const TopicSum& sum) { return run_widest<Length>(sum.data()); }

TopicVector unit(const TopicSum& sum) {
  TopicVector vector;
  run_widest<Unit>(sum.data(), vector.data());
  return vector;
}

int32_t dot(const int8_t* a, const int8_t* b, size_t size) {
#ifdef ACROFAST_X86
  if (has_avx2) return dot_avx2(a, b, size);
#endif
  return dot_portable(a, b, size);
}

}  // namespace acrofast
