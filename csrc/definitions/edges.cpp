// The exact edges of a long form. Words that give no letter tell the scores little, so rules place them.
#include "definitions/use.h"

namespace acrofast::definitions {
namespace {

using F = Feature;

bool is_made_of(const LongForm& candidate, const Part& part, std::string_view characters) {
  return part.range.in(candidate.text).find_first_not_of(characters) == kNowhere;
}
bool is_number(const LongForm& candidate, const Part& part) { return is_made_of(candidate, part, "0123456789"); }
bool is_roman(const LongForm& candidate, const Part& part) { return is_made_of(candidate, part, "IVX"); }

// The part before the long form that has the number which ends the short form: "90-kDa heat shock protein (Hsp90)".
size_t fronted_number(const LongForm& candidate) {
  const ShortForm& form = candidate.form;
  const size_t first = candidate.stretch.first;
  size_t begin = form.size;
  while (begin > 0 && is_digit(form.letters[begin - 1].folded) && candidate.taken[begin - 1] == Phrase::kNoUnit)
    --begin;
  if (begin == form.size) return first;
  std::string number;
  for (size_t at = begin; at < form.size; ++at) append_char(number, form.letters[at].folded);
  for (size_t index = first; index > 0 && index + 2 > first; --index) {
    const Part& part = candidate.phrase.parts[index - 1];
    if ((candidate.phrase.parts[index].gap & ~(kWhite | kHyphen)) || part.is_function) break;
    const bool is_spelled = number.size() == 1 && part.symbol == char32_t(number[0]) && is_roman(candidate, part);
    if (part.starts_word && (is_spelled || part.range.in(candidate.text) == number)) return index - 1;
  }
  return first;
}

// Past a quantity that is joined to the name of its unit: "2.3-kilobase (kb)". A locant stays: "2-aminopurine (AP)".
size_t after_quantity(const LongForm& candidate, size_t giving) {
  const Part* parts = candidate.phrase.parts.data();
  const size_t first = candidate.stretch.first;
  size_t end = first;
  while (end < giving && is_number(candidate, parts[end])) ++end;
  if (end == first || end < giving || parts[end].gap != kHyphen) return first;
  return candidate.form.capitals == 0 || parts[end - 1].size > 2 || parts[end - 1].gap == kDot ? end : first;
}

size_t first_part(const LongForm& candidate, const Use& use) {
  if (candidate.follows || candidate.form.spotting != Spotting::kCapitals) return candidate.stretch.first;
  const Part* parts = candidate.phrase.parts.data();
  const size_t unit = after_quantity(candidate, candidate.phrase.units[use.first_unit].part);
  if (unit > candidate.stretch.first) return unit;
  size_t first = fronted_number(candidate);
  const auto is_locant = [&](size_t index) { return parts[index].size <= 2 && is_number(candidate, parts[index]); };
  // A lone numeral needs the noun that it numbers: "type 1 protein phosphatase (PP1)".
  const bool is_moved = first < candidate.stretch.first || (candidate.form.shape & only(F::kRotated));
  if (is_moved && first > 0 && first < candidate.stretch.last && parts[first + 1].starts_word &&
      !(parts[first].gap & ~kWhite) && parts[first - 1].starts_word && !parts[first - 1].is_function &&
      ((is_locant(first) && parts[first].size == 1) || is_roman(candidate, parts[first]))) {
    return first - 1;
  }
  // Locants with spaces between them: "2, 4-dinitrophenol".
  if (first == candidate.stretch.last || parts[first + 1].starts_word) return first;
  while (first > 0 && (parts[first].gap & kComma) && is_locant(first) && is_locant(first - 1) &&
         (parts[first - 1].starts_word || (parts[first - 1].gap & kComma))) {
    --first;
  }
  return first;
}

// Whether what follows the last part to give a letter only says what sort of thing the name is: "protocol", "RFC".
bool ends_name(const LongForm& candidate, const Use& use, size_t last) {
  for (size_t index = candidate.phrase.units[use.first_unit].part; index <= candidate.stretch.last; ++index) {
    const Part& part = candidate.phrase.parts[index];
    const bool is_plain = part.capitals == 0 && part.if_skipped != F::kSkippedSymbol;
    const bool is_acronym = part.capitals == part.size && part.size > 2 && !use.dropped && !is_roman(candidate, part);
    const bool is_in_name = part.is_function || !part.starts_word || (part.is_capitalised && part.capitals < part.size);
    if (index > last ? !is_plain && !is_acronym : !is_in_name) return false;
  }
  return true;
}

size_t last_part(const LongForm& candidate, const Use& use) {
  const Phrase& phrase = candidate.phrase;
  const size_t last = phrase.units[use.last_unit].part;
  const Part& next = phrase.parts[last + 1];
  if (last == candidate.stretch.last || !next.starts_word) return candidate.stretch.last;
  const bool is_quoted = candidate.form.spotting == Spotting::kCapitals &&
                         sign_at(candidate.text, phrase.parts[last].range.end) == kQuote &&
                         sign_before(candidate.text, phrase.parts[candidate.stretch.first].range.begin) == kQuote;
  const bool is_in_list = candidate.form.spotting != Spotting::kNone && (next.gap & kComma);
  const bool is_name = last > phrase.units[use.first_unit].part && ends_name(candidate, use, last);
  return is_name || is_quoted || is_in_list ? last : candidate.stretch.last;
}

}  // namespace

Range LongForm::range(const Language* language) const {
  const Use use(*this);
  const Unit& first = phrase.units[use.first_unit];
  Range whole = phrase.extent(first_part(*this, use), last_part(*this, use));
  if (first.as_first == F::kAfterPrefix && first.part == stretch.first) {
    const Unit& before = phrase.units[use.first_unit - 1];
    std::string letter;
    append_char(letter, before.folded);
    whole.begin = language->articles.contains(letter) ? before.offset : first.offset;
  }
  if (extends_title()) previous_char(text, whole.begin);
  return whole;
}

}  // namespace acrofast::definitions
