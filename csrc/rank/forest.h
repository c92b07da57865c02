#pragma once

#include <cstdint>
#include <vector>

#include "base/span.h"

namespace acrofast {

// Gradient-boosted trees, each padded to a complete tree of one depth so that evaluation needs no branch.
// Node i has children 2i+1 and 2i+2; a row goes right where its feature is above the threshold.
class Forest {
 public:
  // Throws std::invalid_argument if the arrays do not fit each other.
  Forest(int depth, size_t width, Span<uint16_t> features, Span<float> thresholds, Span<float> leaves, float bias);

  size_t width() const { return width_; }

  // Log-odds for `count` rows of width() floats. Much faster for many rows at once than one by one.
  void predict(const float* rows, size_t count, float* out) const;
  float predict(const float* row) const;

 private:
  struct Node {
    uint32_t feature;
    float threshold;
  };

  size_t inner_nodes() const { return (size_t{1} << depth_) - 1; }

  int depth_;
  size_t width_, trees_;
  std::vector<Node> nodes_;
  std::vector<float> leaves_;
  float bias_;
};

float sigmoid(float log_odds);

}  // namespace acrofast
