// What the reader weighs. A candidate's log-odds against "no definition here" is the weighted sum of its features.
#pragma once

#include <array>
#include <cstdint>

#include "base/bits.h"
#include "base/named_enum.h"

namespace acrofast::definitions {

// clang-format off
#define ACROFAST_DEFINITION_FEATURES(F)                                                                               \
  /* The kind of site. */                                                                                             \
  F(InRound) F(InSquare) F(BeforeBracket) F(Glossary) F(Column) F(Heading) F(CommaList) F(Reversed) F(Apposition)     \
  F(StandsFor) F(Named) F(Aliased)                                                                                    \
  /* What surrounds the short form. */                                                                                \
  F(Announced) F(Quoted) F(Attached) F(LaterItem) F(MoreItems) F(FirstWordOnly) F(BeforeNumber) F(AfterAside)         \
  F(MidLine) F(Bracketed) F(Linked) F(AffixRemoved) F(BareCue) F(WordBetween) F(Tag)                                  \
  /* Its shape. */                                                                                                    \
  F(OneLetter) F(TwoLetters) F(NoCapital) F(LongNoCapital) F(OneCapital) F(LikeName) F(HasSpace) F(HasPlainWord)      \
  F(StartsWithDigit) F(ManyDigits) F(Roman) F(Dotted) F(HasBracket) F(Clipped) F(FunctionWord) F(VeryLong)            \
  F(Numeral) F(Signed) F(WordLike) F(Rotated)                                                                         \
  /* Where each of its letters comes from. */                                                                         \
  F(Initial) F(PartInitial) F(FunctionInitial) F(AfterPrefix) F(Spelled) F(Hump) F(Adjacent) F(InnerConsonant)        \
  F(InnerVowel) F(InnerLower) F(WordFinal) F(Orphan) F(FirstInner) F(DroppedLetter) F(DroppedFirst) F(DroppedLast)    \
  F(DroppedDigit) F(DroppedNumber) F(DroppedSuffix) F(Shuffled)                                                       \
  /* Words that give no letter. */                                                                                    \
  F(SkippedLinking) F(SkippedFunction) F(SkippedSymbol) F(SkippedPart) F(SkippedWord) F(SkippedFree) F(TailWord)      \
  F(TailFunction) F(TailPart) F(LeadWord) F(LeadPart) F(LeadSymbol) F(LeadEnclosed)                                   \
  /* The long form as a whole. */                                                                                     \
  F(Exact) F(ExactLong) F(AllInitials) F(NoSkips) F(OneWord) F(OneWordPrefix) F(TitleCase) F(MixedCase)               \
  F(CapitalsAgree) F(CapitalUnused) F(AllCapitals) F(Identifier) F(HoldsAcronym) F(Contiguous) F(BarelyLonger)        \
  F(SameEnding) F(CrossesComma) F(CrossesList) F(CrossesLine) F(CrossesColumn) F(CrossesQuote) F(CrossesAside)        \
  F(CrossesDot) F(CrossesBracket) F(Formula) F(Enclosed) F(EndingOnly) F(Unfinished) F(OneTaken) F(PlainMisfit)       \
  F(NameMisfit) F(BriefMisfit) F(StartsInList) F(PieceMisfit) F(CapitalMisfit) F(RotatedMisfit) F(Length)             \
  /* The text around a short form that does not look like an acronym. */                                              \
  F(PlainRecurs) F(LoneWord) F(InSequence)                                                                            \
  /* Its edges. */                                                                                                    \
  F(StartsAtStop) F(StartsAfterFunction) F(StartsAfterComma) F(StartsInWord) F(StartsAfterSlash) F(StartsCapitals)    \
  F(StartsInCapitals) F(StartsWithFunction) F(AfterSameInitial) F(EndsWithFunction) F(EndsAtStop) F(EndsAtComma)      \
  F(EndsAtGap) F(EndsCapitals) F(EndsBeforeFunction) F(EndsInPhrase) F(EndsInCapitals)                                \
  /* Costly ones, for the sites that the others leave in doubt. */                                                    \
  F(Reviewed) F(FirstScore) F(Unaligned) F(AlignerCost) F(AlignerLetters) F(AlignerRegret) F(Recurs)
// clang-format on

#define ACROFAST_AS_CONSTANT(name) k##name,
enum class Feature : uint8_t { ACROFAST_DEFINITION_FEATURES(ACROFAST_AS_CONSTANT) kCount };

constexpr size_t kFeatureCount = static_cast<size_t>(Feature::kCount);
inline const std::vector<std::string> kFeatureNames{ACROFAST_DEFINITION_FEATURES(ACROFAST_AS_NAME)};

using FeatureRow = std::array<float, kFeatureCount>;

// Features of a site or a short form, which are those before kInitial.
using FeatureSet = uint64_t;
static_assert(static_cast<int>(Feature::kInitial) <= 64);
constexpr FeatureSet only(Feature feature, bool holds = true) { return FeatureSet{holds} << static_cast<int>(feature); }

// Sums weighted features, and for training also keeps them.
class Tally {
 public:
  explicit Tally(const FeatureRow& weights, FeatureRow* row = nullptr) : weights_(weights), row_(row) {}

  void add(Feature feature, float value = 1) {
    score_ += weights_[static_cast<size_t>(feature)] * value;
    if (row_) (*row_)[static_cast<size_t>(feature)] += value;
  }
  void add(FeatureSet set) {
    for (; set; set &= set - 1) add(static_cast<Feature>(lowest_bit(set)));
  }
  float score() const { return score_; }

 private:
  const FeatureRow& weights_;
  FeatureRow* row_;
  float score_ = 0;
};

}  // namespace acrofast::definitions
