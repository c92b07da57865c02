// The map that collects evidence: exact counts of every term, and a bounded sample of its occurrences.
#pragma once

#include <array>
#include <vector>

#include "corpus/linked_shard.h"
#include "evidence/plan.h"
#include "topics/passages.h"

namespace acrofast {

struct Occurrence {
  uint32_t term;
  float priority;
  uint32_t document;  // the low half of its hash
  uint32_t position;
  std::array<ContextId, kWindow> left, right;  // nearest first
  Keywords keywords;
  uint8_t length;  // in tokens
  uint8_t affix;   // see Form::affix; of a phrase, its prefix or its last word's suffix
  uint8_t head;    // 1 + the index in Form::heads of a phrase's first word, or 0
  Gap gap_after;
  Shape shape_before, shape_after;
  std::array<PackedToken, kMostPhraseWords> tokens;  // the lexicon's forms
  TopicVector topics;

  Gap gap_before() const { return tokens[0].gap(); }
};

struct TermCounts {
  uint32_t term, count, documents;
};

// Documents in which a phrase and an undefined acronym meet, and in which they come within a few dozen words.
struct Meetings {
  uint32_t term, acronym, documents, close_documents;
};

// For each of the proposer's parts: its Occurrence, TermCounts and Meetings arrays.
std::vector<Blob> gather_evidence(const LinkedShard& shard, const Plan& plan, TopicModel topics);

}  // namespace acrofast
