#include "corpus/glossary.h"

#include <algorithm>
#include <tuple>

#include "text/spelling.h"

namespace acrofast {
namespace {

// "automated guided vehicles (AGVs)" is a poorer way to show AGV than a definition in the singular.
constexpr float kAffixedVote = 0.1f;

struct Statement {
  uint32_t acronym;
  std::string key, expansion;
  DefinitionCounts counts;
  float vote;
  uint32_t definition;  // kNone for a gold pair
};

}  // namespace

Glossary::Glossary(const Lexicon& lexicon, const std::vector<Bytes>& vocabulary,
                   const std::vector<std::pair<std::string, std::string>>& gold) {
  const Languages& languages = lexicon.languages();
  Tokenizer tokenizer(languages);
  std::vector<Statement> statements;
  const auto state = [&](std::string_view acronym, std::string_view expansion, DefinitionCounts counts,
                         uint32_t definition) {
    const uint32_t id = lexicon.find_acronym(acronym, definition != kNone);
    if (id == kNone) return;
    const bool is_bare = acronym_key(languages, acronym) == lexicon.acronyms()[id].key;
    const float vote = static_cast<float>(counts.documents) * (is_bare ? 1 : kAffixedVote);
    statements.push_back(
        {id, sense_key(tokenizer, languages, expansion), written(languages, expansion), counts, vote, definition});
  };
  for (const Bytes& blob : vocabulary) {
    const VocabularyPart part(blob);
    for (size_t index = 0; index < part.definitions.size(); ++index) {
      const std::string_view pair = part.definitions[index];
      const size_t cut = pair.find(kPairSeparator);
      state(pair.substr(0, cut), pair.substr(cut + 1), part.definition_counts[index], definitions_.add(pair));
    }
  }
  for (const auto& [acronym, expansion] : gold) state(acronym, expansion, {}, kNone);
  std::stable_sort(statements.begin(), statements.end(), [](const Statement& a, const Statement& b) {
    return std::tie(a.acronym, a.key, a.expansion) < std::tie(b.acronym, b.key, b.expansion);
  });

  sense_of_definition_.assign(definitions_.size(), kNone);
  for (Statement& statement : statements) {
    if (senses_.empty() || senses_.back().acronym != statement.acronym || senses_.back().key != statement.key) {
      senses_.push_back({statement.acronym, std::move(statement.key), {}});
    }
    ListedSense& sense = senses_.back();
    if (sense.spellings.empty() || sense.spellings.back().first != statement.expansion) {
      sense.spellings.emplace_back(std::move(statement.expansion), 0);
    }
    sense.spellings.back().second += statement.vote;
    sense.documents += statement.counts.documents;
    sense.score = std::max(sense.score, statement.counts.score);
    sense.is_gold |= statement.definition == kNone;
    if (statement.definition != kNone)
      sense_of_definition_[statement.definition] = static_cast<uint32_t>(senses_.size() - 1);
  }
}

uint32_t Glossary::first_of(uint32_t acronym) const {
  const auto first = std::partition_point(senses_.begin(), senses_.end(),
                                          [&](const ListedSense& sense) { return sense.acronym < acronym; });
  return static_cast<uint32_t>(first - senses_.begin());
}

uint32_t Glossary::find(std::string_view acronym, std::string_view expansion) const {
  const uint32_t id = definitions_.find(std::string(acronym) + kPairSeparator + std::string(expansion));
  return id == kNone ? kNone : sense_of_definition_[id];
}

}  // namespace acrofast
