// A phrase as the costs of keeping and dropping each unit: what the aligner, the matcher and the abbreviator search.
#pragma once

#include <string_view>
#include <vector>

#include "align/features.h"
#include "text/tokenizer.h"

namespace acrofast {

class Formation;

// A word as written, and what stands before it. Costs are cached by the text, so any id will do, kNone too.
struct PhraseWord {
  uint32_t id;
  std::string_view text;
  Gap gap;
};

// A phrase with more units than this has no acronym.
constexpr size_t kMaxUnits = 512;

struct Unit {
  char32_t symbol, stand_in;
  uint32_t offset;         // bytes into its word
  uint16_t word;           // counted from the first word of its segment
  int16_t stand_in_extra;  // what writing the stand-in costs beyond `keep`
  ByState<uint16_t> keep, drop;
  // From this unit to the end of its segment: dropping all, and the cheapest way that keeps something.
  ByState<uint16_t> drop_all, keep_some;
};

// Units that the model reads with one run of states: a word, or a whole name in a syllabic language.
struct Segment {
  uint32_t begin, end;  // in Lattice::units()
  uint32_t first_word;
  Role role;
  Cost least_after;  // the least that the later segments can cost
};

// Holds scratch space and a cache of words, of 42 MB at most: one for each thread.
class Lattice {
 public:
  explicit Lattice(const Formation& formation) : formation_(formation) {}

  // False if the phrase has no units or too many, or its language has no weights.
  bool read(Span<PhraseWord> words);
  bool too_long() const { return size_ > kMaxUnits; }

  const Language& language() const { return *language_; }
  const FormationModel& model() const { return *model_; }
  const std::vector<Segment>& segments() const { return segments_; }
  const Unit* units() const { return units_.data(); }
  size_t size() const { return size_; }

  // The features of a segment of the phrase just read. Valid until the next call.
  UnitFeatures& describe(Span<PhraseWord> words, const Segment& segment);

 private:
  struct Cached {
    uint64_t key;
    uint32_t begin, end;
  };

  bool choose_language(Span<PhraseWord> words);
  bool add_segment(Span<PhraseWord> words, size_t first_word, Role role);
  void score_units(UnitFeatures& features);
  ByState<Cost> log_odds(const std::vector<uint32_t>& features) const;

  const Formation& formation_;
  const Language* language_ = nullptr;
  const FormationModel* model_ = nullptr;
  uint8_t language_index_ = 0;
  std::vector<Segment> segments_;
  size_t size_ = 0, cached_units_ = 0, phrases_read_ = 0;
  std::vector<Unit> units_;
  std::vector<Cached> cache_;
  Spelling spelling_;
  UnitFeatures features_;
};

// Splits a phrase into `words`, which view it. False, and no words, if it is far too long to have an acronym.
bool split_phrase(Tokenizer& tokenizer, std::string_view phrase, std::vector<PhraseWord>& words);

// A clipped word is any proper start of its word, each as likely as the next.
Cost clipping_cost(size_t units_in_word);

}  // namespace acrofast
