// Joins an acronym's definitions, gold pairs and ranked candidates into one list of senses.
#pragma once

#include "senses/senses.h"

namespace acrofast {

// Below this a sense is kept only if it is among the first few, and has no context model.
constexpr float kFaint = 0.05f;

// A sense that has its score, but not yet its share.
struct Draft {
  SettledSense sense;
  Spellings spellings;
  std::vector<uint32_t> phrase_terms;
  Term defined;  // the acronym's mentions where a document defines it so
  float inferred_score = 0, cost = 0;

  bool is_listed() const { return sense.is_gold || sense.definitions > 0; }
};

// Best first.
std::vector<Draft> draft_senses(const Evidence& evidence, Aligner& aligner, uint32_t acronym, Span<Finalist> finalists);

}  // namespace acrofast
