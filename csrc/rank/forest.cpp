#include "rank/forest.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace acrofast {

// Independent walks that are in flight together, which hides the latency of each step's loads.
constexpr size_t kLanes = 8;

Forest::Forest(int depth, size_t width, Span<uint16_t> features, Span<float> thresholds, Span<float> leaves, float bias)
    : depth_(depth), width_(width), leaves_(leaves.begin(), leaves.end()), bias_(bias) {
  if (depth < 1 || depth > 12) throw std::invalid_argument("a forest's depth must be from 1 to 12");
  trees_ = leaves.size() >> depth;
  const bool fits = features.size() == trees_ * inner_nodes() && thresholds.size() == features.size() &&
                    std::all_of(features.begin(), features.end(), [&](uint16_t feature) { return feature < width; });
  if (!fits) throw std::invalid_argument("a forest's arrays do not fit each other");
  for (size_t node = 0; node < features.size(); ++node) nodes_.push_back({features[node], thresholds[node]});
}

void Forest::predict(const float* rows, size_t count, float* out) const {
  const size_t inner = inner_nodes();
  size_t first = 0;
  for (; first + kLanes <= count; first += kLanes) {
    const float* block = rows + first * width_;
    float sums[kLanes];
    std::fill_n(sums, kLanes, bias_);
    for (size_t tree = 0; tree < trees_; ++tree) {
      const Node* nodes = &nodes_[tree * inner];
      size_t at[kLanes] = {};
      for (int level = 0; level < depth_; ++level) {
        for (size_t lane = 0; lane < kLanes; ++lane) {
          const Node node = nodes[at[lane]];
          at[lane] = 2 * at[lane] + 1 + (block[lane * width_ + node.feature] > node.threshold);
        }
      }
      for (size_t lane = 0; lane < kLanes; ++lane) sums[lane] += leaves_[(tree << depth_) + at[lane] - inner];
    }
    std::copy_n(sums, kLanes, out + first);
  }
  for (; first < count; ++first) out[first] = predict(rows + first * width_);
}

float Forest::predict(const float* row) const {
  const size_t inner = inner_nodes();
  float sum = bias_;
  for (size_t first = 0; first < trees_; first += kLanes) {
    const size_t lanes = std::min(kLanes, trees_ - first);
    size_t at[kLanes] = {};
    for (int level = 0; level < depth_; ++level) {
      for (size_t lane = 0; lane < lanes; ++lane) {
        const Node node = nodes_[(first + lane) * inner + at[lane]];
        at[lane] = 2 * at[lane] + 1 + (row[node.feature] > node.threshold);
      }
    }
    for (size_t lane = 0; lane < lanes; ++lane) sum += leaves_[((first + lane) << depth_) + at[lane] - inner];
  }
  return sum;
}

float sigmoid(float log_odds) { return 1 / (1 + std::exp(-log_odds)); }

}  // namespace acrofast
