#include "align/units.h"

#include <algorithm>

namespace acrofast {
namespace {

// Unicode calls it a letter, but it is written as a middle dot.
constexpr char32_t kAraea = 0x318D;

constexpr size_t kShortestLetterPart = 3, kLongestLetterPart = 12, kLongestSyllablePart = 6;
constexpr int kUnlistedSyllable = 16, kUnreachable = 1 << 24;

std::string_view without_plural(const Language& language, std::string_view acronym) {
  if (language.spotting != Spotting::kCapitals || !is_lower(char_before(acronym, acronym.size()))) return acronym;
  for (const auto& [ending, replacement] : language.inflections) {
    if (!replacement.empty() || !ends_with(acronym, ending)) continue;
    const std::string_view stem = acronym.substr(0, acronym.size() - ending.size());
    if (stem.size() >= 2 && is_upper(char_before(stem, stem.size()))) return stem;
  }
  return acronym;
}

bool is_clipped_word(const Language& language, std::string_view acronym) {
  if (!language.is_clipping_mark(char_before(acronym, acronym.size()))) return false;
  char32_t previous = 0;
  for (size_t at = 0; at < acronym.size();) {
    const char32_t c = next_char(acronym, at);
    if (language.is_acronym_mark(c) || (c == previous && language.is_clipping_mark(c))) return false;
    previous = c;
  }
  return true;
}

}  // namespace

void Spelling::append(const Languages& languages, std::string_view text, size_t word) {
  for (size_t at = 0; at < text.size();) {
    const auto offset = static_cast<uint32_t>(at);
    const char32_t c = next_char(text, at);
    const char32_t symbol = languages.fold(c);
    if (!symbol || char_class(c) < CharClass::kMark || c == kAraea) continue;
    if (c < 128) {
      symbols.push_back(symbol);
    } else {
      append_composed(symbols, symbol);
      while (symbols.size() > places.size() && !is_alphanumeric(symbols.back())) symbols.pop_back();
    }
    while (places.size() < symbols.size()) places.push_back({offset, static_cast<uint16_t>(word), is_upper(c)});
  }
}

bool read_acronym(const Languages& languages, std::string_view acronym, Spelling& spelling) {
  const Language* language = languages.of(acronym);
  spelling.clear();
  spelling.append(languages, language ? without_plural(*language, acronym) : acronym);
  return language && is_clipped_word(*language, acronym);
}

const std::vector<Part>& PartFinder::split(const WordCounts& lexicon, std::u32string_view symbols, bool syllabic) {
  const size_t size = symbols.size();
  const size_t shortest = syllabic ? 1 : kShortestLetterPart;
  const size_t longest = syllabic ? kLongestSyllablePart : kLongestLetterPart;
  costs_.assign(size + 1, kUnreachable);
  costs_[0] = 0;
  parts_.resize(size);
  const auto offer = [&](size_t begin, size_t end, int rarity, int cost) {
    if (costs_[begin] + cost >= costs_[end]) return;
    costs_[end] = costs_[begin] + cost;
    parts_[end - 1] = {static_cast<uint16_t>(begin), static_cast<uint16_t>(end), static_cast<uint8_t>(rarity)};
  };
  for (size_t begin = 0; begin < size; ++begin) {
    if (costs_[begin] == kUnreachable) continue;
    uint64_t hash = 0;
    for (size_t end = begin + 1; end <= std::min(size, begin + longest); ++end) {
      hash = extend_hash(hash, symbols[end - 1]);
      // Spaces already tell words of letters apart: what is wanted there is a split inside the word.
      if (end - begin < shortest || (!syllabic && end - begin == size)) continue;
      if (const int rarity = lexicon.rarity(hash)) offer(begin, end, rarity, rarity);
    }
    if (!syllabic) continue;
    size_t end = begin + 1;
    while (symbols[begin] < 128 && end < size && symbols[end] < 128) ++end;
    offer(begin, end, 0, kUnlistedSyllable);
  }
  if (costs_[size] == kUnreachable) offer(0, size, 0, 0);
  for (size_t end = size; end > 0; end = parts_[end - 1].begin) {
    std::fill(parts_.begin() + parts_[end - 1].begin, parts_.begin() + static_cast<ptrdiff_t>(end) - 1,
              parts_[end - 1]);
  }
  return parts_;
}

}  // namespace acrofast
