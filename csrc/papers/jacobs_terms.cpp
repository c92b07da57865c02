#include "papers/jacobs_terms.h"

#include "text/acronyms.h"
#include "text/numerals.h"
#include "text/spelling.h"

namespace acrofast::jacobs {

std::string acronym_type(const Languages& languages, std::string_view token) {
  const Language* language = languages.of(token);
  if (!language) return {};
  std::string key = acronym_key(languages, token);
  key.resize(key.size() - acronym_suffix_bytes(*language, key));
  return looks_like_acronym(*language, key) && !is_clipped(*language, key) ? key : std::string();
}

std::string topic_term(const Languages& languages, std::string_view token) {
  const Language* language = languages.of(token);
  if (!language || shape_of(token) == Shape::kNumber) return {};
  if (std::string type = acronym_type(languages, token); !type.empty()) return type;
  const std::string word = folded(languages, token);
  return language->function_words.contains(word) ? std::string() : uninflected(*language, word);
}

std::vector<Analysis> analyse(const Languages& languages, std::string_view mention) {
  const Language* language = languages.of(mention);
  const auto key_of = [&](size_t begin, size_t end) {
    return acronym_key(languages, with_single_spaces(mention.substr(begin, end - begin)));
  };
  if (!language) return {{0, mention.size(), key_of(0, mention.size()), 0, false}};
  std::vector<Analysis> analyses;
  for (size_t begin = 0; begin < mention.size(); next_char(mention, begin)) {
    if (begin && !language->prefixes.contains(folded(languages, mention.substr(0, begin)))) continue;
    if (begin && !is_letter(char_at(mention, begin))) continue;
    const std::string key = key_of(begin, mention.size());
    if (begin && !can_be_core(*language, key)) continue;
    const int value = numeral_value(*language, key);
    analyses.push_back({begin, mention.size(), key, value, is_year(*language, value)});

    const std::string stem = key.substr(0, key.size() - acronym_suffix_bytes(*language, key));
    if (stem == key) continue;
    size_t end = mention.size();
    while (end > begin && key_of(begin, end) != stem) previous_char(mention, end);
    if (end > begin) analyses.push_back({begin, end, stem, 0, false});
  }
  return analyses;
}

}  // namespace acrofast::jacobs
