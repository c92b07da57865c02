#include "align/selections.h"

#include <algorithm>
#include <cmath>
#include <queue>
#include <tuple>

namespace acrofast {
namespace {

// Many paths may spell one acronym; this bounds the search when nearly all do.
constexpr size_t kPathsPerSelection = 4;
constexpr size_t kShortestAcronym = 2;
// Acronyms of syllables are meant to be said, so two vowels or two consonants seldom meet between their pieces.
constexpr double kHardJoint = 0.15;

bool abbreviates(const Name& name, const Selection& selection) {
  const size_t size = selection.units.size();
  const bool clips =
      size == 1 && selection.units[0] == 0 && name.words().size() == 1 && !name.language().clipping_marks.empty();
  return size < name.size() && (size >= kShortestAcronym || clips);
}

// A* search with an exact estimate.
class CheapestPaths {
 public:
  explicit CheapestPaths(const Name& name) : name_(name) { waiting_.push({0, 0, kNone, 0, 0}); }

  bool next(Selection& selection) {
    if (waiting_.empty()) return false;
    Path path = waiting_.top();
    waiting_.pop();
    while (path.position < name_.size()) path = advance(path);
    selection.cost = path.cost;
    selection.units.clear(), selection.symbols.clear();
    for (uint32_t step = path.last_taken; step != kNone; step = taken_[step].previous) {
      selection.units.push_back(taken_[step].unit);
      selection.symbols.push_back(taken_[step].symbol);
    }
    std::reverse(selection.units.begin(), selection.units.end());
    std::reverse(selection.symbols.begin(), selection.symbols.end());
    return true;
  }

 private:
  struct Path {
    Cost best_total, cost;
    uint32_t last_taken;
    uint16_t position;
    uint8_t state;

    bool operator<(const Path& other) const {
      return std::tie(best_total, last_taken, position) > std::tie(other.best_total, other.last_taken, other.position);
    }
  };
  struct Taken {
    uint32_t previous;
    char32_t symbol;
    uint16_t unit;
  };

  // `symbol` is 0 for dropping the unit.
  Path step(const Path& path, Cost cost, uint8_t state, char32_t symbol) {
    const Name::Place& place = name_[path.position];
    const Unit* after = place.unit + 1;
    const Cost rest = place.ends_segment ? 0 : std::min(after->drop_all[state], after->keep_some[state]);
    if (symbol) taken_.push_back({path.last_taken, symbol, path.position});
    return {path.cost + cost + rest + place.least_after, path.cost + cost,
            symbol ? static_cast<uint32_t>(taken_.size() - 1) : path.last_taken,
            static_cast<uint16_t>(path.position + 1), place.ends_segment ? uint8_t{0} : state};
  }

  // Returns the best way on, and leaves the others waiting.
  Path advance(const Path& path) {
    const Unit& unit = *name_[path.position].unit;
    const uint8_t kept = name_.model().after_keep[path.state];
    Path best = step(path, unit.keep[path.state], kept, unit.symbol);
    const auto consider = [&](Path other) {
      if (other.best_total < best.best_total) std::swap(other, best);
      waiting_.push(other);
    };
    consider(step(path, unit.drop[path.state], name_.model().after_drop[path.state], 0));
    if (unit.stand_in) consider(step(path, unit.keep[path.state] + unit.stand_in_extra, kept, unit.stand_in));
    return best;
  }

  const Name& name_;
  std::priority_queue<Path> waiting_;
  std::vector<Taken> taken_;
};

// How many of a word's first units are taken, and how likely that is.
using Choices = std::vector<std::pair<size_t, double>>;

bool is_minor(const Name::Word& word) { return word.kind == WordKind::kLinking || word.kind == WordKind::kFunction; }

bool is_vowel(const Name& name, size_t unit) {
  return name.language().vowels.find(name[unit].unit->symbol) != std::u32string::npos;
}

// A first syllable ends after its vowels, or one or two consonants later: Pe, Pen, Penn.
Choices syllable_choices(const Name& name, const Name::Word& word) {
  if (is_minor(word)) return {{0, 0.7}, {1, 0.3}};
  size_t open = 0;
  while (open < word.size() && !is_vowel(name, word.begin + open)) ++open;
  while (open < word.size() && is_vowel(name, word.begin + open)) ++open;
  size_t closed = open;
  while (closed < std::min(word.size(), open + 2) && !is_vowel(name, word.begin + closed)) ++closed;
  const double each = 0.6 / static_cast<double>(closed - open + 1);
  Choices choices{{0, 0.05}, {1, open == 1 ? 0.35 + each : 0.35}};
  for (size_t end = std::max<size_t>(open, 2); end <= closed; ++end) choices.emplace_back(end, each);
  return choices;
}

Choices word_choices(const Name::Word& word) {
  const double kept = is_minor(word) ? 0.25 : 0.7;
  return {{0, 1 - kept}, {word.size(), kept}};
}

// It neither starts nor ends in a minor word. Syllables must be more than initials, and whole words must leave out
// more than the minor ones.
bool suits(const Name& name, Style style, const Selection& selection) {
  if (!abbreviates(name, selection)) return false;
  const auto word_of = [&](size_t unit) { return name.words()[name[unit].word]; };
  const std::vector<uint16_t>& units = selection.units;
  if (is_minor(word_of(units.front())) || is_minor(word_of(units.back()))) return false;
  if (style == Style::kSyllables) {
    return std::any_of(units.begin(), units.end(), [&](size_t unit) { return unit > word_of(unit).begin; });
  }
  return std::any_of(name.words().begin(), name.words().end(), [&](const Name::Word& word) {
    return !is_minor(word) && !std::binary_search(units.begin(), units.end(), word.begin);
  });
}

}  // namespace

void add_cheapest(const Name& name, size_t count, std::vector<Selection>& selections) {
  CheapestPaths paths(name);
  Selection selection;
  std::vector<uint64_t> spelled;
  for (size_t left = count * kPathsPerSelection; left > 0 && spelled.size() < count && paths.next(selection); --left) {
    const uint64_t hash = hash_symbols(selection.symbols);
    if (!abbreviates(name, selection) || std::find(spelled.begin(), spelled.end(), hash) != spelled.end()) continue;
    spelled.push_back(hash);
    selections.push_back(selection);
  }
}

void add_styled(const Name& name, Style style, size_t count, std::vector<Selection>& selections) {
  std::vector<Selection> beam(1), longer;
  for (const Name::Word& word : name.words()) {
    longer.clear();
    for (const auto& [taken, share] : style == Style::kWords ? word_choices(word) : syllable_choices(name, word)) {
      for (Selection selection : beam) {
        const bool hard_to_say = style == Style::kSyllables && taken > 0 && !selection.units.empty() &&
                                 is_vowel(name, selection.units.back()) == is_vowel(name, word.begin);
        selection.cost += as_cost(hard_to_say ? share * kHardJoint : share);
        for (size_t unit = word.begin; unit < word.begin + taken; ++unit) {
          selection.units.push_back(static_cast<uint16_t>(unit));
          selection.symbols.push_back(name[unit].unit->symbol);
        }
        longer.push_back(std::move(selection));
      }
    }
    std::stable_sort(longer.begin(), longer.end(), [](const auto& a, const auto& b) { return a.cost < b.cost; });
    longer.resize(std::min(longer.size(), count));
    beam.swap(longer);
  }
  const auto unsuited = [&](const Selection& selection) { return !suits(name, style, selection); };
  beam.erase(std::remove_if(beam.begin(), beam.end(), unsuited), beam.end());
  if (beam.empty()) return;
  const Cost least = beam.front().cost;
  double total = 0;
  for (const Selection& selection : beam) total += std::exp(in_nats(least - selection.cost));
  for (Selection& selection : beam) {
    selection.cost -= least + as_cost(total);
    selections.push_back(std::move(selection));
  }
}

}  // namespace acrofast
