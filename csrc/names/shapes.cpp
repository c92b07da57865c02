#include "names/shapes.h"

#include <algorithm>

#include "base/named_enum.h"

namespace acrofast {
namespace {

// clang-format off
#define ACROFAST_SHAPE(X)                                                                                           \
  X(shape) X(shape_gap) X(size) X(name_size) X(taken_share) X(runs) X(name_words) X(whole_words) X(cut_words)       \
  X(keeps_start) X(keeps_end) X(uses) X(name_uses) X(stem_word_uses) X(run_uses_least) X(longest_run_uses)          \
  X(longest_run) X(cuts_in_words) X(cuts_at_spaces) X(rarest_dropped) X(commonest_kept) X(dropped_start_uses)    \
  X(joint_uses) X(loose_syllables) X(unbroken_word_uses) X(spaced_words) X(spaced_used) X(spaced_whole)             \
  X(spaced_entered_late) X(first_spaced_share)
// clang-format on
ACROFAST_NAMED_ENUM(shaped, ACROFAST_SHAPE)

constexpr float kLeastShape = -40, kNoWord = 16, kCommonUses = 3;
constexpr size_t kLongestPiece = 5;

class Describer {
 public:
  Describer(const KeyedTable<uint8_t>& frequencies, const Name& name) : frequencies_(frequencies), name_(name) {
    for (size_t unit = 0; unit < name.size(); ++unit) symbols_.push_back(name[unit].unit->symbol);
  }

  void describe(const Abbreviator::Candidate& candidate, double best, float* row) {
    const Selection& selection = candidate.selection;
    const std::u32string_view taken = selection.symbols;
    row[shaped::shape] = std::max(kLeastShape, static_cast<float>(std::log(candidate.probability)));
    row[shaped::shape_gap] = row[shaped::shape] - std::max(kLeastShape, static_cast<float>(std::log(best)));
    row[shaped::size] = static_cast<float>(taken.size());
    row[shaped::name_size] = static_cast<float>(name_.size());
    row[shaped::taken_share] = row[shaped::size] / row[shaped::name_size];
    row[shaped::name_words] = static_cast<float>(name_.words().size());
    row[shaped::keeps_start] = selection.units.front() == 0;
    row[shaped::keeps_end] = selection.units.back() + size_t{1} == name_.size();
    row[shaped::uses] = uses(taken);
    row[shaped::name_uses] = uses(symbols_);
    row[shaped::stem_word_uses] = uses(taken.substr(0, taken.size() - 1));
    row[shaped::dropped_start_uses] = uses(0, selection.units.front());
    describe_runs(selection.units, row);
    describe_words(selection, row);
    describe_joints(selection, row);
    describe_spacing(selection.units, row);
  }

 private:
  float uses(std::u32string_view symbols) const {
    return symbols.size() < 2 ? 0 : frequencies_[WordCounts::key(hash_symbols(symbols))] / Frequencies::kPerNat;
  }
  float uses(size_t begin, size_t end) const { return uses(std::u32string_view(symbols_).substr(begin, end - begin)); }

  // Between unit - 1 and unit.
  void describe_cut(size_t unit, float* row) const {
    if (unit == 0 || unit == name_.size()) return;
    row[shaped::cuts_in_words] += name_[unit - 1].word == name_[unit].word;
    row[shaped::cuts_at_spaces] += follows_space(unit);
  }

  void describe_runs(const std::vector<uint16_t>& units, float* row) const {
    row[shaped::run_uses_least] = kNoWord;
    for (size_t first = 0, last = 1; first < units.size(); first = last++) {
      while (last < units.size() && units[last] == units[last - 1] + 1) ++last;
      const size_t begin = units[first], end = begin + last - first;
      ++row[shaped::runs];
      describe_cut(begin, row);
      describe_cut(end, row);
      if (end - begin >= 2) row[shaped::run_uses_least] = std::min(row[shaped::run_uses_least], uses(begin, end));
      if (static_cast<float>(end - begin) <= row[shaped::longest_run]) continue;
      row[shaped::longest_run] = static_cast<float>(end - begin);
      row[shaped::longest_run_uses] = uses(begin, end);
    }
  }

  void describe_words(const Selection& selection, float* row) {
    name_.find_pieces(selection, pieces_);
    row[shaped::rarest_dropped] = kNoWord;
    for (size_t index = 0; index < pieces_.size(); ++index) {
      const Name::Word& word = name_.words()[index];
      const Taking taking = pieces_[index].taking;
      if (word.size() < 2) continue;
      const float count = uses(word.begin, word.end);
      if (taking == Taking::kNothing) {
        row[shaped::rarest_dropped] = std::min(row[shaped::rarest_dropped], count);
      } else {
        ++row[taking == Taking::kWhole ? shaped::whole_words : shaped::cut_words];
        row[shaped::commonest_kept] = std::max(row[shaped::commonest_kept], count);
      }
    }
  }

  // Whether the acronym reads as words, some of which it makes itself: the 농협 of 농협구조개선법.
  void describe_joints(const Selection& selection, float* row) {
    const std::u32string_view taken = selection.symbols;
    const std::vector<uint16_t>& units = selection.units;
    loose_.assign(taken.size() + 1, 0);
    for (size_t end = 1; end <= taken.size(); ++end) {
      loose_[end] = loose_[end - 1] + (end < taken.size());
      for (size_t size = 2; size <= std::min({end, kLongestPiece, taken.size() - 1}); ++size) {
        const float count = uses(taken.substr(end - size, size));
        if (count >= kCommonUses) loose_[end] = std::min(loose_[end], loose_[end - size]);
        const bool is_unbroken = units[end - size] + size - 1 == units[end - 1];
        if (size > 2 || !is_unbroken) {
          float& most = row[is_unbroken ? shaped::unbroken_word_uses : shaped::joint_uses];
          most = std::max(most, count);
        }
      }
    }
    row[shaped::loose_syllables] = static_cast<float>(loose_.back());
  }

  // By the words that the name's own spaces and signs make.
  void describe_spacing(const std::vector<uint16_t>& units, float* row) const {
    auto next = units.begin();
    for (size_t begin = 0, end = 1; begin < name_.size(); begin = end++) {
      while (end < name_.size() && !follows_space(end)) ++end;
      const auto first = next;
      while (next != units.end() && *next < end) ++next;
      const float share = static_cast<float>(next - first) / static_cast<float>(end - begin);
      ++row[shaped::spaced_words];
      row[shaped::spaced_used] += share > 0;
      row[shaped::spaced_whole] += share == 1;
      row[shaped::spaced_entered_late] += share > 0 && *first != begin;
      if (begin == 0) row[shaped::first_spaced_share] = share;
    }
  }

  bool follows_space(size_t unit) const { return !is_alphanumeric(char_before(name_.text(), name_[unit].offset)); }

  const KeyedTable<uint8_t>& frequencies_;
  std::vector<int> loose_;  // the fewest syllables outside common words, by where they end
  const Name& name_;
  std::u32string symbols_;
  std::vector<Name::Piece> pieces_;
};

}  // namespace

Frequencies::Frequencies(const Lexicon& lexicon) {
  const Languages& languages = lexicon.languages();
  HashMap<uint32_t> index_of(1 << 16);
  std::vector<uint64_t> counts;
  Spelling spelling;
  const auto add = [&](std::string_view text, uint64_t count) {
    read_acronym(languages, text, spelling);
    const uint32_t key = WordCounts::key(hash_symbols(spelling.symbols));
    const uint32_t index = index_of.at(key, static_cast<uint32_t>(keys.size()));
    if (index == keys.size()) keys.push_back(key), counts.push_back(0);
    counts[index] += count;
  };
  const auto is_any_word = [&](uint8_t index) {
    return languages.at(index) && languages[index].spotting == Spotting::kNone;
  };
  for (uint32_t id = 1; id < lexicon.words().size(); ++id) {
    const Word& word = lexicon.words()[id];
    if (word.count && is_any_word(word.language)) add(lexicon.word_key(id), word.count);
  }
  for (const Acronym& acronym : lexicon.acronyms()) {
    if (acronym.count && !is_any_word(acronym.language)) add(acronym.key, acronym.count);
  }
  for (const uint64_t count : counts) {
    levels.push_back(
        static_cast<uint8_t>(std::min(255.0, std::round(kPerNat * std::log1p(static_cast<double>(count))))));
  }
}

const std::vector<std::string>& shape_feature_names() { return shaped::kNames; }

Shapes describe_shapes(const Formation& formation, const KeyedTable<uint8_t>& frequencies,
                       const std::vector<std::string>& names, const std::vector<std::string>& asked,
                       Span<int64_t> asked_ends, size_t best) {
  if (asked_ends.size() != names.size()) throw std::invalid_argument("each name needs the end of its acronyms");
  Abbreviator abbreviator(formation);
  Shapes shapes;
  std::vector<int32_t> asked_as;
  size_t next = 0;
  for (size_t index = 0; index < names.size(); ++index) {
    if (!abbreviator.read(names[index])) shapes.too_long.push_back(static_cast<int32_t>(index));
    const std::vector<Abbreviator::Candidate>& candidates = abbreviator.candidates();
    const size_t shown = std::min(best, candidates.size());
    asked_as.assign(candidates.size(), -1);
    for (; next < static_cast<size_t>(asked_ends[index]); ++next) {
      const std::optional<size_t> place = abbreviator.include(asked.at(next));
      asked_as.resize(candidates.size(), -1);
      if (place && asked_as[*place] < 0) asked_as[*place] = static_cast<int32_t>(next);
    }
    if (candidates.empty()) continue;
    Describer describer(frequencies, abbreviator.name());
    for (size_t place = 0; place < candidates.size(); ++place) {
      if (place >= shown && asked_as[place] < 0) continue;
      shapes.rows.resize(shapes.rows.size() + shaped::kCount);
      describer.describe(candidates[place], candidates[0].probability,
                         &shapes.rows[shapes.rows.size() - shaped::kCount]);
      shapes.acronyms.push_back(abbreviator.write(candidates[place]));
      shapes.names.push_back(static_cast<int32_t>(index));
      shapes.asked.push_back(asked_as[place]);
    }
  }
  return shapes;
}

}  // namespace acrofast
