#include "resolve/forms.h"

#include <algorithm>
#include <tuple>

#include "base/interrupt.h"
#include "text/numerals.h"
#include "text/spelling.h"

namespace acrofast {
namespace {

constexpr size_t kMostCompoundTokens = 8, kMostEdgeBytes = 8;

// Where in `text` the first `bytes` of its key end. Vowel points and decomposed letters make the two differ.
size_t written_offset(const Languages& languages, std::string_view text, std::string_view key, size_t bytes) {
  if (bytes == 0 || text.size() == key.size()) return bytes;
  size_t cut = text.size();
  while (cut > 0 && acronym_key(languages, text.substr(0, cut)) != key.substr(0, bytes)) previous_char(text, cut);
  return cut > 0 ? cut : text.size();
}

// Most tokens of a text would otherwise be weighed: some document defines "A" or "in", and MUST has faint senses.
bool is_always_ordinary(const Table& table, uint32_t acronym, Shape shape) {
  const AcronymRow& row = table.acronym(acronym);
  if (row.senses && table.sense(table.first_sense(acronym)).source == Source::kGold) return false;
  if (table.key(acronym).size() == 1) return true;
  if (shape == Shape::kCapitals) return row.ordinary_share >= 0.5f && table.certainty(acronym) < 0.3f;
  return shape != Shape::kUncased && row.ordinary_share >= 0.9f && row.defining_documents < 0.02f * row.documents;
}

}  // namespace

void Compounds::add(Tokenizer& tokenizer, const Languages& languages, std::string_view acronym) {
  const std::vector<Token>& tokens = tokenizer.split(acronym);
  if (tokens.empty() || tokens.size() > kMostCompoundTokens) return;
  const size_t lead = tokens[0].begin, trail = acronym.size() - tokens.back().end;
  if ((tokens.size() == 1 && lead + trail == 0) || lead > kMostEdgeBytes || trail > kMostEdgeBytes) return;
  const Compound outline{static_cast<uint8_t>(lead), static_cast<uint8_t>(tokens.size()), static_cast<uint8_t>(trail),
                         tokens.size() > 1 && is_ascii(tokens[1].in(acronym)) ? acronym[tokens[1].begin] : '\0'};
  const uint32_t start = starts_.add(acronym_key(languages, tokens[0].in(acronym)));
  outlines_.resize(starts_.size());
  std::vector<Compound>& outlines = outlines_[start];
  if (std::count(outlines.begin(), outlines.end(), outline)) return;
  const auto place = std::find_if(outlines.begin(), outlines.end(), [&](const Compound& other) {
    return std::pair(other.tokens, other.lead_bytes + other.trail_bytes) <
           std::pair(outline.tokens, static_cast<int>(lead + trail));
  });
  outlines.insert(place, outline);
}

Span<Compound> Compounds::starting_with(std::string_view key) const {
  const uint32_t start = starts_.find(key);
  return start == kNone ? Span<Compound>() : Span<Compound>(outlines_[start]);
}

void FormReader::read(std::string_view text, Span<Token> tokens, std::vector<uint32_t>& ids) {
  ids.resize(tokens.size());
  spellings_.add(text, tokens, ids.data());
  while (forms_.size() < spellings_.forms().size()) {
    poll_interrupt(forms_.size());
    forms_.push_back(analyse(spellings_.forms()[static_cast<uint32_t>(forms_.size())]));
  }
}

uint32_t FormReader::read_one(std::string_view text) {
  const Token token{0, static_cast<uint32_t>(text.size()), Gap::kSpace};
  std::vector<uint32_t> ids;
  read(text, {&token, 1}, ids);
  return ids[0];
}

ContextId FormReader::context_of(const Language* language, const std::string& word) const {
  if (!language) return table_.words().find(word);
  ContextId context =
      table_.words().find(language->function_words.contains(word) ? word : uninflected(*language, word));
  for_each_affix(*language, word, [&](uint32_t, std::string_view core) {
    if (context == kUnknownContext) context = table_.words().find(core);
  });
  return context;
}

void FormReader::add_reading(const Language* language, std::string_view text, std::string_view key, size_t from,
                             size_t to) {
  const std::string_view core = key.substr(from, to - from);
  const size_t prefix = written_offset(languages_, text, key, from);
  const size_t end = to == key.size() ? text.size() : written_offset(languages_, text, key, to);
  if (prefix >= end) return;
  const uint32_t acronym = table_.find(core);
  // CPUs is CPU with a suffix, unless the dictionary has it whole.
  const bool is_spotted =
      language && looks_like_acronym(*language, core) && (acronym != kNone || !acronym_suffix_bytes(*language, core));
  readings_.push_back({keys_.add(core), acronym, language && to == key.size() ? numeral_value(*language, core) : 0,
                       static_cast<uint8_t>(prefix), static_cast<uint8_t>(text.size() - end), is_spotted,
                       compounds_.starting_with(core)});
}

ReadForm FormReader::analyse(std::string_view text) {
  const Language* language = languages_.of(text);
  const std::string word = folded(languages_, text), key = acronym_key(languages_, text);
  ReadForm form;
  form.shape = shape_of(text);
  form.context = form.shape == Shape::kNumber ? kNumberContext : context_of(language, word);
  form.first_reading = static_cast<uint32_t>(readings_.size());
  add_reading(language, text, key, 0, key.size());
  if (language) {
    form.is_function_word = language->function_words.contains(word);
    form.follows_hours = language->after_hours.contains(word);
    form.comes_before_numerals = is_numeral_cue(*language, language->before_numerals, word);
    form.comes_after_numerals = is_numeral_cue(*language, language->after_numerals, word);
    form.comes_before_counts = form.comes_before_numerals && is_numeral_cue(*language, language->before_counts, word);
    form.comes_after_counts = form.comes_after_numerals && is_numeral_cue(*language, language->after_counts, word);
    const size_t end = key.size() - acronym_suffix_bytes(*language, key);
    if (end < key.size()) add_reading(language, text, key, 0, end);
    for_each_prefix(*language, std::string_view(key).substr(0, end),
                    [&](uint32_t, std::string_view core) { add_reading(language, text, key, end - core.size(), end); });
    for_each_particle(*language, key,
                      [&](uint32_t, std::string_view core) { add_reading(language, text, key, 0, core.size()); });
  }
  form.readings = static_cast<uint8_t>(readings_.size() - form.first_reading);
  for (const Reading& reading : readings(form)) {
    form.may_be_mention |=
        reading.value ||
        (reading.acronym == kNone ? reading.is_spotted : !is_always_ordinary(table_, reading.acronym, form.shape));
    form.is_worth_a_look |= form.may_be_mention || !reading.compounds.empty();
    form.is_numeral |= reading.value != 0;
    const bool is_ordinary = reading.acronym != kNone && table_.acronym(reading.acronym).ordinary_share >= 0.5f;
    form.is_ordinary_capitals |=
        form.shape == Shape::kCapitals && text.size() > 1 && (is_ordinary || form.is_function_word);
  }
  return form;
}

}  // namespace acrofast
