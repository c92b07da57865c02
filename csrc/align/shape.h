// What the reranker sees of a whole candidate. Weights are keyed by these features: a change means training again.
#pragma once

#include <vector>

#include "align/name.h"

namespace acrofast {

// Holds scratch space.
class ShapeFeatures {
 public:
  // Valid until the next call.
  const std::vector<uint32_t>& of(const Name& name, const Selection& selection);

 private:
  void add_word_features(const Name& name);
  void add_outline_features(const Name& name, const Selection& selection);
  void add_joint_features(const Name& name, const Selection& selection);
  void add_compound_features(const Name& name, const Selection& selection);

  std::vector<Name::Piece> pieces_;
  FeatureList features_;
};

}  // namespace acrofast
