// Which tokens of a text are mentions, and how each is to be read.
#include <algorithm>
#include <cmath>

#include "base/interrupt.h"
#include "resolve/literals.h"
#include "resolve/resolver.h"
#include "text/numerals.h"
#include "text/spelling.h"

namespace acrofast {

void ResolverSession::find_mentions() {
  found_.clear();
  for (uint32_t token = 0; token < document_.tokens.size(); ++token) {
    poll_interrupt(token);
    const ReadForm& form = forms_.form(document_.forms[token]);
    if (!form.is_worth_a_look && !(has_plain_definitions_ && is_stated(form))) continue;
    if (const uint32_t tokens = find_compound(token, forms_.readings(forms_.form(document_.forms[token])))) {
      token += tokens - 1;
      continue;
    }
    const ReadForm& single = forms_.form(document_.forms[token]);
    const Span<Reading> readings = forms_.readings(single);
    const auto is_defined_here = [&](const Reading& one) { return is_defined(one.key); };
    if (!single.may_be_mention && std::none_of(readings.begin(), readings.end(), is_defined_here)) continue;
    const Reading* reading = best_reading(token, readings);
    if (!reading || is_in_address(token) || !is_meant_as_acronym(token, *reading)) continue;
    const Token& at = document_.tokens[token];
    found_.push_back({{token, token + 1}, *reading});
    result_.mentions.push_back(
        {at.begin, at.end, at.begin + reading->prefix_bytes, at.end - reading->suffix_bytes, kNone});
  }
  CodeSpans code(document_.text);
  for (Mention& mention : result_.mentions) {
    mention.is_verbatim = code.contain(mention.begin) || is_in_identifier(document_.text, mention.begin, mention.end);
  }
}

bool ResolverSession::is_stated(const ReadForm& form) const {
  const Span<Reading> readings = forms_.readings(form);
  return std::any_of(readings.begin(), readings.end(), [&](const Reading& reading) {
    return is_defined(reading.key) ||
           (reading.key < opens_stated_in_.size() && opens_stated_in_[reading.key] == texts_read_);
  });
}

bool ResolverSession::is_in_address(uint32_t token) const {
  const auto is_glued = [&](size_t at) {
    return at < document_.tokens.size() && document_.tokens[at].gap > Gap::kLine;
  };
  return (is_glued(token) || is_glued(size_t{token} + 1)) &&
         acrofast::is_in_address(document_.text, document_.tokens[token].begin);
}

bool ResolverSession::is_after_time(uint32_t token) const {
  if (document_.tokens[token].gap != Gap::kSpace) return false;
  const Token& before = document_.tokens[token - 1];
  const std::string_view number = before.in(document_.text);
  if (number.size() > 2 || number.find_first_not_of("0123456789") != number.npos) return false;
  const bool is_minutes = token > 1 && document_.tokens[token - 2].end + 1 == before.begin && before.gap != Gap::kSpace;
  return is_minutes || number.size() == 1 || number <= "12";
}

// "Area (A)" and "indium (In)" say nothing of the article, the preposition or Vitamin A.
bool ResolverSession::is_meant_as_acronym(uint32_t token, const Reading& reading) const {
  const Token& at = document_.tokens[token];
  const ReadForm& form = forms_.form(document_.forms[token]);
  if (form.follows_hours && !is_defined(reading.key) && is_after_time(token)) return false;
  const bool is_letter = forms_.keys()[reading.key].size() == 1;
  if (!is_defined(reading.key) || !(is_letter || form.is_function_word)) return true;
  const auto stated = stated_after(reading.key, at.begin);
  if (stated != stated_.end() && stated->key == reading.key && stated->begin < at.end) return true;
  if (is_letter || form.shape == Shape::kLower) return false;
  if (form.shape == Shape::kCapitals) return !is_shouted(document_, forms_, {token, token + 1});
  const auto is_lower = [](const ReadForm& beside) { return beside.shape == Shape::kLower; };
  return at.gap < Gap::kOpen && (is_lower(form_before(token)) || is_lower(form_after(token)));
}

// The number of tokens of the compound that it has recorded, or 0.
uint32_t ResolverSession::find_compound(uint32_t token, Span<Reading> readings) {
  const uint32_t form = document_.forms[token];
  for (size_t index = 0; index < readings.size(); ++index) {
    // By value and looked up again: reading a compound adds to the forms.
    const Reading start = forms_.readings(forms_.form(form))[index];
    if (start.suffix_bytes) continue;
    const bool may_be_stated = start.key < opens_stated_in_.size() && opens_stated_in_[start.key] == texts_read_;
    const Span<Compound> stated =
        may_be_stated ? stated_compounds_.starting_with(forms_.keys()[start.key]) : Span<Compound>();
    for (const Span<Compound> outlines : {stated, start.compounds}) {
      for (const Compound outline : outlines) {
        if (take_compound(token, start, outline)) return outline.tokens;
      }
    }
  }
  return 0;
}

bool ResolverSession::take_compound(uint32_t token, const Reading& start, Compound outline) {
  const Span<Token> tokens = document_.tokens;
  const std::string_view text = document_.text;
  const uint32_t last = token + outline.tokens;
  if (last > tokens.size() || (outline.second_initial && text[tokens[token + 1].begin] != outline.second_initial))
    return false;
  const uint32_t earliest = result_.mentions.empty() ? 0 : result_.mentions.back().end;
  const uint32_t begin = tokens[token].begin - outline.lead_bytes, end = tokens[last - 1].end + outline.trail_bytes;
  if (tokens[token].begin < earliest + outline.lead_bytes || end > text.size() || end - begin > kLongestFormBytes)
    return false;
  if ((outline.lead_bytes && start.prefix_bytes) || (last < tokens.size() && end > tokens[last].begin)) return false;
  if (outline.lead_bytes && token > 0 && begin <= tokens[token - 1].end) return false;
  if ((text[begin] & 0xC0) == 0x80 || (end < text.size() && (text[end] & 0xC0) == 0x80)) return false;

  const uint32_t core_begin = begin + start.prefix_bytes;
  const ReadForm form = forms_.form(forms_.read_one(with_single_spaces(text.substr(core_begin, end - core_begin))));
  for (Reading reading : forms_.readings(form)) {
    const bool is_known =
        is_defined(reading.key) || (reading.acronym != kNone && table_.acronym(reading.acronym).senses > 0);
    if (!is_known || reading.prefix_bytes || is_in_address(token)) continue;
    reading.prefix_bytes = start.prefix_bytes;
    reading.is_spotted = forms_.form(document_.forms[token]).shape == Shape::kCapitals;
    found_.push_back({{token, last}, reading});
    result_.mentions.push_back({begin, end, core_begin, end - reading.suffix_bytes, kNone});
    return true;
  }
  return false;
}

// A reading weighs by how well its acronym is known, and by how likely the corpus found that each seeming prefix is
// one.
const Reading* ResolverSession::best_reading(uint32_t token, Span<Reading> readings) const {
  const Reading* best = nullptr;
  float best_weight = 0, remaining = 1;
  for (const Reading& reading : readings) {
    float weight = reading.is_spotted ? 0.001f * remaining : 0;
    if (is_defined(reading.key)) {
      weight = 2 * std::max(remaining, 0.1f);
    } else if (reading.acronym != kNone) {
      const float standalone = table_.acronym(reading.acronym).standalone;
      weight += remaining * standalone * (table_.certainty(reading.acronym) + 0.2f);
      remaining *= std::max(1 - standalone, 0.02f);
    } else if (reading.is_spotted) {
      remaining *= 0.8f;
    }
    if (reading.value) {
      const bool is_a_year = is_year(*resolver_.languages().of(forms_.keys()[reading.key]), reading.value);
      const float number = number_probability(token, reading);
      // Beside a cue it outweighs a known acronym with a prefix: סימן שכ"א is 321, not ש + כ"א.
      const float trust = is_a_year ? 4 : number > 0.95f ? 1.5f : 0.3f;
      weight = std::max(weight, trust * number / static_cast<float>(1 + reading.prefix_bytes));
    }
    if (weight > best_weight) best = &reading, best_weight = weight;
  }
  return best;
}

}  // namespace acrofast
