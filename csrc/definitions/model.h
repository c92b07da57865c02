#pragma once

#include <stdexcept>
#include <utility>
#include <vector>

#include "align/formation.h"
#include "definitions/cues.h"
#include "definitions/features.h"
#include "definitions/triggers.h"

namespace acrofast {

// Weights and cues. Read-only, so threads share it.
class DefinitionModel {
 public:
  // Two rows of weights for each language and two for any other script. The second of each is for loose sites:
  // those whose punctuation mostly means something else.
  DefinitionModel(const Formation& formation, const definitions::CueLists& cues,
                  std::vector<definitions::FeatureRow> weights)
      : formation_(formation), cues_(cues), scanner_(cues_.announcing()), weights_(std::move(weights)) {
    if (weights_.size() != 2 * (languages().size() + 1)) {
      throw std::invalid_argument("the definition weights do not fit the languages");
    }
  }

  const Formation& formation() const { return formation_; }
  const Languages& languages() const { return formation_.languages(); }
  const definitions::Cues& cues() const { return cues_; }
  const definitions::TriggerScanner& scanner() const { return scanner_; }

  size_t row_of(uint8_t language, bool loose) const {
    return 2 * std::min<size_t>(language, languages().size()) + loose;
  }
  const definitions::FeatureRow& weights(size_t row) const { return weights_[row]; }

 private:
  const Formation& formation_;
  definitions::Cues cues_;
  definitions::TriggerScanner scanner_;
  std::vector<definitions::FeatureRow> weights_;
};

}  // namespace acrofast
