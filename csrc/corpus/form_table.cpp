#include "corpus/form_table.h"

#include <algorithm>
#include <array>

#include "base/interrupt.h"

namespace acrofast {
namespace {

constexpr size_t kBatch = 32;

constexpr std::array<std::array<uint64_t, 2>, 16> kKeptBytes = [] {
  std::array<std::array<uint64_t, 2>, 16> masks{};
  for (size_t size = 0; size < 16; ++size) {
    for (size_t byte = 0; byte < size; ++byte) masks[size][byte / 8] |= uint64_t{0xFF} << (byte % 8 * 8);
  }
  return masks;
}();

}  // namespace

// No token holds a zero byte, so padding is unambiguous. A long token's key is its 120-bit hash with a top byte set.
inline FormTable::Key FormTable::key_of(std::string_view text, const Token& token) {
  const std::string_view form = token.in(text);
  if (form.size() < 16 && token.begin + size_t{16} <= text.size()) {
    const auto& mask = kKeptBytes[form.size()];
    return {load<uint64_t>(form.data()) & mask[0], load<uint64_t>(form.data() + 8) & mask[1]};
  }
  if (form.size() > kLongestFormBytes) return {0, 0};
  if (form.size() >= 16) return {hash_text(form), hash_text(form, 0x5bd1e995) | uint64_t{0xFF} << 56};
  char padded[16] = {};
  std::memcpy(padded, form.data(), form.size());
  return load<Key>(padded);
}

inline size_t FormTable::home(Key key) const {
  return folded_product(key.low ^ 0x9e3779b97f4a7c15, key.high ^ 0xd6e8feb86659fd93) * 0xc2b2ae3d27d4eb4f >> 32 &
         (slots_.size() - 1);
}

void FormTable::add(std::string_view text, Span<Token> tokens, uint32_t* ids) {
  Key keys[kBatch];
  size_t homes[kBatch];
  for (size_t first = 0; first < tokens.size(); first += kBatch) {
    poll_interrupt(first / kBatch);
    const size_t count = std::min(kBatch, tokens.size() - first);
    for (size_t index = 0; index < count; ++index) {
      keys[index] = key_of(text, tokens[first + index]);
      homes[index] = home(keys[index]);
      prefetch(&slots_[homes[index]]);
    }
    for (size_t index = 0; index < count; ++index) {
      // If the table has grown meanwhile the old home is merely a wrong guess.
      const Slot& slot = slots_[homes[index]];
      const Key key = keys[index], found = slot.key();
      const bool is_there = (found.low == key.low) & (found.high == key.high);
      ids[first + index] = is_there ? slot.id : insert(key, tokens[first + index].in(text));
    }
  }
}

uint32_t FormTable::insert(Key key, std::string_view form) {
  if (key.low == 0 && key.high == 0) return 0;
  size_t at = home(key);
  for (; slots_[at].id; at = (at + 1) & (slots_.size() - 1)) {
    if (slots_[at].key().low == key.low && slots_[at].key().high == key.high) return slots_[at].id;
  }
  std::memcpy(slots_[at].words, &key, sizeof key);
  const uint32_t id = slots_[at].id = forms_.add(form);
  if (size_t{id} * 2 > slots_.size()) {
    std::vector<Slot> old(slots_.size() * 4);
    old.swap(slots_);
    for (const Slot& slot : old) {
      if (!slot.id) continue;
      for (at = home(slot.key()); slots_[at].id;) at = (at + 1) & (slots_.size() - 1);
      slots_[at] = slot;
    }
  }
  return id;
}

}  // namespace acrofast
