#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "base/errors.h"
#include "base/hash.h"

namespace acrofast {

constexpr uint32_t kNone = UINT32_MAX;

inline bool starts_with(std::string_view text, std::string_view start) { return text.substr(0, start.size()) == start; }

inline bool ends_with(std::string_view text, std::string_view end) {
  return text.size() >= end.size() && text.substr(text.size() - end.size()) == end;
}

// Many strings in one allocation. Adding one invalidates earlier views.
class StringList {
 public:
  uint32_t add(std::string_view text) {
    if (bytes_.size() + text.size() >= kNone) throw LimitError("more than 4 GB of words in one table");
    bytes_.append(text);
    ends_.push_back(static_cast<uint32_t>(bytes_.size()));
    return size() - 1;
  }
  std::string_view operator[](uint32_t id) const { return {bytes_.data() + ends_[id], ends_[id + 1] - ends_[id]}; }
  uint32_t size() const { return static_cast<uint32_t>(ends_.size() - 1); }
  const std::string& bytes() const { return bytes_; }
  const std::vector<uint32_t>& ends() const { return ends_; }

 private:
  std::string bytes_;
  std::vector<uint32_t> ends_{0};
};

// Numbers distinct strings in order of arrival.
class StringTable {
 public:
  StringTable() : slots_(16, Slot{0, kNone}) {}

  uint32_t find(std::string_view text) const { return slots_[probe(text, tag_of(text))].id; }
  bool contains(std::string_view text) const { return find(text) != kNone; }

  uint32_t add(std::string_view text) {
    const uint32_t tag = tag_of(text);
    Slot& slot = slots_[probe(text, tag)];
    if (slot.id != kNone) return slot.id;
    slot = {tag, strings_.add(text)};
    if (size_t{size()} * 2 > slots_.size()) grow();
    return size() - 1;
  }

  std::string_view operator[](uint32_t id) const { return strings_[id]; }
  uint32_t size() const { return strings_.size(); }
  const StringList& strings() const { return strings_; }

 private:
  struct Slot {
    uint32_t tag, id;
  };

  static uint32_t tag_of(std::string_view text) { return static_cast<uint32_t>(hash_text(text)); }

  size_t probe(std::string_view text, uint32_t tag) const {
    const size_t mask = slots_.size() - 1;
    size_t at = tag & mask;
    while (slots_[at].id != kNone && (slots_[at].tag != tag || strings_[slots_[at].id] != text)) at = (at + 1) & mask;
    return at;
  }

  void grow() {
    std::vector<Slot> larger(slots_.size() * 2, Slot{0, kNone});
    const size_t mask = larger.size() - 1;
    for (const Slot& slot : slots_) {
      if (slot.id == kNone) continue;
      size_t at = slot.tag & mask;
      while (larger[at].id != kNone) at = (at + 1) & mask;
      larger[at] = slot;
    }
    slots_.swap(larger);
  }

  StringList strings_;
  std::vector<Slot> slots_;
};

}  // namespace acrofast
