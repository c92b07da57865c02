#include "align/name.h"

namespace acrofast {

void Name::read(std::string_view text, Span<PhraseWord> words, Lattice& lattice) {
  text_ = text, language_ = &lattice.language(), model_ = &lattice.model();
  words_.clear(), places_.clear();
  for (const Segment& segment : lattice.segments()) {
    const UnitFeatures& features = lattice.describe(words, segment);
    const size_t size = segment.end - segment.begin;
    for (size_t at = 0; at < size; ++at) {
      const Unit& unit = lattice.units()[segment.begin + at];
      const PhraseWord& written = words[segment.first_word + unit.word];
      if (language_->syllabic ? features.part(at).begin == at : at == 0) {
        const auto begin = static_cast<uint16_t>(places_.size());
        words_.push_back({begin, begin, 0, 0, features.kind(), language_->syllabic ? Gap::kNothing : written.gap});
      }
      Word& word = words_.back();
      word.hash = extend_hash(word.hash, unit.symbol);
      ++word.end;
      places_.push_back({&unit, static_cast<uint32_t>(written.text.data() - text.data()) + unit.offset,
                         static_cast<uint16_t>(words_.size() - 1), at + 1 == size, segment.least_after});
    }
  }
  for (Word& word : words_) word.rarity = static_cast<uint8_t>(model_->lexicon.rarity(word.hash));
}

void Name::find_pieces(const Selection& selection, std::vector<Piece>& pieces) const {
  pieces.clear();
  const std::vector<uint16_t>& units = selection.units;
  size_t next = 0;
  for (const Word& word : words_) {
    const size_t first = next;
    while (next < units.size() && units[next] < word.end) ++next;
    const size_t count = next - first;
    Taking taking = Taking::kInside;
    if (count == 0) {
      taking = Taking::kNothing;
    } else if (count == word.size()) {
      taking = Taking::kWhole;
    } else if (units[next - 1] + size_t{1} == word.begin + count) {
      taking = count == 1 ? Taking::kInitial : Taking::kStart;
    } else if (units[first] == word.begin) {
      taking = Taking::kInitialAndMore;
    } else if (units[first] + count == word.end) {
      taking = Taking::kEnd;
    }
    pieces.push_back({taking, static_cast<uint16_t>(count)});
  }
}

}  // namespace acrofast
