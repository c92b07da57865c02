#include "definitions/short_form.h"

#include "definitions/letters.h"
#include "text/numerals.h"
#include "text/spelling.h"

namespace acrofast::definitions {
namespace {

using F = Feature;

constexpr size_t kMaxBytes = 160, kMaxWords = 3, kMaxPlainLetters = 7;

struct Counts {
  size_t lower = 0, digits = 0, spaces = 0, dots = 0, brackets = 0, longest_lower_run = 0, plain_words = 0;
  size_t longest_number = 0, marks = 0, letters_before_mark = 0;
  bool clipped = false;
};

bool is_function_word(const ShortForm& form, const Language* language) {
  if (!language) return false;
  std::string word;
  for (size_t at = 0; at < form.size; ++at) append_char(word, form.letters[at].folded);
  return language->function_words.contains(word);
}

// Like "red" and "Paris", unlike "rpm" and "dNTP".
bool is_pronounceable(const ShortForm& form, const Language* language) {
  if (!language || form.size < 3) return false;
  size_t vowels = 0;
  for (size_t at = 0; at < form.size; ++at) {
    if (at > 0 && !form.letters[at].is_lower) return false;
    vowels += language->vowels.find(form.letters[at].folded) != kNowhere;
  }
  return vowels > 0 && vowels < form.size;
}

bool is_numeral(const ShortForm& form, const Language& language, size_t letters_before_mark) {
  std::string key;
  for (size_t at = 0; at < form.size; ++at) {
    if (at == letters_before_mark) key += encode(language.acronym_marks.substr(0, 1));
    append_char(key, form.letters[at].folded);
  }
  return numeral_value(language, key) != 0;
}

// A mark stands before the last letter of the stem; what follows that letter must be a suffix.
bool finish_marked(ShortForm& form, const Language& language, const Counts& counts) {
  if (counts.marks != 1 || counts.spaces || counts.digits || counts.brackets || counts.dots) return false;
  if (counts.clipped) {
    form.shape |= only(F::kClipped);
    return counts.letters_before_mark == form.size && form.size >= 2;
  }
  form.shape |= only(F::kNumeral, is_numeral(form, language, counts.letters_before_mark));
  if (counts.letters_before_mark == 0 || counts.letters_before_mark == form.size) return false;
  std::string suffix;
  for (size_t at = counts.letters_before_mark + 1; at < form.size; ++at) {
    append_char(suffix, form.letters[at].folded);
    form.letters[at].if_dropped = F::kDroppedSuffix;
  }
  return suffix.empty() || language.suffixes.contains(suffix);
}

bool finish_capitals(ShortForm& form, const Language* language, const Counts& counts, std::string_view written) {
  const size_t letters = form.capitals + counts.lower;
  const bool dotted = counts.dots > 0 && counts.dots + 1 >= form.size;
  if (letters == 0 || (counts.dots > 1 && !dotted)) return false;
  if (form.capitals == 0 && (letters == 1 || counts.spaces || letters > kMaxPlainLetters)) return false;
  if (form.capitals == 1 && counts.longest_lower_run > kMaxPlainLetters) return false;
  if (counts.plain_words > 1 && (counts.lower > kMaxPlainLetters || (counts.spaces && form.capitals < 2))) return false;
  // A name in code, such as ifInOctets.
  if (counts.lower > kMaxPlainLetters && form.letters[0].is_lower && written.find('-') == kNowhere) return false;
  const bool is_word =
      form.size <= 5 && form.size == written.size() && form.size > 1 && is_function_word(form, language);
  if (is_word && form.capitals <= 1 && (form.capitals == 0 || form.size > 2)) return false;
  Letter& last = form.letters[form.size - 1];
  if (last.folded == 's' && form.size > 2 && written.back() == 's') last.if_dropped = F::kDroppedSuffix;
  form.shape |=
      only(F::kNoCapital, form.capitals == 0) | only(F::kLongNoCapital, form.capitals == 0 && letters > 3) |
      only(F::kOneCapital, form.capitals == 1 && form.size > 1) | only(F::kDotted, dotted) |
      only(F::kLikeName, form.capitals == 1 && !form.letters[0].is_lower && counts.longest_lower_run > 2) |
      only(F::kHasPlainWord, counts.spaces && counts.plain_words) | only(F::kFunctionWord, is_word) |
      only(F::kRoman, written.find_first_not_of("IVX") == kNowhere || written.find_first_not_of("ivx") == kNowhere);
  form.shape |= only(F::kWordLike, form.capitals <= 1 && form.size == written.size() && form.size == letters &&
                                       is_pronounceable(form, language));
  if (form.capitals == 0) {
    for (size_t at = 0; at < form.size; ++at) form.letters[at].is_lower = false;
  }
  return true;
}

}  // namespace

bool ShortForm::read(const Languages& languages, std::string_view text, Range range) {
  if (range.empty() || range.size() > kMaxBytes) return false;
  text = text.substr(0, range.end);
  size = capitals = 0, shape = 0, has_symbol = false, is_composed = true;
  language = Languages::kNoLanguage, spotting = Spotting::kCapitals;
  Counts counts;
  CharClass previous = CharClass::kSpace;
  size_t lower_run = 0, digit_run = 0;
  int depth = 0;
  bool run_starts_word = false, in_number = false;
  for (size_t at = range.begin; at < range.end;) {
    const size_t here = at;
    const char32_t c = next_char(text, at);
    const Signs sign = sign_of(c);
    if (sign == kInvisible) continue;
    if (sign == kWord) {
      const bool is_plain = c < 128 && (at == text.size() || static_cast<uint8_t>(text[at]) < 128);
      const char32_t folded = is_plain ? c | 32 : next_letter(languages, text, at = here);
      is_composed &= at - here <= 3;
      const std::string_view name = is_greek(c) ? greek_name(text, {here, at}, folded) : std::string_view();
      const CharClass kind = name.empty() ? char_class(c) : CharClass::kLetter;
      if (size + std::max<size_t>(1, name.size()) > kMaxLetters) return false;
      const uint8_t owner = languages.index_of(c);
      if (owner != Languages::kNoLanguage && spotting == Spotting::kCapitals) {
        language = owner, spotting = languages[owner].spotting;
      }
      const bool is_number = kind == CharClass::kDigit;
      if (kind != previous) in_number = is_number && size > 0 && previous == CharClass::kSpace;
      const F if_dropped = in_number   ? F::kDroppedNumber
                           : is_number ? F::kDroppedDigit
                           : size      ? F::kDroppedLetter
                                       : F::kDroppedFirst;
      letters[size++] = {name.empty() ? folded : char32_t(name[0]), if_dropped, kind == CharClass::kLower,
                         kind != previous};
      for (size_t more = 1; more < name.size(); ++more)
        letters[size++] = {char32_t(name[more]), F::kDroppedSuffix, true, false};
      capitals += kind == CharClass::kUpper, counts.lower += kind == CharClass::kLower, counts.digits += is_number;
      has_symbol |= is_number || folded == 'x';
      if (kind != previous) run_starts_word = previous == CharClass::kSpace;
      lower_run = kind == CharClass::kLower ? lower_run + 1 : 0;
      counts.longest_lower_run = std::max(counts.longest_lower_run, lower_run);
      digit_run = is_number ? digit_run + 1 : 0;
      counts.longest_number = std::max(counts.longest_number, digit_run);
      counts.plain_words += lower_run == (run_starts_word ? 2 : 4);
      previous = kind;
      continue;
    }
    const Language* own = languages.at(language);
    if (spotting == Spotting::kMark && (own->is_acronym_mark(c) || own->is_clipping_mark(c))) {
      const bool doubled = own->is_clipping_mark(c) && char_at(text, at) == c;
      if (doubled) next_char(text, at);
      counts.clipped = own->is_clipping_mark(c) && !doubled;
      ++counts.marks, counts.letters_before_mark = size;
    } else if (sign & kWhite) {
      counts.spaces += previous != CharClass::kSpace;
      // A number and a unit is a quantity.
      if (counts.spaces >= kMaxWords || depth > 0 || (counts.digits == size && spotting == Spotting::kCapitals))
        return false;
    } else if (sign == kOpening) {
      if (previous == CharClass::kSpace && size > 0) return false;
      ++depth, ++counts.brackets;
    } else if (sign == kClosing) {
      if (--depth < 0) return false;
    } else if (sign == kDot) {
      ++counts.dots;
    } else if (!(sign & (kHyphen | kSlash | kJoiner | kComma)) && c != '\'' && c != U'’') {
      return false;
    }
    if (size == 0 && sign != kOpening) return false;
    previous = sign & kWhite ? CharClass::kSpace : CharClass::kOther;
    lower_run = digit_run = 0;
  }
  if (size == 0 || depth != 0) return false;
  if (size > 1 && letters[size - 1].if_dropped == F::kDroppedLetter) letters[size - 1].if_dropped = F::kDroppedLast;
  shape = only(F::kOneLetter, size == 1) | only(F::kTwoLetters, size == 2) | only(F::kHasSpace, counts.spaces) |
          only(F::kStartsWithDigit, is_digit(letters[0].folded)) | only(F::kManyDigits, counts.longest_number > 2) |
          only(F::kHasBracket, counts.brackets) | only(F::kVeryLong, size > 8 && counts.lower < 4) |
          only(F::kSigned, text.back() == '+' || text.back() == '-' ||
                               (text.back() == ')' && !(sign_before(text, text.size() - 1) & kWord)));
  if (spotting == Spotting::kMark) return finish_marked(*this, languages[language], counts);
  if (spotting == Spotting::kNone) return size >= 2 && !counts.brackets && counts.digits * 2 <= size;
  return finish_capitals(*this, languages.at(language), counts, range.in(text));
}

std::optional<ShortForm> ShortForm::multiplied() const {
  for (size_t at = 1; at < size && size + 2 <= kMaxLetters; ++at) {
    const char32_t times = letters[at].folded - '0';
    if (times < 2 || times > 4 || is_digit(letters[at - 1].folded)) continue;
    ShortForm longer = *this;
    std::fill_n(longer.letters.begin() + at, times - 1, letters[at - 1]);
    std::copy(letters.begin() + at + 1, letters.begin() + size, longer.letters.begin() + at + times - 1);
    longer.size += times - 2, longer.shape |= only(F::kRotated);
    return longer;
  }
  return std::nullopt;
}

std::optional<ShortForm> ShortForm::respelled(const Cues& cues) const {
  std::optional<ShortForm> other;
  for (size_t at = 1; at < size; ++at) {
    std::string letter;
    append_char(letter, letters[at].folded);
    if (const char32_t symbol = cues.symbol_of(letter))
      (other ? *other : other.emplace(*this)).letters[at].folded = symbol;
  }
  return other;
}

ShortForm ShortForm::rotated(size_t first) const {
  ShortForm turned = *this;
  std::rotate(turned.letters.begin(), turned.letters.begin() + first, turned.letters.begin() + size);
  turned.shape |= only(F::kRotated);
  return turned;
}

}  // namespace acrofast::definitions
