// Finds where a document has the terms of a plan.
#pragma once

#include "corpus/linked_shard.h"
#include "evidence/plan.h"

namespace acrofast {

struct Found {
  uint32_t term, position;
  uint8_t length;
  uint8_t head;  // as in Occurrence; of a mention, whether it is read with no prefix though it seems to have one
};

// One for each shard.
class OccurrenceFinder {
 public:
  OccurrenceFinder(const LinkedShard& shard, const Plan& plan);

  // Valid until the next call. The two questions below are about the same document.
  Span<Found> find(const Document& document);
  // Whether it uses the acronym without defining it; and whether it does so within a few dozen words of `position`.
  bool has_undefined(uint32_t acronym) const { return used_in_[acronym] == document_begin_; }
  bool has_undefined_near(uint32_t acronym, uint32_t position) const {
    const uint64_t here = place(acronym, position);
    return places_.find(here) || places_.find(here - 1) || places_.find(here + 1);
  }

 private:
  static constexpr uint32_t kCloseTokens = 32;

  // What a shard's form brings to a phrase.
  struct FormPiece {
    uint64_t hash, power;
    Plan::Start start;
    bool has_heads;
  };

  // The words so far of what may be a phrase.
  struct Open {
    uint64_t hash;
    uint32_t position;
    uint8_t head;
  };

  uint64_t place(uint32_t acronym, uint32_t at) const {
    return uint64_t{acronym} << 32 | ((at - document_begin_) / kCloseTokens + 2);
  }
  void find_mentions(const Document& document);
  void start_phrases(uint32_t first, uint32_t last);
  void extend_phrases(uint8_t length);

  const LinkedShard& shard_;
  const Plan& plan_;
  const Lexicon& lexicon_;
  std::vector<FormPiece> pieces_;
  uint32_t document_begin_ = 0;
  std::vector<uint32_t> defined_as_, used_in_;              // by acronym
  std::vector<std::pair<uint32_t, uint32_t>> definitions_;  // position and listed sense
  HashMap<bool> places_;                                    // the stretches of the document that have each acronym
  Buffer<Open> open_;
  Buffer<Found> found_;
};

}  // namespace acrofast
