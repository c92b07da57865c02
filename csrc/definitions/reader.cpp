#include "definitions/reader.h"

#include <algorithm>

namespace acrofast {
namespace {

constexpr size_t kWindow = 160;

bool is_word_byte(char c) { return c > 0 && is_alphanumeric(static_cast<char32_t>(c)); }

bool is_short_form(std::string_view word) {
  return word.size() >= 2 && word.size() <= 10 && std::all_of(word.begin(), word.end(), is_word_byte) &&
         std::count_if(word.begin(), word.end(), [](char c) { return c >= 'A' && c <= 'Z'; }) >= 2;
}

// Where the long form starts in `phrase`, by the rule of Schwartz and Hearst.
size_t match(std::string_view acronym, std::string_view phrase) {
  size_t at = phrase.size();
  for (size_t letter = acronym.size(); letter-- > 0;) {
    do {
      if (at-- == 0 || std::string_view(".,;:()[]|").find(phrase[at]) != phrase.npos) return phrase.npos;
    } while ((phrase[at] | 32) != (acronym[letter] | 32) || (letter == 0 && at > 0 && is_word_byte(phrase[at - 1])));
  }
  return at;
}

std::string collapsed(std::string_view text) {
  std::string out;
  for (const char c : text) {
    if (static_cast<uint8_t>(c) > ' ') {
      out += c;
    } else if (!out.empty() && out.back() != ' ') {
      out += ' ';
    }
  }
  return out;
}

}  // namespace

const std::vector<Definition>& DefinitionReader::read(std::string_view text) {
  definitions_.clear();
  const auto add = [&](size_t begin, size_t end, size_t from, size_t to) {
    const std::string_view acronym = text.substr(begin, end - begin);
    if (!is_short_form(acronym)) return false;
    const size_t start = match(acronym, text.substr(from, to - from));
    if (start == text.npos || to - from - start < acronym.size() + 3) return false;
    definitions_.push_back({uint32_t(begin), uint32_t(end), uint32_t(from + start), uint32_t(to), std::string(acronym),
                            collapsed(text.substr(from + start, to - from - start)), 0.9f});
    return true;
  };
  for (size_t open = 0; (open = text.find('(', open)) != text.npos; ++open) {
    const size_t length = text.substr(open, kWindow).find(')');
    if (length == text.npos) continue;
    const size_t floor = open - std::min(open, kWindow);
    size_t end = open;
    while (end > floor && static_cast<uint8_t>(text[end - 1]) <= ' ') --end;
    size_t begin = end;
    while (begin > floor && is_word_byte(text[begin - 1])) --begin;
    if (!add(open + 1, open + length, floor, end)) add(begin, end, open + 1, open + length);
  }
  return definitions_;
}

}  // namespace acrofast
