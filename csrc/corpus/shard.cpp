#include "corpus/shard.h"

#include <algorithm>
#include <optional>

#include "base/interrupt.h"
#include "corpus/form_table.h"
#include "definitions/markers.h"
#include "text/spelling.h"

namespace acrofast {

Blob make_shard(const Languages& languages, const DefinitionModel* model, const std::vector<std::string_view>& texts) {
  Tokenizer tokenizer(languages);
  std::optional<DefinitionReader> reader;
  if (model) reader.emplace(*model);
  FormTable table;
  Buffer<PackedToken> tokens;
  Buffer<uint32_t> ids;
  std::vector<Document> documents;
  std::vector<StatedDefinition> definitions;
  StringList definition_texts;
  const std::vector<Definition> none;

  size_t bytes = 0;
  for (const std::string_view text : texts) bytes += text.size();
  tokens.reserve(bytes / 5 + texts.size());
  std::string unmarked;
  for (const std::string_view marked : texts) {
    poll_interrupt(documents.size());
    const std::string_view text = acrofast::definitions::blank_markers(marked, unmarked);
    tokenizer.start(text);
    Document document{hash_text(text), static_cast<uint32_t>(tokens.size()), 0,
                      static_cast<uint32_t>(definitions.size()), 0};
    const std::vector<Definition>& stated = reader ? reader->read(marked) : none;
    auto unplaced = stated.begin();
    for (Span<Token> some = tokenizer.more(); !some.empty(); some = tokenizer.more()) {
      ids.resize(some.size());
      table.add(text, some, ids.data());
      const size_t first = tokens.size();
      tokens.resize(first + some.size());
      for (size_t index = 0; index < some.size(); ++index) tokens[first + index] = {ids[index], some[index].gap};
      for (; unplaced != stated.end() && unplaced->acronym_begin < some.back().end; ++unplaced) {
        const Token* token = std::partition_point(some.begin(), some.end(),
                                                  [&](const Token& at) { return at.end <= unplaced->acronym_begin; });
        definitions.push_back({static_cast<uint32_t>(first + (token - some.begin())), unplaced->score});
        definition_texts.add(with_single_spaces(unplaced->acronym));
        definition_texts.add(with_single_spaces(unplaced->expansion));
      }
    }
    document.end = static_cast<uint32_t>(tokens.size());
    document.last_definition = static_cast<uint32_t>(definitions.size());
    documents.push_back(document);
    tokens.push_back({0, Gap::kParagraph});
  }
  Blob blob;
  blob.reserve(tokens.size() * 4 + table.forms().bytes().size() * 3 + documents.size() * sizeof(Document));
  blob.add(documents).add(tokens).add_strings(table.forms()).add(definitions).add_strings(definition_texts);
  return blob;
}

Shard::Shard(Bytes blob, Span<uint32_t> duplicates) {
  BlobReader reader(blob);
  const Span<Document> all = reader.next<Document>();
  const uint32_t* duplicate = duplicates.begin();
  for (uint32_t index = 0; index < all.size(); ++index) {
    if (duplicate != duplicates.end() && *duplicate == index) {
      ++duplicate;
    } else {
      documents.push_back(all[index]);
    }
  }
  tokens = reader.next<PackedToken>();
  forms = reader.next_strings();
  definitions = reader.next<StatedDefinition>();
  definition_texts = reader.next_strings();
}

}  // namespace acrofast
