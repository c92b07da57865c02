// Chooses among the candidates of one trigger, and "none of them", by a softmax over their scores.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "definitions/long_form.h"
#include "definitions/sites.h"

namespace acrofast::definitions {

struct Candidate {
  Range acronym, expansion;
  float score;       // log-odds; once chosen, a probability
  uint32_t row;      // of the model's weights
  uint32_t example;  // its place among the examples, if they are kept
  uint64_t starts;   // bit i: the i-th word break at a line end is followed by a letter of the acronym
  uint8_t letters;
  Spotting spotting;
};

// A candidate with its features, for training.
struct Example {
  uint32_t trigger;
  Candidate candidate;
  FeatureRow features;
};

class Judge {
 public:
  explicit Judge(const DefinitionModel& model) : model_(model), phrase_(model) {}

  // The likeliest candidate, if its probability is at least a half.
  const Candidate* choose(std::string_view text, Span<Site> sites);

  // From now on, append every candidate to `examples`.
  void keep_examples(std::vector<Example>* examples) { examples_ = examples; }

 private:
  struct PlainUse {
    bool recurs, in_sequence;
  };

  void propose(const Site& site);
  bool propose_initials(const Site& site, const ShortForm& form);
  void propose_rearranged(const Site& site, const ShortForm& form);
  void propose_ends(const Site& site, const ShortForm& form);
  void propose_starts(const Site& site, const ShortForm& form, size_t last);
  void consider(const Site& site, const ShortForm& form, Stretch stretch, const Taken& taken, bool is_shuffled = false);
  void tally_plain(const Site& site, const ShortForm& form, Tally& tally);
  float share_of_first() const;
  bool is_in_doubt(float probability) const;
  void review();

  const DefinitionModel& model_;
  std::string_view text_;
  Phrase phrase_;
  Matcher matcher_;
  std::optional<Aligner> aligner_;
  std::optional<PlainUse> plain_;  // of the site in hand
  std::array<Candidate, 16> candidates_;
  size_t count_ = 0;
  float best_score_ = 0;
  std::vector<Example>* examples_ = nullptr;
  uint32_t triggers_ = 0;
};

}  // namespace acrofast::definitions
