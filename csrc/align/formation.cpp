#include "align/formation.h"

#include <algorithm>

namespace acrofast {
namespace {

// The paper's transliteration of a skipped prefix; letters that it does not list stand for themselves.
void append_prefix(std::string& rule, const Language& language, std::u32string_view prefix) {
  for (const char32_t letter : prefix) {
    const auto found = std::find_if(language.transliteration.begin(), language.transliteration.end(),
                                    [&](const auto& pair) { return pair.first == letter; });
    append_char(rule, found == language.transliteration.end() ? letter : found->second);
  }
  rule += '+';
}

}  // namespace

uint32_t Aligner::offset_of(std::string_view phrase, const Segment& segment, const Unit& unit) const {
  return static_cast<uint32_t>(words_[segment.first_word + unit.word].text.data() - phrase.data()) + unit.offset;
}

std::optional<Alignment> Aligner::align(std::string_view phrase, std::string_view acronym) {
  const bool clipped = read_acronym(formation_.languages(), acronym, acronym_);
  split_phrase(tokenizer_, phrase, words_);
  if (acronym_.size() == 0 || !lattice_.read(words_)) return std::nullopt;
  if (clipped) return align_clipped(phrase);
  if (!find_deadlines()) return std::nullopt;
  return search(phrase);
}

std::optional<Alignment> Aligner::align_clipped(std::string_view phrase) const {
  if (words_.size() != 1 || acronym_.size() >= lattice_.size()) return std::nullopt;
  const Segment& word = lattice_.segments().front();
  Alignment alignment{in_nats(clipping_cost(lattice_.size())), {}};
  for (size_t at = 0; at < acronym_.size(); ++at) {
    const Unit& unit = lattice_.units()[word.begin + at];
    if (unit.symbol != acronym_.symbols[at]) return std::nullopt;
    alignment.letters.push_back(offset_of(phrase, word, unit));
  }
  return alignment;
}

bool Aligner::find_deadlines() {
  size_t left = acronym_.size(), position = lattice_.size();
  deadlines_.assign(left + 1, position);
  for (auto segment = lattice_.segments().rbegin(); segment != lattice_.segments().rend(); ++segment) {
    for (size_t at = segment->end; at-- > segment->begin && left > 0;) {
      const Unit& unit = lattice_.units()[at];
      const char32_t wanted = acronym_.symbols[left - 1];
      --position;
      if (unit.symbol == wanted || unit.stand_in == wanted) deadlines_[--left] = position;
    }
  }
  return left == 0;
}

// Null if a path that is no dearer is there already.
inline Aligner::Path* Aligner::offer(Cost cost, size_t matched, uint8_t state, uint32_t last_taken) {
  uint32_t& slot = slots_[matched * kStates + state];
  const Path path{cost, last_taken, static_cast<uint16_t>(matched), state};
  if (slot < next_paths_.size() && next_paths_[slot].matched == matched && next_paths_[slot].state == state) {
    return cost < next_paths_[slot].cost ? &(next_paths_[slot] = path) : nullptr;
  }
  slot = static_cast<uint32_t>(next_paths_.size());
  return &next_paths_.emplace_back(path);
}

// Viterbi over the live paths only. Paths that took their letters earlier come first, so ties go to the fewest skips.
Alignment Aligner::search(std::string_view phrase) {
  const FormationModel& model = lattice_.model();
  slots_.resize((acronym_.size() + 1) * kStates);
  taken_.clear();
  paths_.assign(1, Path{0, kNone, 0, 0});
  size_t position = 0;
  for (const Segment& segment : lattice_.segments()) {
    for (size_t at = segment.begin; at < segment.end; ++at, ++position) {
      const Unit& unit = lattice_.units()[at];
      const bool ends = at + 1 == segment.end;
      next_paths_.clear();
      for (const Path& path : paths_) {
        const char32_t wanted = acronym_.symbols[path.matched];
        if (wanted && (unit.symbol == wanted || unit.stand_in == wanted)) {
          const Cost cost = path.cost + unit.keep[path.state] + (unit.symbol == wanted ? 0 : unit.stand_in_extra);
          const auto last_taken = static_cast<uint32_t>(taken_.size());
          if (offer(cost, path.matched + 1u, ends ? 0 : model.after_keep[path.state], last_taken)) {
            taken_.push_back({offset_of(phrase, segment, unit), path.last_taken});
          }
        }
        if (position < deadlines_[path.matched]) {
          offer(path.cost + unit.drop[path.state], path.matched, ends ? 0 : model.after_drop[path.state],
                path.last_taken);
        }
      }
      paths_.swap(next_paths_);
    }
  }
  Alignment alignment{in_nats(paths_[0].cost), std::vector<uint32_t>(acronym_.size())};
  uint32_t step = paths_[0].last_taken;
  for (size_t at = acronym_.size(); at-- > 0; step = taken_[step].previous) alignment.letters[at] = taken_[step].offset;
  return alignment;
}

std::string Aligner::rule(std::string_view phrase, const Alignment& alignment) {
  const Languages& languages = formation_.languages();
  split_phrase(tokenizer_, phrase, words_);
  std::string rule = "[";
  Spelling spelling;
  auto letter = alignment.letters.begin();
  for (const PhraseWord& word : words_) {
    if (&word != words_.data()) rule += ',';
    const Language* language = languages.of(word.text);
    const auto start = static_cast<uint32_t>(word.text.data() - phrase.data());
    const size_t empty = rule.size();
    spelling.clear();
    spelling.append(languages, word.text);
    for (size_t at = 0; at < spelling.size() && letter != alignment.letters.end(); ++at) {
      if (start + spelling.places[at].offset != *letter) continue;
      ++letter;
      const std::u32string_view skipped(spelling.symbols.data(), at);
      if (rule.size() == empty && language && language->prefixes.contains(encode(skipped))) {
        append_prefix(rule, *language, skipped);
      }
      rule += at < 9 ? std::to_string(at + 1) : '(' + std::to_string(at + 1) + ')';
    }
    if (rule.size() == empty) rule += ' ';
  }
  return rule + ']';
}

std::vector<Decision> Aligner::decisions(std::string_view phrase, std::string_view acronym) {
  std::vector<Decision> decisions;
  const std::optional<Alignment> alignment = align(phrase, acronym);
  if (!alignment) return decisions;
  size_t matched = 0;
  for (const Segment& segment : lattice_.segments()) {
    UnitFeatures& features = lattice_.describe(words_, segment);
    uint8_t state = 0;
    for (size_t at = segment.begin; at < segment.end; ++at) {
      const Unit& unit = lattice_.units()[at];
      const bool kept = matched < acronym_.size() && alignment->letters[matched] == offset_of(phrase, segment, unit);
      decisions.push_back({features.of_unit(at - segment.begin), state, kept});
      if (kept && unit.stand_in) {
        decisions.push_back({features.of_stand_in(unit.stand_in), 0, acronym_.symbols[matched] != unit.symbol});
      }
      matched += kept;
      state = (kept ? lattice_.model().after_keep : lattice_.model().after_drop)[state];
    }
  }
  return decisions;
}

}  // namespace acrofast
