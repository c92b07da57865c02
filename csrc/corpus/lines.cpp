#include "corpus/lines.h"

#include "definitions/markers.h"
#include "text/spelling.h"

namespace acrofast {
namespace {

constexpr size_t kWordsAround = 7, kMostBytesAround = 160;

}  // namespace

std::vector<std::string> cut_lines(const Languages& languages, std::string_view marked,
                                   const std::vector<std::pair<uint32_t, uint32_t>>& places) {
  std::string buffer;
  const std::string_view text = definitions::blank_markers(marked, buffer);
  Tokenizer tokenizer(languages);
  const std::vector<Token>& tokens = tokenizer.split(text);
  std::vector<std::string> lines;
  for (const auto& [position, length] : places) {
    std::string& line = lines.emplace_back();
    const size_t end = size_t{position} + length;
    if (length == 0 || end > tokens.size()) continue;
    size_t first = position, last = end;
    while (position - first < kWordsAround && tokens[first].gap < Gap::kParagraph &&
           tokens[position].begin - tokens[first - 1].begin < kMostBytesAround) {
      --first;
    }
    while (last - end < kWordsAround && last < tokens.size() && tokens[last].gap < Gap::kParagraph &&
           tokens[last].end - tokens[end - 1].end < kMostBytesAround) {
      ++last;
    }
    const size_t from = tokens[first].begin, to = tokens[last - 1].end;
    line = with_single_spaces(text.substr(from, to - from + (char_at(text, to) == ')')));
  }
  return lines;
}

}  // namespace acrofast
