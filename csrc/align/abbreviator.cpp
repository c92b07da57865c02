#include "align/abbreviator.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/interrupt.h"

namespace acrofast {
namespace {

constexpr size_t kCheapest = 64, kStyled = 24;
// Keeps sums of exponentials finite for any name.
constexpr double kLargestLogWeight = 600;

}  // namespace

bool Abbreviator::read(std::string_view name) {
  poll_interrupt();
  candidates_.clear();
  probability_per_weight_ = 0;
  if (!split_phrase(tokenizer_, name, words_)) return false;
  if (!lattice_.read(words_)) return !lattice_.too_long();
  name_.read(name, words_, lattice_);
  const Reranker& reranker = name_.model().reranker;

  selections_.clear();
  add_cheapest(name_, kCheapest, selections_);
  double total = std::exp(reranker.unlisted);
  for (Selection& selection : selections_) {
    const double weight = weight_of(selection);
    candidates_.push_back({std::move(selection), weight});
    total += weight;
  }
  probability_per_weight_ = (1 - reranker.syllable_share - reranker.word_share) / total;
  for (Candidate& candidate : candidates_) candidate.probability *= probability_per_weight_;
  mix_in(Style::kSyllables, reranker.syllable_share);
  mix_in(Style::kWords, reranker.word_share);
  std::stable_sort(candidates_.begin(), candidates_.end(),
                   [](const Candidate& a, const Candidate& b) { return a.probability > b.probability; });
  return true;
}

double Abbreviator::weight_of(const Selection& selection) {
  const Reranker& reranker = name_.model().reranker;
  Cost sum = 0;
  for (const uint32_t feature : features_of(selection)) sum += reranker.weights[feature];
  const double log_weight = in_nats(sum) - reranker.cost_weight * in_nats(selection.cost);
  return std::exp(std::clamp(log_weight, -kLargestLogWeight, kLargestLogWeight));
}

Abbreviator::Candidate* Abbreviator::find(std::u32string_view symbols) {
  for (Candidate& candidate : candidates_) {
    if (candidate.selection.symbols == symbols) return &candidate;
  }
  return nullptr;
}

void Abbreviator::mix_in(Style style, double share) {
  if (share == 0) return;
  selections_.clear();
  add_styled(name_, style, kStyled, selections_);
  for (Selection& selection : selections_) {
    const double probability = share * std::exp(-double{in_nats(selection.cost)});
    if (Candidate* listed = find(selection.symbols)) {
      listed->probability += probability;
    } else {
      candidates_.push_back({std::move(selection), probability});
    }
  }
}

ShapedAcronym Abbreviator::write(const Candidate& candidate) const {
  Writing writing = write_acronym(formation_.languages(), name_, candidate.selection);
  ShapedAcronym shaped{std::move(writing.text), static_cast<float>(candidate.probability), writing.type, {}};
  for (const uint16_t unit : candidate.selection.units) shaped.letters.push_back(name_[unit].offset);
  return shaped;
}

std::vector<ShapedAcronym> Abbreviator::best(size_t limit) const {
  std::vector<ShapedAcronym> best;
  for (size_t rank = 0; rank < std::min(limit, candidates_.size()); ++rank) best.push_back(write(candidates_[rank]));
  return best;
}

std::optional<size_t> Abbreviator::include(std::string_view acronym) {
  if (probability_per_weight_ == 0) return std::nullopt;
  read_acronym(formation_.languages(), acronym, acronym_);
  if (const Candidate* listed = find(acronym_.symbols)) return listed - candidates_.data();
  const std::optional<Alignment> alignment = aligner_.align(name_.text(), acronym);
  if (!alignment || alignment->letters.empty()) return std::nullopt;
  Selection selection{{}, acronym_.symbols, static_cast<Cost>(alignment->cost * kNat)};
  uint16_t unit = 0;
  for (const uint32_t offset : alignment->letters) {
    while (name_[unit].offset < offset) ++unit;
    selection.units.push_back(unit++);
  }
  const double probability = weight_of(selection) * probability_per_weight_;
  candidates_.push_back({std::move(selection), std::max(probability, std::numeric_limits<double>::min())});
  return candidates_.size() - 1;
}

std::optional<float> Abbreviator::shape_score(std::string_view acronym) {
  const std::optional<size_t> index = include(acronym);
  if (!index) return std::nullopt;
  return static_cast<float>(std::log(candidates_[*index].probability));
}

}  // namespace acrofast
