// What makes a word look like an acronym, and which of its letters are only affixes.
#pragma once

#include <string_view>

#include "text/language.h"

namespace acrofast {

enum class Shape : uint8_t { kUncased, kLower, kTitle, kCapitals, kNumber };

// kCapitals has two capitals or more, or only one letter; kNumber starts with a digit and has few letters.
Shape shape_of(std::string_view word);

inline bool is_capitalised(Shape shape) { return shape == Shape::kTitle || shape == Shape::kCapitals; }

// The number of bytes at the end of an acronym key that are a suffix: the s of CPUs, the ים of ח"כים.
size_t acronym_suffix_bytes(const Language& language, std::string_view key);

// Whether a key with no suffix is written as the language writes acronyms. Never so where nothing marks them.
bool looks_like_acronym(const Language& language, std::string_view key);

// Whether it ends with the language's mark for a shortened word.
bool is_clipped(const Language& language, std::string_view key);

size_t count_alphanumerics(std::string_view text);

// Whether enough is left of a word, once an affix is gone, to be a word or an acronym.
bool can_be_core(const Language& language, std::string_view core);

constexpr size_t kLongestAffixBytes = 16;

// Calls visit(prefix id, the rest) for each prefix that a folded word or key may have, shortest first.
template <typename Visit>
void for_each_prefix(const Language& language, std::string_view word, Visit&& visit) {
  if (language.prefixes.size() == 0) return;
  for (size_t cut = 1; cut < word.size() && cut <= kLongestAffixBytes; ++cut) {
    if ((word[cut] & 0xC0) == 0x80) continue;
    const uint32_t prefix = language.prefixes.find(word.substr(0, cut));
    if (prefix != kNone && can_be_core(language, word.substr(cut))) visit(prefix, word.substr(cut));
  }
}

// The same for the particles that a syllabic language writes onto any word.
template <typename Visit>
void for_each_particle(const Language& language, std::string_view word, Visit&& visit) {
  if (!language.syllabic) return;
  for (size_t size = 1; size < word.size() && size <= kLongestAffixBytes; ++size) {
    const size_t cut = word.size() - size;
    if ((word[cut] & 0xC0) == 0x80) continue;
    const uint32_t suffix = language.suffixes.find(word.substr(cut));
    if (suffix != kNone && can_be_core(language, word.substr(0, cut))) visit(suffix, word.substr(0, cut));
  }
}

// Both of the above: a language has one kind or the other.
template <typename Visit>
void for_each_affix(const Language& language, std::string_view word, Visit&& visit) {
  for_each_prefix(language, word, visit);
  for_each_particle(language, word, visit);
}

// Whether a word in a script with capitals has nothing to pronounce it by, and so is no ordinary word.
bool lacks_vowels(const Language& language, std::string_view word);

}  // namespace acrofast
