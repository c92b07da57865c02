// Finds the mentions in a text and decides what each stands for.
#pragma once

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "definitions/reader.h"
#include "resolve/chooser.h"

namespace acrofast {

struct Choice {
  uint32_t sense;         // in the table, or kNone
  std::string expansion;  // if there is no such sense, or the text has its own spelling
  float score;
  Source source;
};

// What some mentions have in common.
struct Answer {
  uint32_t acronym;                                   // in the table, or kNone
  std::string spelling;                               // if the table does not have it
  std::vector<Choice> choices;                        // best first
  uint32_t definition_begin = 0, definition_end = 0;  // of the expansion, where the text defines the acronym
  bool is_plain_word = false;                         // nothing about its shape says that it is an acronym

  void sort() {
    std::stable_sort(choices.begin(), choices.end(),
                     [](const Choice& a, const Choice& b) { return a.score > b.score; });
  }
};

// Byte offsets. The core is the mention less its affixes.
struct Mention {
  uint32_t begin, end, core_begin, core_end, answer;
  bool is_verbatim = false;  // in code or an identifier
};

// One example for training the chooser's trees.
struct FitExample {
  uint32_t begin, sense;
  FitRow row;
};

struct Resolution {
  std::vector<Mention> mentions;
  std::vector<Answer> answers;
  std::vector<FitExample> examples;
};

// Each is an acronym_key() and a sense_key().
using KeyPairs = std::vector<std::pair<std::string, std::string>>;

// Read-only, so threads share it.
class Resolver {
 public:
  Resolver(const DefinitionModel& definitions, const TableArrays& arrays, const Forest& forest,
           const KeyPairs& rejected);

  const Languages& languages() const { return definitions_.formation().languages(); }
  const DefinitionModel& definitions() const { return definitions_; }
  const Table& table() const { return table_; }
  const Forest& forest() const { return forest_; }
  const Compounds& compounds() const { return compounds_; }
  // Whether the user rules the pair out. The table lacks such a sense already, but a text may still define it.
  bool is_rejected(Tokenizer& tokenizer, std::string_view acronym_key, std::string_view expansion) const;

 private:
  const DefinitionModel& definitions_;
  Table table_;
  const Forest& forest_;
  Compounds compounds_;
  std::map<std::string, std::set<std::string>, std::less<>> rejected_;
};

// Holds caches, which change no result: one for each thread.
class ResolverSession {
 public:
  explicit ResolverSession(const Resolver& resolver);

  // Linear in the text.
  Resolution resolve(std::string_view text, bool keep_examples = false);
  // It has seen so many spellings that a new one would be leaner.
  bool is_worn() const;

 private:
  struct Found {
    TokenRange tokens;
    Reading reading;
  };
  struct Stated {
    uint32_t key, begin, answer;
  };

  void read_definitions(std::string_view marked_text);
  const Reading& defined_reading(const ReadForm& form, const Language* language) const;
  void note_defined(std::string_view spelling, const Reading& reading);
  std::vector<Choice> choices_of(const Definition& definition, const Reading& reading);
  bool is_defined(uint32_t key) const { return key < stated_in_.size() && stated_in_[key] == texts_read_; }
  // The key's first definition from `begin` on, or else a later key's.
  std::vector<Stated>::const_iterator stated_after(uint32_t key, uint32_t begin) const;
  bool is_stated(const ReadForm& form) const;
  void find_mentions();
  uint32_t find_compound(uint32_t token, Span<Reading> readings);
  bool take_compound(uint32_t token, const Reading& start, Compound outline);
  const Reading* best_reading(uint32_t token, Span<Reading> readings) const;
  bool is_in_address(uint32_t token) const;
  bool is_after_time(uint32_t token) const;
  bool is_meant_as_acronym(uint32_t token, const Reading& reading) const;
  void answer_mentions(bool keep_examples);
  uint32_t answer_from_context(Span<uint32_t> mentions, bool keep_examples);

  const ReadForm& form_before(uint32_t token) const;
  const ReadForm& form_after(uint32_t token) const;
  float number_probability(uint32_t token, const Reading& reading) const;
  int number_value(const Found& found) const;
  uint32_t answer_as_number(const Found& found, uint32_t answer);

  const Resolver& resolver_;
  const Table& table_;
  Tokenizer tokenizer_, phrase_tokenizer_;
  DefinitionReader reader_;
  FormReader forms_;
  Chooser chooser_;
  ReadDocument document_;
  std::string unmarked_;
  Resolution result_;
  std::vector<Found> found_;
  std::vector<Stated> stated_;             // by key, then position
  std::vector<uint64_t> stated_in_;        // by key: the last text that defined it
  std::vector<uint64_t> opens_stated_in_;  // the same for the first token of a defined compound
  uint64_t texts_read_ = 0;
  Compounds stated_compounds_;
  bool has_plain_definitions_ = false;
};

}  // namespace acrofast
