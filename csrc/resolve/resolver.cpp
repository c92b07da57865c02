// A text's definitions, and the answers for its mentions. Finding them is in mentions.cpp, numerals in numbers.cpp.
#include "resolve/resolver.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/interrupt.h"
#include "definitions/markers.h"
#include "text/spelling.h"

namespace acrofast {
namespace {

constexpr size_t kMostCachedForms = 500'000;

}  // namespace

Resolver::Resolver(const DefinitionModel& definitions, const TableArrays& arrays, const Forest& forest,
                   const KeyPairs& rejected)
    : definitions_(definitions), table_(arrays), forest_(forest) {
  for (const auto& [acronym, sense] : rejected) rejected_[acronym].insert(sense);
  Tokenizer tokenizer(languages());
  for (uint32_t id = 0; id < table_.size(); ++id) {
    if (table_.acronym(id).senses == 0) continue;
    // "CA certificate" and "TE LSP" read better word by word, unless the user lists them whole.
    const std::string_view key = table_.key(id);
    bool has_known_word = false;
    for (const Token& token : tokenizer.split(key.find(' ') == key.npos ? "" : key)) {
      const uint32_t word = table_.find(token.in(key));
      has_known_word |= word != kNone && table_.certainty(word) >= kLikely;
    }
    const bool is_gold = table_.sense(table_.first_sense(id)).source == Source::kGold;
    if (is_gold || !has_known_word) compounds_.add(tokenizer, languages(), table_.spelling(id));
  }
}

bool Resolver::is_rejected(Tokenizer& tokenizer, std::string_view acronym_key, std::string_view expansion) const {
  const auto senses = rejected_.find(acronym_key);
  return senses != rejected_.end() && senses->second.count(sense_key(tokenizer, languages(), expansion));
}

ResolverSession::ResolverSession(const Resolver& resolver)
    : resolver_(resolver),
      table_(resolver.table()),
      tokenizer_(resolver.languages()),
      phrase_tokenizer_(resolver.languages()),
      reader_(resolver.definitions()),
      forms_(resolver.languages(), table_, resolver.compounds()),
      chooser_(resolver.languages(), table_, resolver.forest(), forms_) {}

bool ResolverSession::is_worn() const {
  return forms_.size() > kMostCachedForms || document_.forms.capacity() > 8 * kMostCachedForms;
}

Resolution ResolverSession::resolve(std::string_view text, bool keep_examples) {
  result_ = {};
  ++texts_read_;
  document_.text = definitions::blank_markers(text, unmarked_);
  document_.tokens = tokenizer_.split(document_.text);
  forms_.read(document_.text, document_.tokens, document_.forms);
  document_.contexts.resize(document_.forms.size());
  for (size_t at = 0; at < document_.forms.size(); ++at)
    document_.contexts[at] = forms_.form(document_.forms[at]).context;
  read_definitions(text);
  find_mentions();
  chooser_.start(document_);
  answer_mentions(keep_examples);
  return std::move(result_);
}

// CPUs defines CPU, and a prefixed form its core if the dictionary has only that.
const Reading& ResolverSession::defined_reading(const ReadForm& form, const Language* language) const {
  const Reading* reading = forms_.readings(form).begin();
  for (const Reading& other : forms_.readings(form)) {
    const bool is_suffix = other.suffix_bytes && !other.prefix_bytes && language && !language->syllabic;
    const bool is_unknown = reading->acronym == kNone || table_.acronym(reading->acronym).standalone < 0.5f;
    if (is_unknown && (is_suffix || (other.prefix_bytes && other.acronym != kNone))) reading = &other;
  }
  return *reading;
}

// So that its mentions are found, whatever its shape.
void ResolverSession::note_defined(std::string_view spelling, const Reading& reading) {
  stated_compounds_.add(phrase_tokenizer_, resolver_.languages(), spelling);
  const std::vector<Token>& tokens = phrase_tokenizer_.split(spelling);
  const ReadForm opening = forms_.form(tokens.empty() ? 0 : forms_.read_one(tokens[0].in(spelling)));
  opens_stated_in_.resize(forms_.keys().size());
  if (opening.readings) opens_stated_in_[forms_.readings(opening)[0].key] = texts_read_;
  has_plain_definitions_ |= !opening.is_worth_a_look || (!reading.is_spotted && tokens.size() == 1);
  stated_in_.resize(forms_.keys().size());
  stated_in_[reading.key] = texts_read_;
}

// The text's own words, with the user's id for that sense. If the user rejects them, the mention has no answer:
// another sense would contradict the text.
std::vector<Choice> ResolverSession::choices_of(const Definition& definition, const Reading& reading) {
  if (resolver_.is_rejected(phrase_tokenizer_, forms_.keys()[reading.key], definition.expansion)) return {};
  Choice choice{kNone, definition.expansion, definition.score, Source::kDefinition};
  if (reading.acronym == kNone) return {choice};
  const auto key_of = [&](std::string_view text) { return sense_key(phrase_tokenizer_, resolver_.languages(), text); };
  const uint32_t first = table_.first_sense(reading.acronym);
  for (uint32_t sense = first; sense < first + table_.acronym(reading.acronym).senses; ++sense) {
    if (!table_.users_id(sense).empty() && key_of(table_.expansion(sense)) == key_of(definition.expansion))
      choice.sense = sense;
  }
  return {choice};
}

void ResolverSession::read_definitions(std::string_view marked_text) {
  stated_.clear();
  if (!stated_compounds_.empty()) stated_compounds_ = {};
  has_plain_definitions_ = false;
  for (const Definition& definition : reader_.read(marked_text)) {
    poll_interrupt(stated_.size());
    const ReadForm form = forms_.form(forms_.read_one(definition.acronym));
    if (form.readings == 0) continue;
    // By value: reading more forms moves the readings.
    const Reading reading = defined_reading(form, resolver_.languages().of(definition.acronym));
    const std::string_view spelling =
        std::string_view(definition.acronym)
            .substr(reading.prefix_bytes, definition.acronym.size() - reading.prefix_bytes - reading.suffix_bytes);
    note_defined(spelling, reading);
    stated_.push_back({reading.key, definition.acronym_begin, static_cast<uint32_t>(result_.answers.size())});
    Answer& answer = result_.answers.emplace_back(
        Answer{reading.acronym, written(resolver_.languages(), spelling), choices_of(definition, reading)});
    if (answer.choices.empty()) continue;
    answer.definition_begin = definition.expansion_begin;
    answer.definition_end = definition.expansion_end;
  }
  std::stable_sort(stated_.begin(), stated_.end(), [](const Stated& a, const Stated& b) { return a.key < b.key; });
}

std::vector<ResolverSession::Stated>::const_iterator ResolverSession::stated_after(uint32_t key, uint32_t begin) const {
  return std::partition_point(stated_.begin(), stated_.end(),
                              [&](const Stated& at) { return at.key < key || (at.key == key && at.begin < begin); });
}

void ResolverSession::answer_mentions(bool keep_examples) {
  std::vector<uint32_t> open;
  for (uint32_t index = 0; index < found_.size(); ++index) {
    const uint32_t key = found_[index].reading.key;
    if (!is_defined(key)) {
      open.push_back(index);
      continue;
    }
    // The latest definition so far, or else the first.
    auto stated = stated_after(key, result_.mentions[index].end);
    if (stated != stated_.begin() && std::prev(stated)->key == key) --stated;
    result_.mentions[index].answer = stated->answer;
  }

  std::stable_sort(open.begin(), open.end(),
                   [&](uint32_t a, uint32_t b) { return found_[a].reading.key < found_[b].reading.key; });
  for (size_t first = 0, last = 0; first < open.size(); first = last) {
    poll_interrupt(result_.answers.size());
    const Reading& reading = found_[open[first]].reading;
    const bool is_word_like = reading.acronym != kNone && table_.acronym(reading.acronym).ordinary_share >= kWordLike &&
                              table_.acronym(reading.acronym).senses > 0;
    last = first + 1;
    while (!is_word_like && last < open.size() && found_[open[last]].reading.key == reading.key) ++last;
    const Span<uint32_t> same = Span<uint32_t>(open).slice(first, last);
    const uint32_t answer = answer_from_context(same, keep_examples);
    for (const uint32_t index : same) {
      result_.mentions[index].answer = found_[index].reading.value ? answer_as_number(found_[index], answer) : answer;
    }
  }
}

uint32_t ResolverSession::answer_from_context(Span<uint32_t> mentions, bool keep_examples) {
  const Reading& reading = found_[mentions[0]].reading;
  const Mention& first = result_.mentions[mentions[0]];
  Answer answer{reading.acronym, {}, {}};
  answer.is_plain_word = forms_.form(document_.forms[found_[mentions[0]].tokens.first]).is_ordinary_capitals ||
                         !(reading.is_spotted || reading.value);
  if (reading.acronym == kNone) {
    answer.spelling =
        written(resolver_.languages(), document_.text.substr(first.core_begin, first.core_end - first.core_begin));
  } else if (table_.acronym(reading.acronym).senses > 0) {
    std::vector<TokenRange> ranges;
    for (const uint32_t index : mentions) ranges.push_back(found_[index].tokens);
    uint32_t sense = table_.first_sense(reading.acronym);
    for (const float score :
         chooser_.choose(reading.acronym, ranges, reading.prefix_bytes + reading.suffix_bytes > 0)) {
      if (score > 0) answer.choices.push_back({sense, {}, score, table_.sense(sense).source});
      ++sense;
    }
    answer.sort();
    for (size_t index = 0; keep_examples && index < chooser_.rows().size(); ++index) {
      result_.examples.push_back({first.begin, chooser_.modelled()[index], chooser_.rows()[index]});
    }
  }
  result_.answers.push_back(std::move(answer));
  return static_cast<uint32_t>(result_.answers.size() - 1);
}

}  // namespace acrofast
