// Each loop is written once and compiled for every vector width.
#include "topics/vectors.h"

#include <algorithm>
#include <cmath>

#include "base/simd.h"

namespace acrofast {
namespace {

struct SumRows {
  static ACROFAST_INLINE void run(const TopicVector* table, const ContextId* ids, size_t count, TopicSum* sum) {
    constexpr size_t kRowsThatFitInt16 = 255;
    sum->fill(0);
    for (size_t first = 0; first < count; first += kRowsThatFitInt16) {
      int16_t partial[kTopics] = {};
      for (size_t row = first; row < std::min(count, first + kRowsThatFitInt16); ++row) {
        const int8_t* values = table[ids[row]].data();
        for (size_t topic = 0; topic < kTopics; ++topic) partial[topic] = static_cast<int16_t>(partial[topic] + values[topic]);
      }
      for (size_t topic = 0; topic < kTopics; ++topic) (*sum)[topic] += partial[topic];
    }
  }
};

struct AddScaled {
  static ACROFAST_INLINE void run(int32_t* __restrict sum, const int8_t* __restrict vector, int32_t factor) {
    for (size_t topic = 0; topic < kTopics; ++topic) sum[topic] += vector[topic] * factor;
  }
};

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

struct Dot {
  static ACROFAST_INLINE int32_t run(const int8_t* a, const int8_t* b, size_t size) {
    int32_t sum = 0;
    for (size_t first = 0; first < size; first += 64) {
      for (size_t at = first; at < first + 64; ++at) sum += int16_t{a[at]} * int16_t{b[at]};
    }
    return sum;
  }
};

}  // namespace

void sum_rows(const TopicVector* table, const ContextId* ids, size_t count, TopicSum& sum) {
  run_widest<SumRows>(table, ids, count, &sum);
}

void add_scaled(TopicSum& sum, const TopicVector& vector, int32_t factor) {
  run_widest<AddScaled>(sum.data(), vector.data(), factor);
}

float length(const TopicSum& sum) { return run_widest<Length>(sum.data()); }

TopicVector unit(const TopicSum& sum) {
  TopicVector vector;
  run_widest<Unit>(sum.data(), vector.data());
  return vector;
}

int32_t dot(const int8_t* a, const int8_t* b, size_t size) { return run_widest<Dot>(a, b, size); }

}  // namespace acrofast
