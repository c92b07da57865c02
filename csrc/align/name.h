// A name to be abbreviated, and what an acronym takes from each of its words.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "align/lattice.h"

namespace acrofast {

// One way to abbreviate a name.
struct Selection {
  std::vector<uint16_t> units;  // those taken, in order
  std::u32string symbols;       // what is written for each: itself or its stand-in
  Cost cost = 0;
};

enum class Taking : uint8_t { kNothing, kWhole, kInitial, kStart, kEnd, kInitialAndMore, kInside };

class Name {
 public:
  // In a syllabic language the words are those that the lexicon finds, whatever the spacing.
  struct Word {
    uint16_t begin, end;  // units
    uint64_t hash;
    uint8_t rarity;  // 0 if the lexicon lacks it
    WordKind kind;
    Gap gap;

    size_t size() const { return size_t{end} - begin; }
  };
  struct Place {
    const Unit* unit;
    uint32_t offset;  // bytes into the text
    uint16_t word;
    bool ends_segment;
    Cost least_after;  // its segment's
  };
  // What a selection takes from one word.
  struct Piece {
    Taking taking;
    uint16_t count;
  };

  // Reads the phrase that the lattice has just read from `words`. The name views all three.
  void read(std::string_view text, Span<PhraseWord> words, Lattice& lattice);

  std::string_view text() const { return text_; }
  const Language& language() const { return *language_; }
  const FormationModel& model() const { return *model_; }
  const std::vector<Word>& words() const { return words_; }
  const Place& operator[](size_t unit) const { return places_[unit]; }
  size_t size() const { return places_.size(); }

  // One piece for each word.
  void find_pieces(const Selection& selection, std::vector<Piece>& pieces) const;

 private:
  std::string_view text_;
  const Language* language_ = nullptr;
  const FormationModel* model_ = nullptr;
  std::vector<Word> words_;
  std::vector<Place> places_;
};

}  // namespace acrofast
