#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "text/byte_masks.h"
#include "text/language.h"

namespace acrofast {

// What stands between a token and the one before it. A phrase may run across the kinds up to kComma.
enum class Gap : uint8_t {
  kSpace,
  kLine,     // one line break
  kHyphen,   // also at the end of a line
  kNothing,  // only the script changes: GPS를
  kSlash,
  kAmpersand,
  kMiddleDot,
  kComma,
  kOpen,   // an opening bracket or quote
  kClose,  // a closing one
  kColon,  // or a dash between spaces, or an equals sign
  kSymbol,
  kColumn,  // a tab, or three spaces and more
  kSentence,
  kParagraph,  // also the start of the text
};

inline bool joins_phrase(Gap gap) { return gap <= Gap::kComma; }

// How a phrase is written across a gap that joins it.
inline std::string_view joiner(Gap gap) {
  constexpr std::string_view kJoiners[] = {" ", " ", "-", "", "/", " & ", "\u00b7", ", "};
  return kJoiners[static_cast<size_t>(gap)];
}

// Byte offsets, half-open.
struct Token {
  uint32_t begin, end;
  Gap gap;

  std::string_view in(std::string_view text) const { return {text.data() + begin, size_t{end - begin}}; }
};

// Throws LimitError for a text whose offsets might not fit a Token.
inline void check_text_size(std::string_view text) {
  if (text.size() > size_t{1} << 30) throw LimitError("a document is larger than the limit of 1 GB: split it");
}

// Splits text into runs of letters and digits of one language. These stay whole: R&D, U.S., CPU's, snake_case, and
// words with a language's acronym or clipping mark. Linear in the text. Holds scratch space: one for each thread.
class Tokenizer {
 public:
  explicit Tokenizer(const Languages& languages) : languages_(languages) {}

  // All the tokens, valid until the next call.
  const std::vector<Token>& split(std::string_view text);

  // The same tokens a few thousand at a time, for long texts: start(), then more() until it is empty.
  void start(std::string_view text);
  const std::vector<Token>& more();

 private:
  void read_until(size_t limit);
  size_t skip_to_word(size_t at) const;
  Gap classify_gap(size_t from, size_t to) const;
  size_t word_end(size_t begin, size_t at);
  size_t dotted_end(size_t begin) const;
  bool joins_letters(size_t begin, size_t at, char32_t c, size_t after) const;
  size_t marked_end(const Language& language, size_t begin, size_t at, bool& word_goes_on);
  bool opens_quotation(const Language& language, size_t begin, size_t mark, size_t after) const;

  const Languages& languages_;
  std::string_view text_;
  ByteMasks masks_;
  size_t position_ = 0;
  size_t single_quote_until_ = 0;  // a clipping mark before this offset closes a quotation
  std::vector<Token> tokens_;
};

}  // namespace acrofast
