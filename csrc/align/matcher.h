// Finds all the acronyms of a list that a phrase can form, by walking their trie under a bound on the cost.
#pragma once

#include <string>
#include <vector>

#include "align/formation.h"

namespace acrofast {

// Read-only, so threads share it.
class AcronymTrie {
 public:
  // Takes acronym_key() spellings. An acronym's id is its index; several may have the same letters.
  AcronymTrie(const Languages& languages, const std::vector<std::string>& acronyms);

  static constexpr uint32_t kRoot = 0;
  size_t size() const { return nodes_.size() - 1; }

  // Frequent symbols have low codes, which are the quickest to follow. kNone if no acronym has the symbol.
  uint32_t code_of(char32_t symbol) const { return symbol < codes_.size() ? codes_[symbol] : kNone; }
  // Where clipped words start; kNone if there are none.
  uint32_t clipped_root() const { return clipped_root_; }

  // kNone if there is no such child.
  uint32_t child(uint32_t parent, uint32_t code) const {
    const Node& node = nodes_[parent];
    if (code >= kQuickCodes) return rare_child(parent, code);
    const uint64_t bit = uint64_t{1} << code;
    if (!(node.quick_children & bit)) return kNone;
    return node.first_child + static_cast<uint32_t>(count_bits(node.quick_children & (bit - 1)));
  }
  bool is_leaf(uint32_t node) const { return nodes_[node].first_child == nodes_[node + 1].first_child; }

  Span<uint32_t> acronyms_at(uint32_t node) const {
    return Span<uint32_t>(acronyms_).slice(nodes_[node].first_acronym, nodes_[node + 1].first_acronym);
  }

 private:
  static constexpr uint32_t kQuickCodes = 64;

  // In breadth-first order, so that a node's children and acronyms end where the next node's start.
  struct Node {
    uint64_t quick_children;
    uint32_t first_child, first_acronym;
  };

  void encode_symbols(std::vector<std::u32string>& keys);
  uint32_t rare_child(uint32_t parent, uint32_t code) const;

  std::vector<uint32_t> codes_;
  std::vector<Node> nodes_;
  std::vector<uint32_t> labels_;  // the code that leads to each node
  std::vector<uint32_t> acronyms_;
  uint32_t clipped_root_;
};

struct Match {
  uint32_t acronym;
  float cost;
};

// Holds scratch space: one for each thread.
class Matcher {
 public:
  Matcher(const Formation& formation, const AcronymTrie& trie);

  // Replaces `out` with each acronym that costs at most `max_cost`, once, at the cost that Aligner::align gives.
  // Formation::usual_max_cost is a good bound. If thousands of paths are alive at once, only the cheapest go on.
  void match(Span<PhraseWord> words, float max_cost, std::vector<Match>& out);

 private:
  struct Path {
    Cost cost;
    uint32_t node, state;
  };

  void walk(const Segment& segment, Cost budget);
  void finish(uint32_t node, Cost cost);
  void match_clipped(Cost budget, std::vector<Match>& out) const;

  const AcronymTrie& trie_;
  Lattice lattice_;
  std::vector<Path> paths_, next_paths_;
  std::vector<Path> finished_;   // the paths at the end of the segment, one for each node
  std::vector<uint32_t> slots_;  // where in finished_ each node may be
};

}  // namespace acrofast
