#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/bits.h"
#include "base/pages.h"

namespace acrofast {

// A flat map from 64-bit hashes to small values. Keys are taken to be distinct where their hashes are.
template <typename Value>
class HashMap {
 public:
  explicit HashMap(size_t expected = 8) { reset(expected); }

  // Empties the map and sizes it for `expected` keys.
  void reset(size_t expected) {
    bits_ = 4;
    while ((size_t{1} << bits_) < expected * 2) ++bits_;
    assign_on_huge_pages(slots_, size_t{1} << bits_);
    size_ = 0;
  }

  const Value* find(uint64_t key) const {
    const Slot& slot = slots_[probe(stored(key))];
    return slot.key ? &slot.value : nullptr;
  }

  // Adds the key with `initial` if it is new. The reference lasts until the next call.
  Value& at(uint64_t key, const Value& initial = Value{}) {
    if (size_ * 2 >= slots_.size()) grow();
    Slot& slot = slots_[probe(stored(key))];
    if (!slot.key) slot = {stored(key), initial}, ++size_;
    return slot.value;
  }

  void prefetch_key(uint64_t key) const { prefetch(&slots_[home(stored(key))]); }
  size_t size() const { return size_; }

 private:
  struct Slot {
    uint64_t key = 0;
    Value value{};
  };

  static uint64_t stored(uint64_t key) { return key ? key : 0x51ed27; }
  size_t home(uint64_t key) const { return (key ^ key >> 29) * 0x9e3779b97f4a7c15 >> (64 - bits_); }

  size_t probe(uint64_t key) const {
    size_t at = home(key);
    while (slots_[at].key && slots_[at].key != key) at = (at + 1) & (slots_.size() - 1);
    return at;
  }

  void grow() {
    std::vector<Slot> old;
    assign_on_huge_pages(old, slots_.size() * 2);
    old.swap(slots_);
    ++bits_;
    for (const Slot& slot : old) {
      if (slot.key) slots_[probe(slot.key)] = slot;
    }
  }

  std::vector<Slot> slots_;
  int bits_ = 0;
  size_t size_ = 0;
};

}  // namespace acrofast
