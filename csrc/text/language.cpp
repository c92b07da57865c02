#include "text/language.h"

#include <stdexcept>

namespace acrofast {

Languages::Languages(std::vector<Language> languages)
    : languages_(std::move(languages)), owner_(kTableSize, kNoLanguage), folded_(kTableSize) {
  if (languages_.size() >= kNoLanguage) throw std::invalid_argument("too many languages");
  for (char32_t c = 0; c < kTableSize; ++c) {
    folded_[c] = char_class(c) == CharClass::kFormat ? 0 : static_cast<char16_t>(to_lower(c));
  }
  for (size_t index = languages_.size(); index-- > 0;) {
    const Language& language = languages_[index];
    for (const auto& [first, last] : language.script) {
      for (char32_t c = first; c <= last && c < kTableSize; ++c) {
        if (is_letter(c)) owner_[c] = static_cast<uint8_t>(index);
      }
    }
    for (const auto& [first, last] : language.ignored) {
      for (char32_t c = first; c <= last && c < kTableSize; ++c) {
        if (char_class(c) == CharClass::kMark) folded_[c] = 0;
      }
    }
    for (const auto& [variant, main] : language.letter_variants) {
      if (variant < kTableSize) folded_[variant] = static_cast<char16_t>(main);
    }
  }
}

uint8_t Languages::index_of(std::string_view word) const {
  for (size_t at = 0; at < word.size();) {
    if (const uint8_t index = index_of(next_char(word, at)); index != kNoLanguage) return index;
  }
  return kNoLanguage;
}

}  // namespace acrofast
