// How acronyms are formed from phrases: a learned cost for keeping or dropping each letter or syllable.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "align/lattice.h"
#include "text/language.h"

namespace acrofast {

struct Alignment {
  float cost;                     // -log P(acronym | phrase), in nats
  std::vector<uint32_t> letters;  // byte offsets in the phrase of what the acronym takes
};

// The formation models of all the languages in use. Read-only, so threads share it.
class Formation {
 public:
  // One model for each language, in order. A language without one aligns nothing.
  explicit Formation(const Languages& languages, std::vector<std::shared_ptr<FormationModel>> models = {})
      : languages_(languages), models_(std::move(models)) {}

  const Languages& languages() const { return languages_; }
  const FormationModel* model(size_t language) const {
    return language < models_.size() ? models_[language].get() : nullptr;
  }

  // The cost that 96% of a language's known pairs stay under, of those that align, when held out from training.
  float usual_max_cost(size_t language) const { return model(language) ? model(language)->usual_max_cost : 0; }

 private:
  const Languages& languages_;
  std::vector<std::shared_ptr<FormationModel>> models_;
};

// One choice that the model makes, as a row to train on.
struct Decision {
  std::vector<uint32_t> features;
  uint8_t state;
  bool taken;
};

// Aligns one pair at a time. Holds scratch space: one for each thread.
class Aligner {
 public:
  explicit Aligner(const Formation& formation)
      : formation_(formation), tokenizer_(formation.languages()), lattice_(formation) {}

  // The cheapest way to take the acronym from the phrase, both as written; nothing if there is none.
  // Takes time in proportion to the product of their lengths at most.
  std::optional<Alignment> align(std::string_view phrase, std::string_view acronym);

  // The formation rule in the notation of Jacobs, Itai and Wintner: [12,1], [1, ,h+2,l+2].
  std::string rule(std::string_view phrase, const Alignment& alignment);

  // The choices along the cheapest alignment; none if there is none.
  std::vector<Decision> decisions(std::string_view phrase, std::string_view acronym);

 private:
  struct Path {
    Cost cost;
    uint32_t last_taken;  // in taken_
    uint16_t matched;
    uint8_t state;
  };
  struct Taken {
    uint32_t offset, previous;
  };

  uint32_t offset_of(std::string_view phrase, const Segment& segment, const Unit& unit) const;
  bool find_deadlines();
  std::optional<Alignment> align_clipped(std::string_view phrase) const;
  Alignment search(std::string_view phrase);
  Path* offer(Cost cost, size_t matched, uint8_t state, uint32_t last_taken);

  const Formation& formation_;
  Tokenizer tokenizer_;
  Lattice lattice_;
  std::vector<PhraseWord> words_;
  Spelling acronym_;
  std::vector<size_t> deadlines_;  // the last unit that can give each symbol and leave room for the others
  std::vector<Path> paths_, next_paths_;
  std::vector<uint32_t> slots_;  // where in next_paths_ each (matched, state) may be
  std::vector<Taken> taken_;
};

}  // namespace acrofast
