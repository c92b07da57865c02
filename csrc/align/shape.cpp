#include "align/shape.h"

#include <algorithm>

namespace acrofast {
namespace {

// What kind of thing is named, as far as its end tells: 법, 회, 교. Spaced languages have too many endings to learn.
char32_t ending_of(const Name& name) { return name.language().syllabic ? name[name.size() - 1].unit->symbol : 0; }

// A word that is the whole name, or itself an acronym, is never a feature.
uint64_t identity(const Name& name, size_t word) {
  if (word >= name.words().size() || name.words().size() == 1) return 0;
  return name.words()[word].kind == WordKind::kCapitals && !name.language().syllabic ? 1 : name.words()[word].hash;
}

}  // namespace

const std::vector<uint32_t>& ShapeFeatures::of(const Name& name, const Selection& selection) {
  name.find_pieces(selection, pieces_);
  features_.clear();
  add_word_features(name);
  add_outline_features(name, selection);
  add_joint_features(name, selection);
  if (name.language().syllabic) add_compound_features(name, selection);
  return features_.keys();
}

void ShapeFeatures::add_word_features(const Name& name) {
  const size_t count = pieces_.size();
  const char32_t ending = ending_of(name);
  Taking last_taking = Taking::kNothing;
  for (size_t at = 0; at < count; ++at) {
    const Name::Word& word = name.words()[at];
    const Taking taking = pieces_[at].taking;
    const size_t position = (at == 0) + 2 * (at + 1 == count);
    const size_t before = at > 0 ? static_cast<size_t>(pieces_[at - 1].taking) : 9;
    const size_t after = at + 1 < count ? static_cast<size_t>(pieces_[at + 1].taking) : 9;
    if (taking == Taking::kNothing && before == 0 && after == 0) continue;
    features_.start_group(0);
    features_.add(taking, identity(name, at));
    features_.add(taking, identity(name, at), before == 0);
    features_.add(taking, identity(name, at), after == 0);
    features_.add(taking, capped(word.size(), 5), position, word.kind);
    features_.add(taking, word.rarity, word.size() == 1);
    features_.add(taking, before, word.size() == 1, word.gap);
    if (taking == Taking::kNothing) continue;
    features_.add(taking, ending, position);
    features_.add(taking, last_taking, capped(word.size(), 3), at + 1 == count);
    features_.add(taking, capped(at, 5), capped(count - at, 5));
    if (before == 0) features_.add(identity(name, at - 1));
    features_.start_group(20);
    if (after == 0) features_.add(identity(name, at + 1));
    last_taking = taking;
  }
}

void ShapeFeatures::add_outline_features(const Name& name, const Selection& selection) {
  const size_t size = capped(selection.units.size(), 12);
  const char32_t ending = ending_of(name);
  uint64_t outline = 0, counts = 0;
  size_t used = 0, whole = 0, cut = 0, repeated = 0, rarest = 0;
  const auto rarity = [&](size_t at) { return name.words()[at].rarity ? name.words()[at].rarity : 99; };
  for (size_t at = 0; at < pieces_.size(); ++at) {
    const Name::Piece& piece = pieces_[at];
    if (rarity(at) > rarity(rarest)) rarest = at;
    if (piece.taking == Taking::kNothing) continue;
    outline = extend_hash(outline, static_cast<char32_t>(piece.taking));
    counts = extend_hash(counts, piece.count);
    ++used;
    whole += piece.taking == Taking::kWhole && piece.count > 1;
    cut += piece.taking != Taking::kWhole;
    for (size_t earlier = 0; earlier < at; ++earlier) {
      repeated += pieces_[earlier].count > 0 && name.words()[earlier].hash == name.words()[at].hash;
    }
  }
  size_t runs = 1;
  for (size_t at = 1; at < selection.units.size(); ++at) runs += selection.units[at] != selection.units[at - 1] + 1;
  features_.start_group(40);
  features_.add(size);
  features_.add(size, ending);
  features_.add(size, identity(name, pieces_.size() - 1));
  features_.add(size, capped(pieces_.size(), 9));
  features_.add(size, capped(runs, 5));
  features_.add(capped(runs, 5), ending);
  features_.add(capped(runs, 5), capped(pieces_.size(), 9));
  features_.add(capped(used, 7), capped(pieces_.size(), 9));
  features_.add(outline);
  features_.add(counts);
  features_.add(counts, ending);
  features_.add(capped(whole, 3), capped(cut, 4));
  features_.add(whole > 0, capped(cut, 3), ending);
  features_.add(repeated > 0);
  features_.add(pieces_[rarest].taking);
  features_.add(selection.units.front() == 0, selection.units.back() + size_t{1} == name.size(), runs == 1);
}

// Where the acronym joins units that the name keeps apart, and how it ends.
void ShapeFeatures::add_joint_features(const Name& name, const Selection& selection) {
  const std::u32string& symbols = selection.symbols;
  const size_t size = symbols.size();
  uint64_t sounds = 0;
  for (size_t at = 0; at < size; ++at) {
    sounds = extend_hash(sounds, name.language().vowels.find(symbols[at]) != std::u32string::npos);
    if (at == 0 || selection.units[at] == selection.units[at - 1] + 1) continue;
    features_.start_group(60);
    features_.add(symbols[at] == symbols[at - 1]);
    features_.add(symbols[at], at + 1 == size);
    features_.add(symbols[at - 1]);
    if (size > 2) features_.add(symbols[at - 1], symbols[at]);
  }
  features_.start_group(70);
  features_.add(sounds);
  features_.add(symbols.back());
  features_.add(symbols.back(), capped(size, 8));
  features_.add(symbols.back(), identity(name, pieces_.size() - 1));
  features_.add(symbols.front());
  if (size > 2) features_.add(symbols[size - 2], symbols.back());
}

// Whether the pieces of two words make a common word, as 노조 does inside 공무원노조법.
void ShapeFeatures::add_compound_features(const Name& name, const Selection& selection) {
  const std::u32string_view symbols = selection.symbols;
  size_t previous = 0, begin = 0;
  for (const Name::Piece& piece : pieces_) {
    if (piece.count == 0) continue;
    const size_t end = begin + piece.count, size = end - previous;
    if (begin > 0 && size < symbols.size()) {
      const int rarity = name.model().lexicon.rarity(hash_symbols(symbols.substr(previous, size)));
      const bool adjacent = selection.units[begin] == selection.units[begin - 1] + 1;
      features_.start_group(80);
      features_.add(adjacent, rarity / 2, capped(size, 4), end == symbols.size());
      features_.add(adjacent, rarity > 0, size == 2);
    }
    previous = begin, begin = end;
  }
}

}  // namespace acrofast
