// A batch of documents as numbered tokens. Its numbering is its own, so shards are made independently.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/blob.h"
#include "definitions/reader.h"
#include "text/tokenizer.h"

namespace acrofast {

// A form's id and the gap before it.
class PackedToken {
 public:
  PackedToken() = default;
  PackedToken(uint32_t form, Gap gap) : bits_(form << 4 | static_cast<uint32_t>(gap)) {}

  uint32_t form() const { return bits_ >> 4; }
  Gap gap() const { return static_cast<Gap>(bits_ & 15); }

 private:
  uint32_t bits_;
};

struct Document {
  uint64_t hash;        // of its text: finds duplicates, and seeds every sample taken from it
  uint32_t begin, end;  // tokens. A filler token follows each document, so `end` can always be read
  uint32_t first_definition, last_definition;
};

struct StatedDefinition {
  uint32_t position;  // of the acronym's first token
  float score;
};

// Tokenises the texts and, given a model, reads their definitions.
Blob make_shard(const Languages& languages, const DefinitionModel* model, const std::vector<std::string_view>& texts);

// A view of what make_shard() wrote, less the documents at the sorted indexes `duplicates`.
struct Shard {
  Shard(Bytes blob, Span<uint32_t> duplicates);

  std::string_view acronym_of(size_t definition) const { return definition_texts[2 * definition]; }
  std::string_view expansion_of(size_t definition) const { return definition_texts[2 * definition + 1]; }

  Span<PackedToken> tokens;
  std::vector<Document> documents;
  StringsView forms;
  Span<StatedDefinition> definitions;
  StringsView definition_texts;
};

}  // namespace acrofast
