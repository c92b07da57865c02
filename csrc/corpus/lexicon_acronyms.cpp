// Which of the lexicon's forms are acronyms, and which forms are one acronym.
#include <algorithm>
#include <numeric>

#include "corpus/affixes.h"
#include "corpus/lexicon.h"
#include "text/spelling.h"

namespace acrofast {
namespace {

constexpr size_t kMostCompoundTokens = 5;
constexpr size_t kMostSyllables = 14;
// A word this common that never takes a particle is a verb or an adverb. A long one may be a title in brackets.
constexpr uint64_t kUsesThatShowANoun = 20;

std::string key_without_suffix(const Languages& languages, std::string_view text) {
  std::string key = acronym_key(languages, text);
  if (const Language* language = languages.of(key)) key.resize(key.size() - acronym_suffix_bytes(*language, key));
  return key;
}

uint64_t extend_compound(uint64_t compound, Gap gap, uint32_t word) {
  return mix(compound, uint64_t{word} << 4 | static_cast<uint64_t>(gap == Gap::kLine ? Gap::kSpace : gap));
}

// Particles split a word into forms that are each too rare to be kept, so its count is an undercount.
uint64_t fewest_uses(const Language& language, LexiconLimits limits) {
  return limits.min_acronym_count - (language.spotting == Spotting::kNone && limits.min_acronym_count > 2);
}

// Every key that might be an acronym, before the rare ones are dropped.
struct Keys {
  StringTable table;
  std::vector<uint64_t> counts;
  std::vector<uint32_t> of_form;
  std::vector<std::string> listed_as;  // empty unless a definition or the user lists it

  uint32_t add(std::string_view key) {
    const uint32_t id = table.add(key);
    counts.resize(table.size());
    listed_as.resize(table.size());
    return id;
  }
};

}  // namespace

void Lexicon::find_acronyms(const std::vector<FormCounts>& counts, const std::vector<VocabularyPart>& parts,
                            const std::vector<std::string>& listed, LexiconLimits limits) {
  Keys keys;
  for (const std::string& text : listed)
    keys.listed_as[keys.add(acronym_key(languages_, text))] = written(languages_, text);
  const uint32_t users_keys = keys.table.size();
  for (const VocabularyPart& part : parts) {
    for (size_t id = 0; id < part.definitions.size(); ++id) {
      const std::string_view text = part.definitions[id].substr(0, part.definitions[id].find(kPairSeparator));
      const std::string key = key_without_suffix(languages_, text), spelling = written(languages_, text);
      std::string& listed_as = keys.listed_as[keys.add(key)];
      if (listed_as.empty()) listed_as = acronym_key(languages_, text) == key ? spelling : key;
    }
  }

  keys.of_form.assign(forms_.size(), kNone);
  std::vector<uint64_t> ordinary_uses(words_.size());
  for (uint32_t id = 1; id < forms_.size(); ++id) {
    const Form& form = forms_[id];
    if (form.shape == Shape::kLower) ordinary_uses[form.word] += counts[id].in_prose;
    if (form.shape == Shape::kNumber) continue;
    const Language* language = languages_.at(words_[form.word].language);
    const bool any_word = language && language->spotting == Spotting::kNone;
    std::string key = acronym_key(languages_, form_texts_[id]);
    if (keys.table.find(key) >= users_keys) {
      key = any_word ? std::string(word_keys_[form.word]) : key_without_suffix(languages_, form_texts_[id]);
    }
    const bool may_be_one = any_word
                                ? words_[form.word].count >= fewest_uses(*language, limits) && !form.is_function_word
                                : language && looks_like_acronym(*language, key);
    if (!may_be_one && !keys.table.contains(key)) continue;
    keys.of_form[id] = keys.add(key);
    keys.counts[keys.of_form[id]] += counts[id].count;
  }

  // Particles went with the word; only prefixes are left to settle.
  std::vector<AffixReading> readings = read_affixes(languages_, keys.table, keys.counts, false);
  keys.listed_as.resize(keys.table.size());
  std::vector<Acronym> found(keys.table.size());
  for (uint32_t id = 0; id < found.size(); ++id) {
    Acronym& acronym = found[id];
    acronym.key = keys.table[id];
    acronym.language = languages_.index_of(acronym.key);
    acronym.standalone = readings[id].standalone;
  }

  std::vector<uint64_t> spelling_counts(found.size());
  for (uint32_t id = 1; id < forms_.size(); ++id) {
    const uint32_t literal = keys.of_form[id];
    if (literal == kNone) continue;
    const bool is_bare = acronym_key(languages_, form_texts_[id]) == found[literal].key;
    if (is_bare && counts[id].count > spelling_counts[literal]) {
      spelling_counts[literal] = counts[id].count;
      found[literal].written = written(languages_, form_texts_[id]);
      found[literal].ordinary_uses =
          forms_[id].shape == Shape::kLower ? counts[id].in_prose : ordinary_uses[forms_[id].word];
      found[literal].is_function_word = words_[forms_[id].word].is_function_word;
    }
    const auto count_for = [&](Acronym& acronym, bool is_affixed) {
      acronym.count += counts[id].count;
      acronym.documents += counts[id].documents;
      if (is_affixed) acronym.affixed += counts[id].count;
    };
    count_for(found[literal], !is_bare);
    if (readings[literal].core != literal) count_for(found[readings[literal].core], true);
  }

  std::vector<uint32_t> kept, marked, plain;
  for (uint32_t id = 0; id < found.size(); ++id) {
    Acronym& acronym = found[id];
    if (const Language* language = languages_.at(acronym.language);
        language && acronym.count >= fewest_uses(*language, limits)) {
      const size_t letters = count_alphanumerics(acronym.key);
      const bool is_noun = acronym.affixed > 0 || acronym.count < kUsesThatShowANoun * (letters >= 4 ? 4 : 1);
      acronym.is_spotted = language->spotting == Spotting::kNone ? is_noun && letters >= 2 && letters <= kMostSyllables
                                                                 : looks_like_acronym(*language, acronym.key);
    }
    acronym.is_listed = !keys.listed_as[id].empty();
    if (acronym.is_listed) {
      kept.push_back(id);
    } else if (acronym.is_spotted) {
      (languages_[acronym.language].spotting == Spotting::kNone ? plain : marked).push_back(id);
    }
  }
  const auto keep_commonest = [&](std::vector<uint32_t>& ids, size_t most) {
    const auto end = ids.begin() + static_cast<ptrdiff_t>(std::min(most, ids.size()));
    std::nth_element(ids.begin(), end, ids.end(), [&](uint32_t a, uint32_t b) {
      return std::pair(found[a].count, b) > std::pair(found[b].count, a);
    });
    kept.insert(kept.end(), ids.begin(), end);
  };
  // Plain words are many and cost little, and must not crowd out the acronyms of other languages.
  keep_commonest(marked, limits.most_acronyms);
  keep_commonest(plain, 2 * limits.most_acronyms);

  std::vector<std::pair<std::string, uint32_t>> order;
  for (const uint32_t id : kept) order.emplace_back(folded(languages_, found[id].key) + '\0' + found[id].key, id);
  std::sort(order.begin(), order.end());
  std::vector<uint32_t> final_id(found.size(), kNone);
  acronyms_.reserve(order.size());
  for (const auto& entry : order) {
    Acronym& acronym = found[entry.second];
    if (acronym.written.empty()) acronym.written = keys.listed_as[entry.second];
    if (acronym.written.empty()) acronym.written = acronym.key;
    final_id[entry.second] = acronym_keys_.add(acronym.key);
    acronyms_.push_back(std::move(acronym));
  }
  for (uint32_t id = 1; id < forms_.size(); ++id) {
    const uint32_t literal = keys.of_form[id];
    if (literal == kNone) continue;
    Form& form = forms_[id];
    form.acronym = final_id[readings[literal].core];
    if (readings[literal].core != literal) {
      (form.acronym == kNone ? form.acronym : form.literal_acronym) = final_id[literal];
      form.affix = static_cast<uint8_t>(readings[literal].affix + 1);
    }
  }
}

void Lexicon::register_compounds() {
  Tokenizer tokenizer(languages_);
  for (uint32_t id = 0; id < acronyms_.size(); ++id) {
    if (acronyms_[id].is_spotted) continue;
    const std::string& text = acronyms_[id].written;
    const std::vector<Token>& tokens = tokenizer.split(text);
    if (tokens.size() < 2 || tokens.size() > kMostCompoundTokens) continue;
    const uint32_t first = find_form(tokens[0].in(text));
    uint64_t compound = first;
    bool is_known = first != 0;
    for (size_t index = 1; index < tokens.size(); ++index) {
      const uint32_t word = word_keys_.find(word_key_of(tokens[index].in(text)));
      is_known &= word != kNone;
      compound = extend_compound(compound, tokens[index].gap, word);
      if (is_known) compounds_.at(compound, kNone);
    }
    if (!is_known) continue;
    compounds_.at(compound) = id;
    forms_[first].opens_compound = true;
  }
}

uint32_t Lexicon::find_compound(uint32_t first_form, const PackedToken* tokens, const Form* forms,
                                uint32_t& length) const {
  uint32_t longest = kNone;
  uint64_t compound = first_form;
  for (uint32_t index = 1; index < kMostCompoundTokens && tokens[index].gap() < Gap::kSentence; ++index) {
    compound = extend_compound(compound, tokens[index].gap(), forms[tokens[index].form()].word);
    const uint32_t* acronym = compounds_.find(compound);
    if (!acronym) break;
    if (*acronym != kNone) longest = *acronym, length = index + 1;
  }
  return longest;
}

uint32_t Lexicon::find_acronym(std::string_view text, bool may_have_affix) const {
  if (!may_have_affix) return acronym_keys_.find(acronym_key(languages_, text));
  const Form& known = forms_[find_form(text)];
  if (known.acronym != kNone && !known.is_syllabic) return known.acronym;
  return acronym_keys_.find(key_without_suffix(languages_, text));
}

}  // namespace acrofast
