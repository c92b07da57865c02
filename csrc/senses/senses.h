// Each acronym's senses (drafts.h), with its mentions divided among them (shares.h), as a dictionary stores them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "evidence/features.h"
#include "senses/context_model.h"

namespace acrofast {

// A document's low hash half, a token position in it, and a length in tokens.
using Place = std::array<uint32_t, 3>;

struct SettledSense {
  std::string key;
  std::vector<std::string> spellings;  // commonest first
  float score = 0, share = 0;
  bool is_gold = false;
  uint64_t occurrences = 0;
  uint32_t definitions = 0;
  std::string rule;
  std::vector<uint32_t> letters;  // code point offsets in the first spelling
  std::optional<ContextModel> model;
  std::vector<Place> examples;  // of the acronym in this sense, then of the expansion
};

struct SettledAcronym {
  uint32_t acronym;
  uint64_t mentions = 0, documents = 0, defining_documents = 0;
  float ordinary_share = 0;  // of the uses of its letters, those that are an ordinary word
  float numeral_share = 0;   // of its mentions, those that stand where a number would
  std::vector<SettledSense> senses;
};

// `finalists` are the chosen of Evidence::pairs(), with their scores. Keeps up to `examples` places for each form of
// each sense.
std::vector<SettledAcronym> settle_senses(const Evidence& evidence, TopicModel topics, std::vector<Finalist> finalists,
                                          size_t examples);

}  // namespace acrofast
