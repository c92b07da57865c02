#include "align/matcher.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "base/interrupt.h"

namespace acrofast {
namespace {

constexpr size_t kBeam = 4096;
// Under the cost at which a unit's sums saturate.
constexpr float kHighestCost = 500;
// Starts the key of a clipped word. No unit has this symbol.
constexpr char32_t kClipped = 1;

}  // namespace

void AcronymTrie::encode_symbols(std::vector<std::u32string>& keys) {
  std::vector<uint32_t> counts, symbols;
  for (const std::u32string& key : keys) {
    for (const char32_t symbol : key) {
      if (symbol >= counts.size()) counts.resize(symbol + size_t{1});
      if (counts[symbol]++ == 0) symbols.push_back(symbol);
    }
  }
  std::stable_sort(symbols.begin(), symbols.end(), [&](uint32_t a, uint32_t b) { return counts[a] > counts[b]; });
  codes_.assign(counts.size(), kNone);
  for (uint32_t code = 0; code < symbols.size(); ++code) codes_[symbols[code]] = code;
  for (std::u32string& key : keys) {
    for (char32_t& symbol : key) symbol = codes_[symbol];
  }
}

AcronymTrie::AcronymTrie(const Languages& languages, const std::vector<std::string>& acronyms) {
  std::vector<std::u32string> keys;
  std::vector<uint32_t> order;
  Spelling spelling;
  for (const std::string& acronym : acronyms) {
    const bool clipped = read_acronym(languages, acronym, spelling);
    if (spelling.size() > 0) order.push_back(static_cast<uint32_t>(keys.size()));
    keys.push_back(clipped ? kClipped + spelling.symbols : spelling.symbols);
  }
  encode_symbols(keys);
  std::stable_sort(order.begin(), order.end(), [&](uint32_t a, uint32_t b) { return keys[a] < keys[b]; });

  struct Range {
    size_t begin, end, depth;
  };
  std::vector<Range> ranges{{0, order.size(), 0}};
  labels_.push_back(kNone);
  for (size_t index = 0; index < ranges.size(); ++index) {
    auto [at, end, depth] = ranges[index];
    Node node{0, static_cast<uint32_t>(ranges.size()), static_cast<uint32_t>(acronyms_.size())};
    while (at < end && keys[order[at]].size() == depth) acronyms_.push_back(order[at++]);
    while (at < end) {
      const size_t begin = at;
      const uint32_t code = keys[order[at]][depth];
      while (at < end && keys[order[at]][depth] == code) ++at;
      ranges.push_back({begin, at, depth + 1});
      labels_.push_back(code);
      if (code < kQuickCodes) node.quick_children |= uint64_t{1} << code;
    }
    nodes_.push_back(node);
  }
  nodes_.push_back({0, static_cast<uint32_t>(ranges.size()), static_cast<uint32_t>(acronyms_.size())});
  clipped_root_ = child(kRoot, code_of(kClipped));
}

uint32_t AcronymTrie::rare_child(uint32_t parent, uint32_t code) const {
  if (code == kNone) return kNone;
  const auto end = labels_.begin() + nodes_[parent + 1].first_child;
  const auto found = std::lower_bound(labels_.begin() + nodes_[parent].first_child, end, code);
  return found != end && *found == code ? static_cast<uint32_t>(found - labels_.begin()) : kNone;
}

Matcher::Matcher(const Formation& formation, const AcronymTrie& trie)
    : trie_(trie), lattice_(formation), slots_(trie.size()) {}

void Matcher::match(Span<PhraseWord> words, float max_cost, std::vector<Match>& out) {
  out.clear();
  poll_interrupt();
  if (!(max_cost >= 0) || !lattice_.read(words)) return;
  const auto budget = static_cast<Cost>(std::min(max_cost, kHighestCost) * kNat);
  finished_.assign(1, Path{0, AcronymTrie::kRoot, 0});
  for (const Segment& segment : lattice_.segments()) walk(segment, budget - segment.least_after);
  for (const Path& path : finished_) {
    for (const uint32_t acronym : trie_.acronyms_at(path.node)) out.push_back({acronym, in_nats(path.cost)});
  }
  if (words.size() == 1) match_clipped(budget, out);
}

inline void Matcher::finish(uint32_t node, Cost cost) {
  uint32_t& slot = slots_[node];
  if (slot < finished_.size() && finished_[slot].node == node) {
    finished_[slot].cost = std::min(finished_[slot].cost, cost);
  } else {
    slot = static_cast<uint32_t>(finished_.size());
    finished_.push_back({cost, node, 0});
  }
}

// A path is finished, by dropping the rest, as soon as it reaches a node. It stays alive only while it can afford to
// keep another unit.
void Matcher::walk(const Segment& segment, Cost budget) {
  const FormationModel& model = lattice_.model();
  const Unit *unit = lattice_.units() + segment.begin, *const end = lattice_.units() + segment.end;
  const auto arrive = [&](const Path& path, const Unit* next) {
    const Cost whole = path.cost + (next == end ? 0 : next->drop_all[path.state]);
    if (whole <= budget) finish(path.node, whole);
    if (next != end && path.cost + next->keep_some[path.state] <= budget && !trie_.is_leaf(path.node)) {
      next_paths_.push_back(path);
    }
  };
  paths_.swap(finished_);
  finished_.clear();
  next_paths_.clear();
  for (const Path& path : paths_) arrive(path, unit);
  for (; !next_paths_.empty(); ++unit) {
    paths_.swap(next_paths_);
    next_paths_.clear();
    if (paths_.size() > kBeam) {
      std::sort(paths_.begin(), paths_.end(), [](const Path& a, const Path& b) {
        return std::tie(a.cost, a.node, a.state) < std::tie(b.cost, b.node, b.state);
      });
      paths_.resize(kBeam / 2);
    }
    const Unit* next = unit + 1;
    const uint32_t code = trie_.code_of(unit->symbol);
    const uint32_t stand_in_code = unit->stand_in ? trie_.code_of(unit->stand_in) : kNone;
    for (const Path& path : paths_) {
      const auto keep = [&](uint32_t written, Cost cost) {
        if (cost > budget) return;
        const uint32_t child = trie_.child(path.node, written);
        if (child != kNone) arrive({cost, child, model.after_keep[path.state]}, next);
      };
      const Cost kept = path.cost + unit->keep[path.state];
      keep(code, kept);
      if (stand_in_code != kNone) keep(stand_in_code, kept + unit->stand_in_extra);
      const Path dropped{path.cost + unit->drop[path.state], path.node, model.after_drop[path.state]};
      if (next != end && dropped.cost + next->keep_some[dropped.state] <= budget) next_paths_.push_back(dropped);
    }
  }
}

void Matcher::match_clipped(Cost budget, std::vector<Match>& out) const {
  uint32_t node = trie_.clipped_root();
  if (node == kNone || lattice_.size() < 2) return;
  const Cost cost = clipping_cost(lattice_.size());
  const Segment& word = lattice_.segments().front();
  for (size_t at = word.begin; at + 1 < word.end && cost <= budget; ++at) {
    node = trie_.child(node, trie_.code_of(lattice_.units()[at].symbol));
    if (node == kNone) return;
    for (const uint32_t acronym : trie_.acronyms_at(node)) out.push_back({acronym, in_nats(cost)});
  }
}

}  // namespace acrofast
