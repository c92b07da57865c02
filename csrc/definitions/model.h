#pragma once

#include <bitset>
#include <stdexcept>
#include <utility>
#include <vector>

#include "align/formation.h"
#include "definitions/cues.h"
#include "definitions/features.h"
#include "definitions/signs.h"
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
    list(cues_.spelled());
    for (size_t index = 0; index < languages().size(); ++index) list(languages()[index].function_words);
  }

  const Formation& formation() const { return formation_; }
  const Languages& languages() const { return formation_.languages(); }
  const definitions::Cues& cues() const { return cues_; }
  const definitions::TriggerScanner& scanner() const { return scanner_; }

  // A quick test that passes for every ASCII function word, and every ASCII word that a symbol may stand for.
  bool may_be_listed(std::string_view text, definitions::Range word) const { return listed_[slot_of(text, word)]; }

  size_t row_of(uint8_t language, bool loose) const {
    return 2 * std::min<size_t>(language, languages().size()) + loose;
  }
  const definitions::FeatureRow& weights(size_t row) const { return weights_[row]; }

 private:
  static size_t slot_of(std::string_view text, definitions::Range word) {
    const auto folded = [&](size_t at) { return static_cast<uint32_t>(static_cast<uint8_t>(text[at] | 32)); };
    const auto size = static_cast<uint32_t>(word.size());
    return (folded(word.begin) | folded(word.begin + size / 2) << 8 | folded(word.end - 1) << 16 | size << 24) *
               0x9E3779B1u >>
           19;
  }
  void list(const StringTable& words) {
    for (uint32_t id = 0; id < words.size(); ++id) {
      if (!words[id].empty()) listed_[slot_of(words[id], {0, words[id].size()})] = true;
    }
  }
  const Formation& formation_;
  definitions::Cues cues_;
  definitions::TriggerScanner scanner_;
  std::vector<definitions::FeatureRow> weights_;
  std::bitset<8192> listed_;
};

}  // namespace acrofast
