#include "align/features.h"

#include <algorithm>

namespace acrofast {
namespace {

// Exact for small values, then coarser.
ptrdiff_t bucket(ptrdiff_t value) { return value < 7 ? value : value < 9 ? 7 : value < 13 ? 8 : value < 20 ? 9 : 10; }

}  // namespace

void UnitFeatures::start(const Language& language, const WordCounts& lexicon, const Spelling& spelling, Role role) {
  language_ = &language, lexicon_ = &lexicon, spelling_ = &spelling, role_ = role;
  parts_ = &part_finder_.split(lexicon, spelling.symbols, language.syllabic);
  text_.clear();
  for (const char32_t symbol : spelling.symbols) append_char(text_, symbol);
  kind_ = classify();
}

WordKind UnitFeatures::classify() {
  const std::u32string& symbols = spelling_->symbols;
  size_t inner_capitals = 0, digits = 0;
  for (size_t at = 0; at < symbols.size(); ++at) {
    inner_capitals += at > 0 && spelling_->places[at].capital && !role_.shouted;
    digits += is_digit(symbols[at]);
  }
  if (digits == symbols.size()) return WordKind::kNumber;
  if (inner_capitals) {
    return inner_capitals + digits + 1 >= symbols.size() ? WordKind::kCapitals : WordKind::kMixedCase;
  }
  if (symbols.size() > 1 && language_->linking_words.contains(text_)) return WordKind::kLinking;
  if (language_->function_words.contains(text_)) return WordKind::kFunction;
  return symbols.find_first_of(language_->vowels) == symbols.npos ? WordKind::kNoVowel : WordKind::kPlain;
}

char32_t UnitFeatures::stand_in(size_t at) const {
  const char32_t symbol = spelling_->symbols[at];
  if (at > 1 && symbol < 128) return 0;
  for (const auto& [source, replacement] : language_->stand_ins) {
    if (symbol < 128 && source[0] != text_[0]) continue;
    if (char_at(source, 0) == symbol && count_chars(source) == 1 && (at == 0 || symbol >= 128)) {
      return char_at(replacement, 0);
    }
    if (source[0] != text_[0] || count_chars(replacement) != at + 1) continue;
    const std::string_view start(source.data(), source.size() - 1);
    if (source.back() == '-' ? starts_with(text_, start) : source == text_) {
      return char_before(replacement, replacement.size());
    }
  }
  return at == 0 && role_.repeats > 1 ? U'0' + role_.repeats : 0;
}

const std::vector<uint32_t>& UnitFeatures::of_stand_in(char32_t stand_in) {
  features_.clear();
  features_.start_group(100);
  features_.add(0);
  features_.add(is_digit(stand_in), role_.repeats > 1);
  features_.add(stand_in, gram(0, 2));
  return features_.keys();
}

const std::vector<uint32_t>& UnitFeatures::of_unit(size_t at) {
  features_.clear();
  language_->syllabic ? add_syllable_features(at) : add_letter_features(at);
  return features_.keys();
}

// Positions outside the spelling read as one blank.
uint64_t UnitFeatures::gram(ptrdiff_t begin, ptrdiff_t end) const {
  const auto size = static_cast<ptrdiff_t>(spelling_->size());
  uint64_t hash = begin < 0;
  for (ptrdiff_t at = std::max<ptrdiff_t>(begin, 0); at < std::min(end, size); ++at) {
    hash = extend_hash(hash, spelling_->symbols[static_cast<size_t>(at)]);
  }
  return end > size ? extend_hash(hash, 0) : hash;
}

uint64_t UnitFeatures::sound_at(ptrdiff_t at) const {
  enum : uint64_t { kOutside, kDigit, kVowel, kAscii, kOther };
  if (at < 0 || static_cast<size_t>(at) >= spelling_->size()) return kOutside;
  const char32_t symbol = spelling_->symbols[static_cast<size_t>(at)];
  if (is_digit(symbol)) return kDigit;
  return language_->vowels.find(symbol) != std::u32string::npos ? kVowel : symbol < 128 ? kAscii : kOther;
}

void UnitFeatures::add_letter_features(size_t unit) {
  const auto at = static_cast<ptrdiff_t>(unit), size = static_cast<ptrdiff_t>(spelling_->size());
  const Part& here = part(unit);
  const bool capital = unit > 0 && spelling_->places[unit].capital && !role_.shouted;
  const bool starts_part = at > 0 && here.begin == at;
  const ptrdiff_t place = capped(at, 4);
  features_.add(role_.position, role_.words, capped(at, 2));
  features_.add(kind_, capital, at == 0);
  features_.add(kind_, role_.position, at == 0);
  features_.add(place, bucket(size));
  features_.add(capped(size - at, 4), sound_at(at), role_.words == 1);
  features_.add(sound_at(at - 1), sound_at(at), sound_at(at + 1), capped(at, 3));
  features_.add(starts_part, here.rarity / 2, starts_part ? capped(here.end - here.begin, 5) : 0);
  features_.add(starts_part, role_.words);
  features_.add(gram(at, at + 1), capped(at, 2));
  if (at == 0) {
    features_.add(role_.joined_before, role_.joined_after, kind_, role_.repeats > 1);
    features_.add(gram(0, 2));
    // A word that is the whole phrase, or itself an acronym, is never a feature.
    if (role_.words > 1 && kind_ != WordKind::kCapitals) features_.add(gram(0, 7), role_.position == Role::kLast);
    return;
  }
  features_.start_group(20);
  features_.add(gram(at - 1, at + 1));
  features_.add(gram(at, at + 3));
  features_.add(gram(at - 4, at));
  features_.add(gram(at - 3, at + 2));
  const std::u32string_view symbols = spelling_->symbols;
  features_.add(place, at > 3 && size - at < 3 ? 0 : lexicon_->rarity(hash_symbols(symbols.substr(unit, 16))) / 3);
  features_.add(capital, spelling_->places[unit - 1].capital && !role_.shouted && unit > 1, capped(size, 6), kind_);
}

void UnitFeatures::add_syllable_features(size_t unit) {
  const auto at = static_cast<ptrdiff_t>(unit), size = static_cast<ptrdiff_t>(spelling_->size());
  const Part& here = part(unit);
  const ptrdiff_t inside = at - here.begin, length = here.end - here.begin, left = size - at;
  const uint64_t word = length == size ? 0 : gram(here.begin, here.end);
  const uint64_t before = here.begin ? gram(part(here.begin - 1u).begin, here.begin) : 0;
  const uint64_t after = here.end < size ? gram(here.end, part(here.end).end) : 0;
  const uint64_t ending = gram(size - 1, size);
  const int position = (here.begin == 0) + 2 * (here.end == size);
  features_.add(bucket(at), bucket(size));
  features_.add(bucket(left), sound_at(at));
  features_.add(capped(inside, 3), capped(length, 4), position);
  features_.add(inside == 0, here.rarity, length == 1);
  features_.add(gram(at, at + 1));
  features_.add(gram(at, at + 1), inside == 0, left == 1);
  features_.add(gram(at - 1, at + 1));
  features_.add(gram(at, at + 2));
  features_.add(gram(at - 1, at));
  features_.add(word, inside);
  features_.add(word, inside, position);
  features_.add(before, inside == 0);
  features_.add(after, inside == 0);
  features_.add(ending, capped(inside, 2), position);
  features_.add(ending, capped(left, 6));
  features_.add(ending, bucket(at));
  features_.add(gram(size - 2, size), inside == 0, position);
  features_.add(bucket(size), capped(inside, 2), position);
  features_.add(std::u32string_view(spelling_->symbols)
                        .find(spelling_->symbols.data() + here.begin, 0, static_cast<size_t>(length)) < here.begin,
                length == 1);
  features_.add(sound_at(at - 1), sound_at(at), inside == 0);
  features_.add(word, inside == 0, ending);
  features_.add(capped(inside, 2), capped(length, 4), capped(size - here.end, 5), ending);
  features_.add(gram(at + 1, at + 2), here.end == at + 1);
  features_.add(gram(here.end - 1, here.end), capped(here.end - at, 3));
}

}  // namespace acrofast
