#pragma once

#include <algorithm>
#include <vector>

#include "count/runs.h"

namespace acrofast {

// Finds the frequent n-grams among a bucket's runs, level by level: only the runs of a frequent n-gram are looked at
// for its extensions. Linear in the runs' total length. Holds scratch space: one for each thread.
class NgramWalk {
 public:
  NgramWalk(size_t min_count, size_t longest) : min_count_(min_count), levels_(longest + 1) {}

  // Calls visit(runs, n) for each n-gram with n >= 2 and min_count occurrences or more, before its extensions.
  // Runs of one word are visited too, with n = 1, however few they are.
  template <typename Visit>
  void walk(Span<Run> runs, Visit&& visit) {
    group(runs, levels_[0], 1, [](Run run) {
      return uint64_t{run[0] & kWordMask} << 32 | (run[0] & kLastWord ? kNone : run[1] & kWordMask);
    });
    for_each_group(levels_[0], [&](Span<Run> same) {
      if (same[0][0] & kLastWord) {
        visit(same, size_t{1});
      } else if (same.size() >= min_count_) {
        descend(same, 2, visit);
      }
    });
  }

 private:
  static constexpr uint64_t kEnded = UINT64_MAX;

  struct Level {
    Buffer<Run> runs;
    std::vector<uint32_t> ends;
  };

  template <typename Visit>
  void descend(Span<Run> runs, size_t n, Visit& visit) {
    visit(runs, n);
    if (n + 1 >= levels_.size()) return;
    group(runs, levels_[n], min_count_, [n](Run run) { return run[n - 1] & kLastWord ? kEnded : run[n] & kWordMask; });
    for_each_group(levels_[n], [&](Span<Run> same) { descend(same, n + 1, visit); });
  }

  template <typename Visit>
  static void for_each_group(const Level& level, Visit&& visit) {
    uint32_t begin = 0;
    for (const uint32_t end : level.ends) {
      visit(Span<Run>(level.runs.data() + begin, end - begin));
      begin = end;
    }
  }

  // Puts runs with equal keys together, in their order, and drops groups smaller than `smallest`.
  template <typename KeyOf>
  void group(Span<Run> runs, Level& level, size_t smallest, KeyOf key_of) {
    int bits = 4;
    while ((size_t{1} << bits) < runs.size() * 2) ++bits;
    const size_t mask = (size_t{1} << bits) - 1;
    slots_.assign(mask + 1, 0);
    keys_.resize(runs.size() + 1);
    sizes_.resize(runs.size() + 1);
    group_of_.resize(runs.size());
    uint32_t groups = 0;
    for (size_t index = 0; index < runs.size(); ++index) {
      const uint64_t key = key_of(runs[index]);
      size_t at = key * 0xc2b2ae3d27d4eb4f >> (64 - bits);
      // An empty slot points at the spare key 0, which is set to match, so that one comparison serves both cases.
      keys_[0] = key;
      while (keys_[slots_[at]] != key) at = (at + 1) & mask;
      const bool is_new = slots_[at] == 0;
      sizes_[groups + 1] = 0;
      keys_[groups + 1] = key;
      groups += is_new;
      slots_[at] = is_new ? groups : slots_[at];
      ++sizes_[group_of_[index] = slots_[at]];
    }

    level.ends.clear();
    uint32_t kept = 0, dropped = static_cast<uint32_t>(runs.size());
    for (uint32_t id = 1; id <= groups; ++id) {
      const uint32_t size = sizes_[id];
      if (size >= smallest && keys_[id] != kEnded) {
        sizes_[id] = kept;
        level.ends.push_back(kept += size);
      } else {
        sizes_[id] = dropped -= size;
      }
    }
    if (kept == 0) return;
    level.runs.resize(runs.size());
    for (size_t index = 0; index < runs.size(); ++index) level.runs[sizes_[group_of_[index]]++] = runs[index];
  }

  size_t min_count_;
  std::vector<Level> levels_;
  std::vector<uint32_t> slots_;
  Buffer<uint64_t> keys_;
  Buffer<uint32_t> sizes_, group_of_;
};

}  // namespace acrofast
