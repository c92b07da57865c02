// Finds given strings in a shard, however they are spaced and whatever particle follows them.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "align/units.h"
#include "base/hash_map.h"
#include "corpus/shard.h"

namespace acrofast {

// Numbers strings by their symbols (see Spelling). Read-only once it is filled, so threads share it.
class TermTable {
 public:
  // `symbols` is about how many will be added, over all terms.
  explicit TermTable(size_t symbols);

  uint32_t add(std::u32string_view symbols);
  size_t size() const { return ids_.size(); }

  // By hash_symbols(). May be true of what starts no term.
  bool may_start(uint64_t hash) const { return marks(hash) & kStart; }
  uint32_t find(uint64_t hash) const {
    const uint32_t* id = marks(hash) & kWhole ? ids_.find(hash) : nullptr;
    return id ? *id : kNone;
  }

 private:
  static constexpr uint64_t kStart = 1, kWhole = 2;

  size_t place(uint64_t hash) const { return (hash ^ hash >> 31) * 0xc2b2ae3d27d4eb4f >> shift_; }
  uint64_t marks(uint64_t hash) const { return filter_[place(hash) / 32] >> place(hash) % 32 * 2; }
  void mark(uint64_t hash, uint64_t kind) { filter_[place(hash) / 32] |= kind << place(hash) % 32 * 2; }

  HashMap<uint32_t> ids_;
  std::vector<uint64_t> filter_;  // two bits for each place; most lookups miss, and this answers them from cache
  int shift_ = 54;
};

// A term that fills whole tokens, but for a particle.
struct Hit {
  uint32_t term, position;
  uint8_t length;    // in tokens
  uint8_t particle;  // 0 for none; else a number that is the same for the same particle

  uint32_t end() const { return position + length; }
};

// One for each shard.
class TermFinder {
 public:
  TermFinder(const Languages& languages, const TermTable& terms, const Shard& shard);

  // In order of position. Valid until the next call.
  const std::vector<Hit>& find(const Document& document);

  // By term, how often it was only the start of a word in the documents read so far. Call it once, after them.
  std::vector<uint32_t> count_starts();
  // The same for the middle and the end of a word.
  std::vector<uint32_t> count_insides() const;

 private:
  struct FormTerms {
    uint64_t hash = 0;
    uint32_t whole = kNone, stem = kNone;
    uint32_t uses = 0;
    uint8_t particle = 0;  // that follows the stem
    bool goes_on = false;  // a term may start with all of it
  };

  std::u32string_view symbols_of(uint32_t form) const {
    return std::u32string_view(symbols_).substr(ends_[form], ends_[form + 1] - ends_[form]);
  }
  uint8_t particle_of(std::u32string_view rest) const;
  FormTerms read_form(std::u32string_view symbols) const;
  void follow(uint32_t start, uint64_t hash);
  template <typename Visit>
  bool walk(uint64_t& hash, std::u32string_view symbols, Visit&& visit) const;

  const TermTable& terms_;
  const Shard& shard_;
  HashMap<uint8_t> particles_;
  std::u32string symbols_;
  std::vector<uint32_t> ends_{0};
  std::vector<FormTerms> forms_;
  std::vector<uint32_t> starts_;
  std::vector<Hit> hits_;
};

// A document's hits, grouped by term.
class HitIndex {
 public:
  explicit HitIndex(size_t terms) : group_of_(terms, kNone) {}

  void read(Span<Hit> hits);
  // Those that the document has, in order of their first hit.
  const std::vector<uint32_t>& terms() const { return terms_; }
  // In order of position.
  Span<Hit> of(uint32_t term) const {
    const uint32_t group = group_of_[term];
    return group == kNone ? Span<Hit>() : Span<Hit>(grouped_).slice(ends_[group], ends_[group + 1]);
  }

 private:
  std::vector<uint32_t> group_of_, terms_, ends_;
  std::vector<Hit> grouped_;
};

}  // namespace acrofast
