#include "definitions/objections.h"

#include "definitions/use.h"

namespace acrofast::definitions {
namespace {

using F = Feature;

constexpr size_t kShortestIdentifier = 10;

size_t count_taken(const LongForm& candidate, size_t part) {
  const auto is_from_part = [&](uint8_t unit) {
    return unit != Phrase::kNoUnit && candidate.phrase.units[unit].part == part;
  };
  return std::count_if(candidate.taken.begin(), candidate.taken.begin() + candidate.form.size, is_from_part);
}

// Three words or more in camel case.
bool is_identifier(const Phrase& phrase, const Part& part) {
  if (part.size < kShortestIdentifier || part.capitals < 2) return false;
  const Unit* units = &phrase.units[part.first_unit];
  return std::count_if(units + 1, units + part.size, [](const Unit& unit) { return unit.is_hump && unit.is_capital; }) >
         1;
}

// Names in one program share their letters: "natSessionProtocolType NatProtocolType".
bool pairs_identifiers(const Site& site, const LongForm& candidate) {
  const ShortForm& form = candidate.form;
  const auto [first, last] = candidate.stretch;
  for (size_t index = first; index <= last; ++index) {
    const Part& part = candidate.phrase.parts[index];
    if (!is_identifier(candidate.phrase, part)) continue;
    // With a capital first, it may only be showing its letters: "ReSerVation Protocol".
    if (site.is_loose() && first < last && !part.is_capitalised) return true;
    const auto lower = std::count_if(form.letters.begin(), form.letters.begin() + form.size,
                                     [](const Letter& letter) { return letter.is_lower; });
    if (lower > 2 && (site.is_loose() || (site.features & only(F::kAttached)))) return true;
  }
  return false;
}

// A variable and what it is set to: "loo = LeaveOneOut()", "kw = kwargs.copy()".
bool is_assignment(const Site& site, const LongForm& candidate) {
  if (!site.follows || !site.is_loose() || candidate.form.capitals > 1) return false;
  const std::string_view text = candidate.text;
  if (char_at(text, skip(text, site.acronym.end, kBlank)) != '=') return false;
  const size_t end = candidate.phrase.parts[candidate.stretch.first].range.end;
  const char32_t next = char_at(text, end);
  return next == '(' || next == '[' || ((next == '.' || next == '_') && is_letter(char_at(text, end + 1)));
}

// A function and its argument: "print_error(PE)".
bool is_call(const Site& site, const LongForm& candidate) {
  const size_t begin = candidate.phrase.parts[candidate.stretch.last].range.begin;
  return !site.follows && (site.features & only(F::kAttached)) && begin > 0 && candidate.text[begin - 1] == '_';
}

// Two acronyms side by side: "consider CSR or CSC". One that is built on the other takes all of it: "secure RTP or
// SRTP".
bool offers_sibling(const Site& site, const LongForm& candidate, const Use& use) {
  if (!(site.features & only(F::kApposition))) return false;
  const Part& last = candidate.phrase.parts[candidate.stretch.last];
  if (last.capitals < last.size || last.size > candidate.form.size + 1) return false;
  return use.gives(candidate.stretch.last) && use.initials < use.letters &&
         count_taken(candidate, candidate.stretch.last) < last.size;
}

// A line that opens with a short form and a separator is the next entry of a glossary.
bool takes_next_entry(const Site& site, const LongForm& candidate) {
  if (!site.follows || !site.is_loose()) return false;
  for (size_t index = candidate.stretch.first + 1; index <= candidate.stretch.last; ++index) {
    const Part& part = candidate.phrase.parts[index];
    if (!(part.gap & kBreak) || !part.starts_word || part.capitals < 2) continue;
    const size_t end = skip(candidate.text, part.range.end, kWord | kHyphen), next = skip(candidate.text, end, kBlank);
    const Signs sign = sign_at(candidate.text, next);
    if ((sign & (kColon | kHyphen | kDash)) || (sign == kWord && next > end + 2)) return true;
  }
  return false;
}

bool starts_with_form(const LongForm& candidate) {
  const ShortForm& form = candidate.form;
  const Part& part = candidate.phrase.parts[candidate.stretch.first];
  const auto is_same = [](const Letter& letter, const Unit& unit) { return letter.folded == unit.folded; };
  return part.size >= form.size && std::equal(form.letters.begin(), form.letters.begin() + form.size,
                                              &candidate.phrase.units[part.first_unit], is_same);
}

// A word and an ending are not a long form of that word: "adds (add)", "https protocol (HTTP)".
bool is_inflection(const LongForm& candidate, const Use& use) {
  if (use.initials == use.letters || !starts_with_form(candidate)) return false;
  const ShortForm& form = candidate.form;
  const size_t ending = candidate.phrase.parts[candidate.stretch.first].size - form.size;
  if (form.shape & only(F::kWordLike)) return ending == 1 || ending == 2;
  return ending == 1 && form.size > 3 && candidate.stretch.first < candidate.stretch.last;
}

// A name and its number are not a long form of that name: "IP: IPv6", "SHEET (Sheet3)".
bool is_numbered_name(const LongForm& candidate) {
  const Part& part = candidate.phrase.parts[candidate.stretch.first];
  if (candidate.stretch.first < candidate.stretch.last || !starts_with_form(candidate)) return false;
  return part.size <= candidate.form.size + 3 &&
         is_digit(candidate.phrase.units[part.first_unit + part.size - 1].folded);
}

// A word is clipped, or loses its vowels. An ordinary word that picks vowels from one is a remark: "truncated (True)".
bool is_remark(const Site& site, const LongForm& candidate, const Language* language) {
  if (!(candidate.form.shape & only(F::kWordLike)) || candidate.stretch.first < candidate.stretch.last) return false;
  if (starts_with_form(candidate)) return false;
  for (size_t letter = 1; letter < candidate.form.size; ++letter) {
    const size_t unit = candidate.taken[letter];
    if (unit == Phrase::kNoUnit) return true;
    if (unit == candidate.taken[letter - 1] + 1u || candidate.phrase.units[unit].is_hump) continue;
    const bool is_vowel = language->vowels.find(candidate.form.letters[letter].folded) != kNowhere;
    // Three letters with a capital are how chemists write a residue: "adenosine (Ado)".
    if (is_vowel && (site.follows || candidate.form.size > 3 || candidate.form.capitals == 0)) return true;
  }
  return false;
}

// One letter of a label says nothing of the words after it: "'1-D' (default)".
bool is_label(const Site& site, const LongForm& candidate, const Use& use) {
  return use.letters == 1 && use.dropped && (site.follows || is_digit(candidate.form.letters[0].folded));
}

// A digit between two letters stands for something: "interface (I2C)". In i18n it counts the letters left out.
bool ignores_inner_digit(const LongForm& candidate, const Use& use) {
  const ShortForm& form = candidate.form;
  if (candidate.stretch.first < candidate.stretch.last || form.size != 3 || use.letters != 2) return false;
  const Part& part = candidate.phrase.parts[candidate.stretch.first];
  const char32_t digit = form.letters[1].folded;
  return is_digit(digit) && candidate.taken[1] == Phrase::kNoUnit && digit != U'0' + part.size - 2 && use.initials < 2;
}

// An acronym takes the article of its long form. In 'החליטה המועצה להשכלה גבוהה (המל"ג)' the verb has no part in it.
bool takes_article_for_initial(const LongForm& candidate, const Language* language) {
  const Taken& taken = candidate.taken;
  if (candidate.follows || candidate.form.size < 4 || taken[0] == Phrase::kNoUnit || taken[1] == Phrase::kNoUnit)
    return false;
  const Unit &first = candidate.phrase.units[taken[0]], &second = candidate.phrase.units[taken[1]];
  if (first.as_first != F::kInitial || second.as_first != F::kAfterPrefix || second.part == first.part) return false;
  std::string letter;
  append_char(letter, first.folded);
  return candidate.phrase.units[taken[1] - 1].folded == first.folded && language->articles.contains(letter);
}

// A remark after a dash in the middle of a sentence: 'מיליארד ש"ח – שוב, לחזקים'.
bool crosses_comma(const LongForm& candidate) {
  const Part* parts = candidate.phrase.parts.data();
  return std::any_of(parts + candidate.stretch.first + 1, parts + candidate.stretch.last + 1,
                     [](const Part& part) { return (part.gap & kComma) != 0; });
}

// It starts or ends inside a title: 시행령」 개정안.
bool splits_quotation(const LongForm& candidate) {
  const Part* parts = candidate.phrase.parts.data();
  const std::string_view written =
      Range{parts[candidate.stretch.first].range.begin, parts[candidate.stretch.last].range.end}.in(candidate.text);
  size_t quotes = 0;
  for (size_t at = 0; at < written.size();) quotes += next_sign(written, at) == kQuote;
  return quotes % 2 && !candidate.extends_title();
}

// The forms differ at their ends by a particle alone, which one of them has by mistake: the 의 of 정책조정회의(이하
// 조정회의) is none, and the 로 of 축사로(축사) is one.
bool differs_by_particle(const Site& site, const LongForm& candidate, const Language* language) {
  const Use use(candidate);
  const size_t end = candidate.phrase.parts[candidate.stretch.last].range.end;
  size_t after = candidate.phrase.units[use.last_unit].offset;
  next_char(candidate.text, after);
  const std::string_view rest = Range{after, end}.in(candidate.text);
  if (rest.empty()) return false;
  if (site.features & only(F::kAffixRemoved)) return candidate.text.substr(site.acronym.end, rest.size()) == rest;
  const bool is_copy = use.last_unit - use.first_unit + 1 == candidate.form.size;
  return is_copy && language && language->suffixes.contains(rest);
}

}  // namespace

bool is_ruled_out(const Site& site, const LongForm& candidate, const Language* language) {
  if (candidate.form.spotting == Spotting::kMark)
    return takes_article_for_initial(candidate, language) ||
           ((site.features & only(F::kMidLine)) && crosses_comma(candidate));
  if (candidate.form.spotting == Spotting::kNone)
    return splits_quotation(candidate) || differs_by_particle(site, candidate, language);
  const Use use(candidate);
  return pairs_identifiers(site, candidate) || is_assignment(site, candidate) || is_call(site, candidate) ||
         offers_sibling(site, candidate, use) || takes_next_entry(site, candidate) || is_inflection(candidate, use) ||
         is_remark(site, candidate, language) || is_label(site, candidate, use) || is_numbered_name(candidate) ||
         ignores_inner_digit(candidate, use);
}

}  // namespace acrofast::definitions
