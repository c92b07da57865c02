// How a token may be read: as which acronym or number, with which affixes. Worked out once for each spelling.
#pragma once

#include <string>
#include <vector>

#include "corpus/form_table.h"
#include "resolve/table.h"
#include "text/acronyms.h"

namespace acrofast {

// The outline of an acronym that is not exactly one token: I/O, C++, .NET, TGF-β.
struct Compound {
  uint8_t lead_bytes, tokens, trail_bytes;
  char second_initial;  // the first byte of its second token, to fail early

  bool operator==(const Compound& other) const { return std::memcmp(this, &other, sizeof other) == 0; }
};

struct Reading {
  uint32_t key;      // in FormReader::keys()
  uint32_t acronym;  // in the table, or kNone
  int value;         // as a numeral, or 0
  uint8_t prefix_bytes, suffix_bytes;
  bool is_spotted;
  Span<Compound> compounds;  // of the dictionary, that start with it
};

struct ReadForm {
  ContextId context = kUnknownContext;
  Shape shape = Shape::kUncased;
  bool may_be_mention = false;   // it has a reading that is known, a numeral or shaped like an acronym
  bool is_worth_a_look = false;  // that, or it may start a compound
  bool is_function_word = false, is_numeral = false, comes_before_numerals = false, comes_after_numerals = false;
  bool comes_before_counts = false, comes_after_counts = false, follows_hours = false;
  bool is_ordinary_capitals = false;  // MUST, NOT
  uint8_t readings = 0;
  uint32_t first_reading = 0;
};

// The outlines of compounds, by the key of their first token.
class Compounds {
 public:
  // Does nothing for an acronym that is one token.
  void add(Tokenizer& tokenizer, const Languages& languages, std::string_view acronym);
  // Longest first.
  Span<Compound> starting_with(std::string_view key) const;
  bool empty() const { return outlines_.empty(); }

 private:
  StringTable starts_;
  std::vector<std::vector<Compound>> outlines_;
};

// Holds a cache: one for each thread.
class FormReader {
 public:
  FormReader(const Languages& languages, const Table& table, const Compounds& compounds)
      : languages_(languages), table_(table), compounds_(compounds) {}

  // The id of each token's form.
  void read(std::string_view text, Span<Token> tokens, std::vector<uint32_t>& ids);
  uint32_t read_one(std::string_view text);

  const ReadForm& form(uint32_t id) const { return forms_[id]; }
  // The first reading is the token whole.
  Span<Reading> readings(const ReadForm& form) const { return {readings_.data() + form.first_reading, form.readings}; }
  const StringTable& keys() const { return keys_; }
  size_t size() const { return forms_.size(); }

 private:
  ReadForm analyse(std::string_view text);
  ContextId context_of(const Language* language, const std::string& word) const;
  void add_reading(const Language* language, std::string_view text, std::string_view key, size_t from, size_t to);

  const Languages& languages_;
  const Table& table_;
  const Compounds& compounds_;
  FormTable spellings_;
  std::vector<ReadForm> forms_{1};
  std::vector<Reading> readings_;
  StringTable keys_;
};

}  // namespace acrofast
