#include "corpus/vocabulary.h"

#include <algorithm>

namespace acrofast {
namespace {

template <typename Counts>
struct Tally {
  StringTable keys;
  std::vector<Counts> counts;

  Counts& operator[](std::string_view key) {
    const uint32_t id = keys.add(key);
    if (id == counts.size()) counts.emplace_back();
    return counts[id];
  }

  // The order is by hash, which is as canonical as the alphabet and quicker.
  template <typename Keep>
  void write_sorted(Blob& blob, Keep&& keep) const {
    std::vector<std::pair<uint64_t, uint32_t>> order;
    for (uint32_t id = 0; id < keys.size(); ++id) {
      if (keep(counts[id])) order.emplace_back(hash_text(keys[id]), id);
    }
    std::sort(order.begin(), order.end());
    StringList sorted_keys;
    std::vector<Counts> sorted_counts;
    for (const auto& entry : order) {
      sorted_keys.add(keys[entry.second]);
      sorted_counts.push_back(counts[entry.second]);
    }
    blob.add_strings(sorted_keys).add(sorted_counts);
  }
};

struct ShardCounts {
  uint32_t count = 0, in_prose = 0, documents = 0, last_document = kNone;
};

std::vector<ShardCounts> count_forms(const Shard& shard) {
  std::vector<ShardCounts> counts(shard.forms.size());
  for (const Document& document : shard.documents) {
    for (uint32_t at = document.begin; at < document.end; ++at) {
      const Gap before = shard.tokens[at].gap(), after = shard.tokens[at + 1].gap();
      ShardCounts& form = counts[shard.tokens[at].form()];
      ++form.count;
      form.in_prose += (before == Gap::kSpace) & ((after <= Gap::kLine) | (after == Gap::kComma));
      form.documents += form.last_document != document.begin;
      form.last_document = document.begin;
    }
  }
  return counts;
}

}  // namespace

VocabularyPart::VocabularyPart(Bytes blob) {
  BlobReader reader(blob);
  forms = reader.next_strings();
  form_counts = reader.next<FormCounts>();
  definitions = reader.next_strings();
  definition_counts = reader.next<DefinitionCounts>();
}

std::vector<Blob> count_vocabulary(const Shard& shard, size_t parts) {
  std::vector<StringList> forms(parts);
  std::vector<std::vector<FormCounts>> form_counts(parts);
  const std::vector<ShardCounts> counts = count_forms(shard);
  for (uint32_t form = 1; form < counts.size(); ++form) {
    if (!counts[form].count) continue;
    const uint32_t part = part_of(hash_text(shard.forms[form]), parts);
    forms[part].add(shard.forms[form]);
    form_counts[part].push_back({counts[form].count, counts[form].in_prose, counts[form].documents});
  }

  std::vector<Tally<DefinitionCounts>> definitions(parts);
  for (const Document& document : shard.documents) {
    if (document.first_definition == document.last_definition) continue;
    StringTable seen;
    for (uint32_t index = document.first_definition; index < document.last_definition; ++index) {
      const auto pair = std::string(shard.acronym_of(index)) + kPairSeparator + std::string(shard.expansion_of(index));
      const uint32_t is_new = !seen.contains(pair);
      seen.add(pair);
      definitions[part_of(hash_text(pair), parts)][pair] += {is_new, shard.definitions[index].score};
    }
  }

  std::vector<Blob> blobs(parts);
  for (size_t part = 0; part < parts; ++part) {
    blobs[part].add_strings(forms[part]).add(form_counts[part]);
    blobs[part].add_strings(definitions[part].keys.strings()).add(definitions[part].counts);
  }
  return blobs;
}

Blob merge_vocabulary(const std::vector<Bytes>& blobs, uint64_t min_count) {
  Tally<FormCounts> forms;
  Tally<DefinitionCounts> definitions;
  for (const Bytes& blob : blobs) {
    const VocabularyPart part(blob);
    for (size_t id = 0; id < part.forms.size(); ++id) forms[part.forms[id]] += part.form_counts[id];
    for (size_t id = 0; id < part.definitions.size(); ++id)
      definitions[part.definitions[id]] += part.definition_counts[id];
  }
  Blob merged;
  forms.write_sorted(merged, [&](const FormCounts& counts) { return counts.count >= min_count; });
  definitions.write_sorted(merged, [](const DefinitionCounts&) { return true; });
  return merged;
}

}  // namespace acrofast
