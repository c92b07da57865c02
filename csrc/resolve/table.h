// A dictionary as the resolver reads it. Dictionaries store these rows as they are: see docs/file-format.md.
#pragma once

#include <vector>

#include "base/blob.h"
#include "senses/context_model.h"
#include "topics/passages.h"

namespace acrofast {

enum class Source : uint8_t { kGold, kDefinition, kCorpus, kNumber };

struct AcronymRow {
  uint32_t senses;  // how many of the following SenseRows are its
  float mentions, documents, defining_documents;
  float ordinary_share, numeral_share, standalone;
};

struct SenseRow {
  float score, share, definitions, occurrences;
  Source source;
  uint8_t is_preferred, has_model, padding;
};

static_assert(sizeof(AcronymRow) == 28 && sizeof(SenseRow) == 20);

// Views of memory that must outlive the table.
struct TableArrays {
  Span<AcronymRow> acronyms;
  Span<SenseRow> senses;
  Span<ContextModel> models;  // of the senses that have one, in order
  Span<uint32_t> string_sizes;
  Span<char>
      strings;  // the context words; then for each acronym its key, its spelling and its senses' expansions and ids
  TopicModel topics;
};

class Table {
 public:
  // Throws std::invalid_argument unless every count and index is in range, and every string is UTF-8.
  explicit Table(const TableArrays& arrays);

  size_t size() const { return arrays_.acronyms.size(); }
  uint32_t find(std::string_view key) const { return keys_.find(key); }
  const AcronymRow& acronym(uint32_t id) const { return arrays_.acronyms[id]; }
  std::string_view key(uint32_t id) const { return keys_[id]; }
  std::string_view spelling(uint32_t id) const { return spellings_[id]; }
  uint32_t first_sense(uint32_t id) const { return first_senses_[id]; }
  // The highest score of its senses.
  float certainty(uint32_t id) const { return certainties_[id]; }

  size_t senses() const { return arrays_.senses.size(); }
  const SenseRow& sense(uint32_t id) const { return arrays_.senses[id]; }
  std::string_view expansion(uint32_t sense) const { return senses_[sense].expansion; }
  std::string_view users_id(uint32_t sense) const { return senses_[sense].users_id; }
  const ContextModel* model(uint32_t sense) const { return senses_[sense].model; }

  const ContextWords& words() const { return words_; }
  TopicModel topics() const { return arrays_.topics; }

 private:
  struct SenseParts {
    std::string_view expansion, users_id;
    const ContextModel* model;
  };

  TableArrays arrays_;
  ContextWords words_;
  StringTable keys_;
  std::vector<std::string_view> spellings_;
  std::vector<uint32_t> first_senses_;
  std::vector<float> certainties_;
  std::vector<SenseParts> senses_;
};

}  // namespace acrofast
