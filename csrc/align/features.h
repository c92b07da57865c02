// What the model sees of each unit. Weights are keyed by these features, so a change here means training again.
#pragma once

#include <string>
#include <vector>

#include "align/units.h"

namespace acrofast {

// All that a word's costs take from the rest of its phrase.
struct Role {
  enum Position : uint8_t { kOnly, kFirst, kMiddle, kLast };

  Position position = kOnly;
  uint8_t words = 1;    // in the phrase, up to kManyWords
  uint8_t repeats = 1;  // words in a row, ending here, that have one initial: 3 for the "Web" of W3C
  bool joined_before = false, joined_after = false;  // by a hyphen
  bool shouted = false;                              // the phrase is in capitals, so they say nothing

  static constexpr uint8_t kManyWords = 5;

  uint64_t code() const {
    return static_cast<uint64_t>(position | words << 2 | joined_before << 5 | joined_after << 6 | shouted << 7 |
                                 repeats << 8);
  }
};

enum class WordKind : uint8_t { kPlain, kLinking, kFunction, kCapitals, kMixedCase, kNumber, kNoVowel };

template <typename Number>
Number capped(Number value, int cap) {
  return std::min(value, static_cast<Number>(cap));
}

// Hashes features. Each is told from the others by its place in its group.
class FeatureList {
 public:
  void clear() { keys_.clear(), place_ = 0; }
  void start_group(uint64_t first_place) { place_ = first_place; }

  template <typename... Values>
  void add(Values... values) {
    uint64_t hash = ++place_;
    ((hash = (hash << 7 | hash >> 57) * 0x9e3779b97f4a7c15 + static_cast<uint64_t>(values)), ...);
    keys_.push_back(key_of(mix(hash)));
  }

  const std::vector<uint32_t>& keys() const { return keys_; }

 private:
  uint64_t place_ = 0;
  std::vector<uint32_t> keys_;
};

// Describes the units of one spelling at a time. Holds scratch space.
class UnitFeatures {
 public:
  // The arguments must outlive the calls that follow.
  void start(const Language& language, const WordCounts& lexicon, const Spelling& spelling, Role role);

  // Valid until the next call.
  const std::vector<uint32_t>& of_unit(size_t at);
  // The features of the choice between a unit's own symbol and its stand-in.
  const std::vector<uint32_t>& of_stand_in(char32_t stand_in);

  // What an acronym may write in place of the unit, as X for the start of "transfer"; 0 if nothing.
  char32_t stand_in(size_t at) const;
  WordKind kind() const { return kind_; }
  const Part& part(size_t at) const { return (*parts_)[at]; }

 private:
  WordKind classify();
  void add_letter_features(size_t at);
  void add_syllable_features(size_t at);
  uint64_t gram(ptrdiff_t begin, ptrdiff_t end) const;
  uint64_t sound_at(ptrdiff_t at) const;

  const Language* language_ = nullptr;
  const WordCounts* lexicon_ = nullptr;
  const Spelling* spelling_ = nullptr;
  const std::vector<Part>* parts_ = nullptr;
  Role role_;
  WordKind kind_ = WordKind::kPlain;
  PartFinder part_finder_;
  std::string text_;
  FeatureList features_;
};

}  // namespace acrofast
