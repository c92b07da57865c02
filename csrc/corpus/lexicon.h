// What a build knows of each written form, word and acronym of its corpus. Read-only, and shared by every task.
#pragma once

#include <string>
#include <vector>

#include "base/hash_map.h"
#include "corpus/vocabulary.h"
#include "text/acronyms.h"
#include "topics/context_words.h"

namespace acrofast {

// A form is a token's exact bytes. Id 0 stands for every form that is too rare or too long to keep.
struct Form {
  uint32_t word = 0;
  uint32_t acronym = kNone;
  uint32_t literal_acronym = kNone;  // the acronym it is if its seeming prefix is none
  uint32_t heads[2] = {0, 0};        // the words it is without a prefix, which may start a phrase
  ContextId context = kUnknownContext;
  uint8_t affix = 0;  // 1 + the id of its prefix or suffix
  Shape shape = Shape::kUncased;
  bool is_function_word = false, is_linking_word = false;
  bool opens_compound = false;  // it may start an acronym of several tokens: I/O, TGF-β
  bool is_syllabic = false;
};

// A word is what a form has in common with its other cases, its plural and, for a syllabic one, its particles.
struct Word {
  uint64_t hash = 0;  // see extend_phrase()
  uint64_t count = 0, documents = 0;
  uint32_t commonest_form = 0;
  uint8_t bytes = 0;
  uint8_t language = Languages::kNoLanguage;
  bool is_function_word = false, is_linking_word = false;
  float standalone = 1;  // the probability that it starts with no prefix
};

struct Acronym {
  std::string key, written;
  uint64_t count = 0, documents = 0;
  uint64_t affixed = 0;        // mentions with a prefix or suffix
  uint64_t ordinary_uses = 0;  // of the same letters as a lower-case word in prose
  float standalone = 1;        // the probability that it is not another acronym with a prefix
  uint8_t language = Languages::kNoLanguage;
  bool is_spotted = false;  // by its shape or, where any word may be one, by being a noun
  bool is_listed = false;   // by a definition or the user
  bool is_function_word = false;
};

// A phrase's identity is a polynomial hash of its words' bytes, so that it does not depend on where the spaces are.
uint64_t extend_phrase(uint64_t phrase, const Word& word);
uint64_t extend_phrase(uint64_t phrase, std::string_view bytes);

struct LexiconLimits {
  size_t most_forms, most_acronyms;
  uint64_t min_acronym_count;
};

class Lexicon {
 public:
  // `listed` are acronyms to know whatever their shape, beside those that the corpus defines.
  Lexicon(const Languages& languages, const std::vector<Bytes>& vocabulary, const std::vector<std::string>& listed,
          LexiconLimits limits);

  const Languages& languages() const { return languages_; }
  uint64_t total_words() const { return total_words_; }

  uint32_t find_form(std::string_view text) const;  // 0 if unknown
  const Form& form(uint32_t id) const { return forms_[id]; }
  std::string_view form_text(uint32_t id) const { return form_texts_[id]; }

  const std::vector<Word>& words() const { return words_; }
  std::string_view word_key(uint32_t id) const { return word_keys_[id]; }
  // As it is most often written, without a particle.
  std::string_view word_text(uint32_t id) const;
  // The key of the word that any token would be, whether or not the corpus has it.
  std::string word_key_of(std::string_view token) const;

  // Sorted by their letters, so that neighbours have many candidates in common.
  const std::vector<Acronym>& acronyms() const { return acronyms_; }
  // The acronym that a definition or a gold list means by `text`, or kNone.
  uint32_t find_acronym(std::string_view text, bool may_have_affix) const;
  // The longest acronym of several tokens that starts at `tokens`, which index a shard's `forms`; or kNone.
  uint32_t find_compound(uint32_t first_form, const PackedToken* tokens, const Form* forms, uint32_t& length) const;

  const ContextWords& context_words() const { return context_words_; }

 private:
  std::vector<FormCounts> read_forms(const std::vector<VocabularyPart>& parts, size_t most_forms);
  void find_words(const std::vector<FormCounts>& counts);
  void choose_context_words(const std::vector<uint32_t>& bare_words);
  void find_acronyms(const std::vector<FormCounts>& counts, const std::vector<VocabularyPart>& parts,
                     const std::vector<std::string>& listed, LexiconLimits limits);
  void register_compounds();

  const Languages& languages_;
  uint64_t total_words_ = 0;
  StringTable form_texts_, word_keys_, acronym_keys_;
  std::vector<Form> forms_;
  std::vector<Word> words_;
  std::vector<Acronym> acronyms_;
  HashMap<uint32_t> compounds_;
  ContextWords context_words_;
};

}  // namespace acrofast
