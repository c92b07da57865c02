// One language's formation weights. docs/formation.md describes the model.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <stdexcept>
#include <string_view>
#include <vector>

#include "base/hash.h"
#include "base/span.h"

namespace acrofast {

// Costs and log-odds are in fixed point, so that sums are the same in any order.
using Cost = int32_t;
constexpr Cost kNat = 128;
inline float in_nats(Cost cost) { return static_cast<float>(cost) / kNat; }
inline Cost as_cost(double probability) { return static_cast<Cost>(std::lround(-kNat * std::log(probability))); }

// A state sums up what was kept and dropped so far in a word. State 0 is the word's start.
constexpr size_t kStates = 8;
template <typename T>
using ByState = std::array<T, kStates>;

// Never 0, which marks a free slot.
inline uint32_t key_of(uint64_t hash) { return static_cast<uint32_t>(hash) | 1; }

inline uint64_t extend_hash(uint64_t hash, char32_t symbol) { return (hash + symbol + 1) * 0x9fb21c651e98df25; }

inline uint64_t hash_symbols(std::u32string_view symbols) {
  uint64_t hash = 0;
  for (const char32_t symbol : symbols) hash = extend_hash(hash, symbol);
  return hash;
}

// A frozen map from key_of() keys. An absent key has the value T{}.
template <typename T>
class KeyedTable {
 public:
  KeyedTable() : slots_(1) {}
  KeyedTable(Span<uint32_t> keys, Span<T> values) {
    if (keys.size() != values.size()) throw std::invalid_argument("a table's keys and values differ in number");
    size_t size = 1;
    while (size <= 2 * keys.size()) size *= 2;
    slots_.resize(size);
    for (size_t index = 0; index < keys.size(); ++index) slots_[probe(keys[index])] = {keys[index], values[index]};
  }

  const T& operator[](uint32_t key) const { return slots_[probe(key)].value; }

 private:
  struct Slot {
    uint32_t key;
    T value;
  };

  size_t probe(uint32_t key) const {
    const size_t mask = slots_.size() - 1;
    size_t at = (key >> 1) & mask;
    while (slots_[at].key && slots_[at].key != key) at = (at + 1) & mask;
    return at;
  }

  std::vector<Slot> slots_;
};

// Common words, each with -log of its frequency in whole nats, for finding the parts of a compound.
struct WordCounts {
  static uint32_t key(uint64_t symbols_hash) { return key_of(mix(symbols_hash)); }
  int rarity(uint64_t symbols_hash) const { return rarities[key(symbols_hash)]; }  // 0 if it is not listed

  KeyedTable<uint8_t> rarities;
};

// A softmax over a name's candidates, and over the chance that its acronym is none of them.
struct Reranker {
  KeyedTable<int16_t> weights;
  float cost_weight = 1;
  float unlisted = 0;                        // the log-weight of "none of them"
  float syllable_share = 0, word_share = 0;  // the priors of the styles in selections.h
};

struct FormationModel {
  ByState<uint8_t> after_keep{}, after_drop{};
  ByState<int16_t> bias{};
  KeyedTable<ByState<int16_t>> weights;  // a feature's share of the log-odds of keeping a unit
  WordCounts lexicon;
  float usual_max_cost = 0;
  Reranker reranker;
  KeyedTable<uint8_t>
      final_form_from;  // by WordCounts::key, the length from which acronyms end in a letter's final form
};

}  // namespace acrofast
