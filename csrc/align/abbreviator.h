// From a name to its acronyms by shape alone: the cheapest selections, reranked as wholes.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "align/formation.h"
#include "align/selections.h"
#include "align/shape.h"
#include "align/writing.h"

namespace acrofast {

struct ShapedAcronym {
  std::string acronym;
  float probability;
  Generation type;
  std::vector<uint32_t> letters;  // byte offsets in the name
};

// Holds scratch space: one for each thread.
class Abbreviator {
 public:
  struct Candidate {
    Selection selection;
    double probability;
  };

  explicit Abbreviator(const Formation& formation)
      : formation_(formation), tokenizer_(formation.languages()), lattice_(formation), aligner_(formation) {}

  // Ranks the acronyms of a name, which must outlive the calls below. A name with no letters has none.
  // Returns false, at once, for a name of more than kMaxUnits letters.
  bool read(std::string_view name);

  // Best first. The probabilities leave room for an acronym that is not among them.
  std::vector<ShapedAcronym> best(size_t limit) const;

  // The log of the probability that best() gives an acronym, or would give it if it were among the candidates.
  // Nothing if the name cannot form it.
  std::optional<float> shape_score(std::string_view acronym);

  // The index of an acronym in candidates(), at whose end it is added if need be. Nothing if the name cannot form it.
  std::optional<size_t> include(std::string_view acronym);

  const Name& name() const { return name_; }
  const std::vector<Candidate>& candidates() const { return candidates_; }
  ShapedAcronym write(const Candidate& candidate) const;

  // For training.
  const std::vector<uint32_t>& features_of(const Selection& selection) { return features_.of(name_, selection); }

 private:
  double weight_of(const Selection& selection);
  void mix_in(Style style, double share);
  Candidate* find(std::u32string_view symbols);

  const Formation& formation_;
  Tokenizer tokenizer_;
  Lattice lattice_;
  Aligner aligner_;
  std::vector<PhraseWord> words_;
  Name name_;
  ShapeFeatures features_;
  std::vector<Selection> selections_;
  std::vector<Candidate> candidates_;
  double probability_per_weight_ = 0;  // 0 if no name is read
  Spelling acronym_;
};

}  // namespace acrofast
