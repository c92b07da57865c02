#include "text/spelling.h"

#include <algorithm>

namespace acrofast {
namespace {

constexpr size_t kShortestStem = 3;

// Precomposed Hangul is its own normal form.
bool is_all_syllables(std::string_view text) {
  for (size_t at = 0; at < text.size();) {
    if (next_char(text, at) - 0xAC00 >= 11172) return false;
  }
  return true;
}

std::u32string written_chars(const Languages& languages, std::string_view text) {
  std::u32string chars;
  chars.reserve(text.size());
  const Language* language = nullptr;
  for (size_t at = 0; at < text.size();) {
    char32_t c = next_char(text, at);
    if (is_letter(c)) {
      language = languages.at(languages.index_of(c));
    } else if (c && !languages.fold(c)) {
      continue;
    } else if (language && language->is_clipping_mark(c)) {
      const bool doubled = chars.back() == language->clipping_marks[0] && !language->acronym_marks.empty();
      if (doubled) chars.pop_back();
      c = doubled ? language->acronym_marks[0] : language->clipping_marks[0];
    } else if (language && language->is_acronym_mark(c)) {
      c = language->acronym_marks[0];
    } else if (c == U'\u2019') {
      c = '\'';
    }
    append_composed(chars, c);
    // A presentation form opens into a letter and its points.
    while (chars.size() > 1 && chars.back() && !languages.fold(chars.back())) chars.pop_back();
  }
  return chars;
}

std::string without_ending(const Endings& endings, std::string_view word) {
  for (const auto& [ending, replacement] : endings) {
    if (!ends_with(word, ending)) continue;
    const std::string_view stem = word.substr(0, word.size() - ending.size());
    if (count_chars(stem) + count_chars(replacement) >= kShortestStem) return std::string(stem) + replacement;
  }
  return std::string(word);
}

std::string without_article(const Language& language, std::string word) {
  for (uint32_t id = 0; id < language.articles.size(); ++id) {
    const std::string_view article = language.articles[id];
    if (!language.prefixes.contains(article)) continue;
    while (starts_with(word, article) && count_chars(word) >= count_chars(article) + 2) word.erase(0, article.size());
  }
  return word;
}

void append_key_word(std::string& key, const Language& language, const std::string& word) {
  const std::string stem = without_ending(language.derivations, uninflected(language, without_article(language, word)));
  for (size_t at = 0; at < stem.size();) {
    const bool is_first = at == 0;
    const char32_t c = next_char(stem, at);
    const bool optional = !is_first && language.optional_letters.find(c) != std::u32string::npos;
    if (char_class(c) >= CharClass::kMark && !optional) append_char(key, c);
  }
}

// Folded. A numeral's thousands are a word of their own where they could be a prefix: ה'תשפ"ד is ה and תשפ"ד.
std::vector<std::string> key_words(Tokenizer& tokenizer, const Languages& languages, std::string_view expansion) {
  std::vector<std::string> words;
  for (const Token& token : tokenizer.split(expansion)) {
    std::string word = folded(languages, token.in(expansion));
    if (const Language* language = languages.of(word); language && !language->clipping_marks.empty()) {
      const std::string mark = encode(language->clipping_marks.substr(0, 1));
      const size_t at = word.find(mark);
      if (at != word.npos && at + mark.size() < word.size() && language->prefixes.contains(word.substr(0, at))) {
        words.push_back(word.substr(0, at));
        word.erase(0, at + mark.size());
      }
    }
    words.push_back(std::move(word));
  }
  return words;
}

}  // namespace

std::string written(const Languages& languages, std::string_view text) {
  return is_ascii(text) || is_all_syllables(text) ? std::string(text) : encode(written_chars(languages, text));
}

std::string folded(const Languages& languages, std::string_view text) {
  if (is_all_syllables(text)) return std::string(text);
  if (is_ascii(text)) {
    std::string word(text);
    for (char& byte : word) byte = static_cast<char>(to_lower(static_cast<char32_t>(byte)));
    return word;
  }
  std::u32string chars = written_chars(languages, text);
  for (char32_t& c : chars) c = languages.fold(c);
  return encode(chars);
}

std::string with_single_spaces(std::string_view text) {
  std::string collapsed;
  for (size_t at = 0; at < text.size();) {
    const char32_t c = next_char(text, at);
    if (!is_space(c) && c >= ' ' && (c < 0x7F || c > 0x9F)) {
      append_char(collapsed, c - 0xD800 < 0x800 ? kReplacement : c);
    } else if (!ends_with(collapsed, " ")) {
      collapsed.push_back(' ');
    }
  }
  return collapsed;
}

std::string uninflected(const Language& language, std::string_view folded_word) {
  return without_ending(language.inflections, folded_word);
}

std::string acronym_key(const Languages& languages, std::string_view acronym) {
  if (is_all_syllables(acronym)) return std::string(acronym);
  if (is_ascii(acronym) && acronym.find('.') == std::string_view::npos) return std::string(acronym);
  std::u32string chars = written_chars(languages, acronym);
  bool dotted_capitals = chars.size() >= 3;
  for (size_t at = 0; at < chars.size(); ++at) {
    dotted_capitals &= at % 2 ? chars[at] == '.' : is_upper(chars[at]);
    if (char_class(chars[at]) == CharClass::kLetter) chars[at] = languages.fold(chars[at]);
  }
  if (dotted_capitals) chars.erase(std::remove(chars.begin(), chars.end(), U'.'), chars.end());
  return encode(chars);
}

std::string sense_key(Tokenizer& tokenizer, const Languages& languages, std::string_view expansion) {
  const std::vector<std::string> words = key_words(tokenizer, languages, expansion);
  std::string key;
  for (size_t index = 0; index < words.size(); ++index) {
    const std::string& word = words[index];
    const Language* language = languages.of(word);
    // Where spacing is free, a word is not a unit that could be dropped or stemmed.
    if (!language || language->syllabic) {
      key += word;
      continue;
    }
    const StringTable& droppable = index == 0 ? language->articles : language->linking_words;
    if (index + 1 == words.size() || !droppable.contains(word)) append_key_word(key, *language, word);
  }
  return key.empty() ? folded(languages, expansion) : key;
}

}  // namespace acrofast
