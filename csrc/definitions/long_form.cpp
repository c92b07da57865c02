#include "definitions/long_form.h"

#include "definitions/use.h"

namespace acrofast::definitions {
namespace {

using F = Feature;

bool is_same(const Unit& unit, const Letter& letter) { return unit.folded == letter.folded; }

bool spells(const ShortForm& form, const Phrase& phrase, const Part& part) {
  if (part.size != form.size || (form.capitals > 1 && part.capitals < 2)) return false;
  const Unit* units = &phrase.units[part.first_unit];
  if (!(form.shape & only(F::kRotated))) return std::equal(units, units + form.size, form.letters.begin(), is_same);
  return std::all_of(units, units + form.size, [&](const Unit& unit) {
    return std::any_of(form.letters.begin(), form.letters.begin() + form.size,
                       [&](const Letter& letter) { return is_same(unit, letter); });
  });
}

bool is_balanced(std::string_view text) {
  int depth = 0;
  for (size_t at = 0; at < text.size() && depth >= 0;) {
    const Signs sign = next_sign(text, at);
    depth += (sign == kOpening) - (sign == kClosing);
  }
  return depth == 0;
}

// A hash or a hexadecimal number.
bool is_code(const Phrase& phrase, const Part& part) {
  if (part.size < 8) return false;
  size_t changes = 0;
  for (const Unit *unit = &phrase.units[part.first_unit], *end = unit + part.size; unit < end; ++unit)
    changes += unit->is_hump && unit->folded <= '9';
  return changes > 2;
}

// Three letters in a row, and not of a hexadecimal number.
bool is_word(const Phrase& phrase, const Part& part) {
  size_t run = 0, longest = 0;
  bool is_hexadecimal = true;
  for (const Unit *unit = &phrase.units[part.first_unit], *end = unit + part.size; unit < end; ++unit) {
    run = unit->folded > '9' ? run + 1 : 0, longest = std::max(longest, run);
    is_hexadecimal &= unit->folded <= '9' || (unit->is_capital && unit->folded <= 'f');
    if (longest > 2 && !is_hexadecimal) return true;
  }
  return false;
}

// The end of the last place where the short form's letters stand side by side in these units, or 0.
size_t copy_end(const ShortForm& form, const Phrase& phrase, size_t begin, size_t end) {
  const Unit *units = phrase.units.data(), *found = std::find_end(units + begin, units + end, form.letters.begin(),
                                                                  form.letters.begin() + form.size, is_same);
  return found == units + end ? 0 : static_cast<size_t>(found - units) + form.size;
}

// How much a function word at the start counts against a long form.
float function_start(const LongForm& candidate, const Use& use, bool is_exact, bool is_title) {
  const size_t index = candidate.stretch.first;
  const Part* parts = candidate.phrase.parts.data();
  if (!parts[index].is_function) return 0;
  if (parts[index].is_capitalised) {
    const bool opens_name = index < candidate.stretch.last && parts[index + 1].is_capitalised;
    if (index > 0 && !parts[index - 1].is_capitalised) return 0;                                  // On The Go
    if (!parts[index].is_minor() && (opens_name || is_exact || parts[index].size > 2)) return 0;  // Very, but not It
  } else if (is_title || (candidate.form.size > 2 && (candidate.form.shape & only(F::kFunctionWord)))) {
    return 2;  // "of the File Transfer Protocol (OFTP)", "most until some timeout (MUST)"
  }
  const bool is_idiom =
      is_exact && use.letters > 2 && !is_title && !parts[index + 1].is_function;  // in situ hybridization
  return is_idiom ? 0.5f : 1;
}

void tally_start(const LongForm& candidate, const Use& use, Tally& tally) {
  const Phrase& phrase = candidate.phrase;
  const size_t index = candidate.stretch.first;
  const Part& first = phrase.parts[index];
  const bool is_enclosed = candidate.is_enclosed();
  tally.add(F::kEnclosed, is_enclosed);
  const size_t giving = phrase.units[use.first_unit].part;
  for (size_t lead = index; lead < giving; ++lead) {
    const Part& part = phrase.parts[lead];
    tally.add(is_enclosed                                                                   ? F::kLeadEnclosed
              : part.if_skipped == F::kSkippedSymbol && !phrase.parts[lead + 1].starts_word ? F::kLeadSymbol
              : phrase.parts[lead + 1].starts_word                                          ? F::kLeadWord
                                                                                            : F::kLeadPart);
  }
  if (candidate.follows) return;
  if (index == 0) return tally.add(F::kStartsAtStop, phrase.reaches_stop);
  const Part& before = phrase.parts[index - 1];
  const bool after_same_initial = phrase.units[before.first_unit].folded == candidate.form.letters[0].folded;
  if (!first.starts_word) {
    tally.add(F::kAfterSameInitial,
              after_same_initial && (first.gap & kSlash) && before.starts_word);  // Ca2+/calmodulin
    return tally.add(first.gap & kSlash ? F::kStartsAfterSlash : F::kStartsInWord);
  }
  if (first.gap & kComma) {
    const auto has_comma = [](const Part& part) { return part.starts_word && (part.gap & kComma); };
    tally.add(F::kStartsInList, std::any_of(&first + 1, &phrase.parts[candidate.stretch.last + 1], has_comma));
  }
  if (first.gap & (kComma | kQuote | kClosing | kDot | kWide)) return tally.add(F::kStartsAfterComma);
  if (before.is_function) return tally.add(F::kStartsAfterFunction);
  if (first.is_capitalised) tally.add(before.is_capitalised ? F::kStartsInCapitals : F::kStartsCapitals);
  tally.add(F::kAfterSameInitial, after_same_initial);
}

void tally_end(const LongForm& candidate, Tally& tally) {
  const Phrase& phrase = candidate.phrase;
  const Part &last = phrase.parts[candidate.stretch.last], &next = phrase.parts[candidate.stretch.last + 1];
  tally.add(F::kEndsWithFunction, last.is_minor());
  if (!candidate.follows) return;
  if (candidate.stretch.last + 1 == phrase.size)
    return tally.add(phrase.reaches_stop ? F::kEndsAtStop : F::kEndsInPhrase);
  if (next.gap & (kOpening | kQuote | kWide | kDot)) return tally.add(F::kEndsAtGap);
  if (next.gap & kComma) return tally.add(F::kEndsAtComma);
  if ((next.gap & kBreak) && (next.is_capitalised || candidate.form.spotting != Spotting::kCapitals))
    return tally.add(F::kEndsAtGap);
  if (last.is_capitalised) return tally.add(next.is_capitalised ? F::kEndsInCapitals : F::kEndsCapitals);
  tally.add(next.is_function ? F::kEndsBeforeFunction : F::kEndsInPhrase);
}

void tally_gaps(const LongForm& candidate, const Use& use, Tally& tally) {
  Signs crossed = 0;
  bool crosses_bracket = false, is_formula = false;
  for (size_t index = candidate.stretch.first + 1; index <= candidate.stretch.last; ++index) {
    const Part &part = candidate.phrase.parts[index], &before = candidate.phrase.parts[index - 1];
    crosses_bracket |= part.in_bracket && !part.in_aside;
    const bool is_member =
        part.gap == kDot && part.size > 1 && before.size > 1 && candidate.phrase.units[part.first_unit].folded > '9';
    const bool is_product =
        (part.gap & kQuote) && Range{before.range.end, part.range.begin}.in(candidate.text).find('*') != kNowhere;
    is_formula |= candidate.form.spotting == Spotting::kCapitals &&
                  (is_member || is_product || (part.gap & (kBar | kSymbol | kBullet)));
    if (part.in_aside) {
      tally.add(F::kCrossesAside, !before.in_aside);
    } else if (part.starts_word) {
      crossed |= part.gap;
      const bool item_gives = use.gives(index - 1) || (index > 1 && use.gives(index - 2) && !(before.gap & kComma));
      const bool in_list =
          item_gives && (use.gives(index) || (part.if_skipped != F::kSkippedFunction && use.gives(index + 1)));
      if (part.gap & kComma) tally.add(in_list ? F::kCrossesList : F::kCrossesComma);
      if ((part.gap & kBreak) && part.is_capitalised && !before.is_capitalised && !before.is_function)
        tally.add(F::kCrossesLine);
      if ((part.gap & kBreak) && candidate.form.spotting != Spotting::kCapitals) tally.add(F::kCrossesLine);
    } else if (part.gap == kQuote && candidate.text[before.range.end] == '_') {
      tally.add(F::kIdentifier);
    } else if (candidate.form.spotting == Spotting::kNone) {
      crossed |= part.gap & kQuote;
    }
  }
  tally.add(F::kCrossesBracket, crosses_bracket);
  tally.add(F::kFormula, is_formula);
  tally.add(F::kCrossesColumn, (crossed & kWide) != 0);
  tally.add(F::kCrossesQuote, (crossed & kQuote) != 0);
  tally.add(F::kCrossesDot, (crossed & kDot) != 0);
}

}  // namespace

bool LongForm::is_enclosed() const {
  const Range whole = phrase.extent(stretch.first, stretch.last);
  if (sign_before(text, whole.begin) != kQuote) return false;
  // A title's closing quote may come after the bracket.
  const bool opens =
      form.spotting == Spotting::kNone && sign_before(text, skip_back(text, whole.begin, kQuote)) != kWord;
  const auto after_quote = [](const Part& part) { return (part.gap & kQuote) != 0; };
  const bool closes_early =
      opens && std::any_of(&phrase.parts[stretch.first + 1], &phrase.parts[stretch.last + 1], after_quote);
  return (opens && !closes_early) || sign_at(text, whole.end) == kQuote;
}

bool LongForm::extends_title() const {
  const size_t begin = phrase.parts[stretch.first].range.begin;
  const auto after_quote = [](const Part& part) { return (part.gap & kQuote) != 0; };
  return form.spotting == Spotting::kNone && stretch.first < stretch.last && sign_before(text, begin) == kQuote &&
         sign_before(text, skip_back(text, begin, kQuote)) != kWord && phrase.parts[stretch.last].starts_word &&
         std::find_if(&phrase.parts[stretch.first + 1], &phrase.parts[stretch.last + 1], after_quote) ==
             &phrase.parts[stretch.last];
}

bool LongForm::tally(Tally& tally) const {
  const Use use(*this);
  const Part &first = phrase.parts[stretch.first], &last = phrase.parts[stretch.last];
  const size_t unit_count = size_t{last.first_unit} + last.size - first.first_unit;
  if (unit_count <= form.size || use.dropped * 2 > form.size) return false;

  size_t words = 0, content = 0, capitalised = 0, capitals = 0, unused = 0, unused_capitalised = 0;
  bool holds_acronym = false, has_word = form.spotting != Spotting::kCapitals, has_bracket = false;
  for (size_t index = stretch.first; index <= stretch.last; ++index) {
    const Part& part = phrase.parts[index];
    holds_acronym |= spells(form, phrase, part);
    if (is_code(phrase, part)) return false;
    has_word = has_word || is_word(phrase, part), has_bracket |= part.in_bracket;
    if (part.in_aside) continue;
    words += part.starts_word || index == stretch.first, capitals += part.capitals;
    if (part.is_function || part.if_skipped == F::kSkippedFree) continue;
    if (part.starts_word && part.if_skipped != F::kSkippedSymbol) ++content, capitalised += part.is_capitalised;
    if (!use.gives(index)) ++unused, unused_capitalised += part.is_capitalised;
  }
  if (!has_word || (has_bracket && !is_balanced(phrase.extent(stretch.first, stretch.last).in(text)))) return false;
  const bool all_initials = use.initials == use.letters && use.dropped == 0,
             all_capitals = capitals * 10 > unit_count * 8;
  bool contiguous = use.last_unit - use.first_unit + 1 == form.size && use.dropped == 0;
  if (form.spotting == Spotting::kNone) {
    const size_t end = copy_end(form, phrase, first.first_unit, first.first_unit + unit_count);
    contiguous = end > 0;
    // 공사 is only the head of 한국주택금융공사, but 복지부 is most of 보건복지부.
    const bool is_most = words == 1 && form.size > 2 && 2 * size_t{form.size} >= unit_count;
    tally.add(F::kEndingOnly, end == first.first_unit + unit_count && !is_most ? (form.size <= 4 ? 1 : 0.5f) : 0);
  } else if (contiguous && form.size > 2) {
    const Part& ending = phrase.parts[phrase.units[use.last_unit].part];
    const bool is_copy = form.size > 5 || (use.capitals == form.capitals && form.capitals > 1);
    holds_acronym |= (is_copy && ending.first_unit <= use.first_unit) ||
                     use.last_unit + 1 == size_t{ending.first_unit} + ending.size;
  }
  const bool one_part = stretch.first == stretch.last;
  if (follows && one_part && capitals + 2 > unit_count && form.capitals > 0) return false;
  tally.add(F::kExact, all_initials && unused == 0 && use.letters > 1);
  tally.add(F::kExactLong, all_initials && unused == 0 && use.letters > 2);
  // Numbers with one unit, as in 5명, have the same initials by their nature.
  tally.add(F::kAllInitials, all_initials && !(form.spotting == Spotting::kNone && form.has_symbol));
  tally.add(F::kNoSkips, unused == 0);
  tally.add(F::kOneWord, words == 1);
  tally.add(F::kOneWordPrefix, one_part && contiguous && use.first_unit == first.first_unit);
  tally.add(F::kTitleCase, content > 1 && capitalised == content && !all_capitals);
  tally.add(F::kStartsWithFunction,
            function_start(*this, use, all_initials && unused == 0, content > 1 && capitalised == content));
  tally.add(F::kMixedCase, capitalised > 0 && capitalised < content && !first.is_capitalised);
  tally.add(F::kCapitalsAgree, capitals == use.capitals && capitals == form.capitals && capitals > 1);
  tally.add(F::kCapitalUnused, unused_capitalised > 0);
  tally.add(F::kAllCapitals, all_capitals);
  // Ordinary words, names and two letters match by chance too often for a poor fit to mean much.
  const bool skips_words = unused > 0 && words > 1;
  tally.add(F::kPlainMisfit,
            (form.shape & (only(F::kNoCapital) | only(F::kLikeName))) && (skips_words || use.dropped || use.functions));
  // In a form such as RT-PCR or NaOH, each piece should start a word.
  tally.add(F::kPieceMisfit, use.odd_pieces > 0);
  tally.add(F::kCapitalMisfit, words > 1 && use.odd_capitals > 1);
  tally.add(F::kRotatedMisfit, (form.shape & only(F::kRotated)) && (use.dropped || use.odd_capitals));

  tally.add(F::kLength, std::min(1.0f, static_cast<float>(unit_count) / static_cast<float>(5 * form.size)) - 1);
  tally.add(F::kNameMisfit, capitalised > 1 && use.dropped > 0);
  const bool fits_poorly = form.spotting == Spotting::kNone ? contiguous : skips_words || use.dropped || use.functions;
  tally.add(F::kBriefMisfit, form.size <= 2 && fits_poorly);
  tally.add(F::kIdentifier, one_part && !first.is_capitalised && first.capitals > 0 &&
                                !is_digit(phrase.units[first.first_unit].folded));
  tally.add(F::kHoldsAcronym, holds_acronym && !(form.shape & only(F::kSigned)) && form.spotting != Spotting::kNone);
  tally.add(F::kOneTaken, use.letters == 1 && form.size > 1);
  tally.add(F::kContiguous, contiguous && form.size > 1);
  tally.add(F::kBarelyLonger, unit_count * 2 < form.size * 3 + 2);
  tally.add(F::kSameEnding, use.last_unit + 1 == size_t{last.first_unit} + last.size);
  tally_start(*this, use, tally);
  tally_end(*this, tally);
  tally_gaps(*this, use, tally);
  return true;
}

}  // namespace acrofast::definitions
