#include "definitions/signs.h"

namespace acrofast::definitions {
namespace {

constexpr size_t kLongestBracket = 400;  // characters
constexpr int kDeepestNesting = 4;
constexpr size_t kNearBytes = 1500;

}  // namespace

Signs wide_sign(char32_t c) {
  const CharClass kind = char_class(c);
  if (kind >= CharClass::kMark && c != 0x318D) return kWord;  // Korean writers use this letter as a middle dot
  const Signs sign = listed_sign(c);
  if (sign != kSymbol) return sign;
  return kind == CharClass::kSpace ? kBlank : kind == CharClass::kFormat ? kInvisible : kSymbol;
}

size_t closing_bracket(std::string_view text, size_t inside) {
  int depth = 1;
  for (size_t at = inside, left = kLongestBracket; at < text.size() && left > 0; --left) {
    const size_t here = at;
    const Signs sign = next_sign(text, at);
    if (sign == kClosing && --depth == 0) return here;
    if (sign == kOpening && ++depth > kDeepestNesting) break;
  }
  return kNowhere;
}

size_t opening_bracket(std::string_view text, size_t closing) {
  int depth = 1;
  for (size_t at = closing, left = kLongestBracket; at > 0 && left > 0; --left) {
    const Signs sign = previous_sign(text, at);
    if (sign == kOpening && --depth == 0) return at;
    if (sign == kClosing && ++depth > kDeepestNesting) break;
  }
  return kNowhere;
}

bool occurs_near(std::string_view text, Range place, std::string_view word, bool may_have_affixes) {
  const std::string_view near = text.substr(0, place.end + kNearBytes);
  for (size_t at = place.begin - std::min(place.begin, kNearBytes); (at = near.find(word, at)) != kNowhere; ++at) {
    if (at + word.size() > place.begin && at < place.end) continue;
    if (may_have_affixes || !((sign_before(text, at) | sign_at(text, at + word.size())) & kWord)) return true;
  }
  return false;
}

}  // namespace acrofast::definitions
