#include "propose/proposals.h"

namespace acrofast {
namespace {

constexpr size_t kMostPerName = 40;
// The user says that the name has acronyms, so odder ones are worth a look than for a phrase that was mined.
constexpr float kExtraCost = 5;

}  // namespace

std::vector<Blob> propose_named(const Proposer& proposer, const std::vector<std::string>& names) {
  const Lexicon& lexicon = proposer.lexicon();
  Tokenizer tokenizer(lexicon.languages());
  Matcher matcher(proposer.formation(), proposer.trie());
  std::vector<Match> matches;
  std::vector<Candidate> candidates;
  for (uint32_t index = 0; index < names.size(); ++index) {
    const std::string& name = names[index];
    // A syllabic name is ranked in names/.
    if (const Language* language = lexicon.languages().of(name); language && language->syllabic) continue;
    Candidate candidate{};
    std::vector<PhraseWord> words;
    float max_cost = 0;
    for (const Token& token : tokenizer.split(name)) {
      words.push_back({kNone, token.in(name), token.gap});
      candidate.phrase = extend_phrase(candidate.phrase, lexicon.word_key_of(token.in(name)));
      max_cost = std::max(max_cost, proposer.formation().usual_max_cost(lexicon.languages().index_of(token.in(name))));
    }
    if (words.empty()) continue;
    matcher.match(words, max_cost + kExtraCost, matches);
    std::sort(matches.begin(), matches.end(), [](const Match& a, const Match& b) {
      return std::pair(a.cost, a.acronym) < std::pair(b.cost, b.acronym);
    });
    matches.resize(std::min(matches.size(), kMostPerName));

    candidate.origin = Origin::kNamed;
    candidate.documents = 1;
    candidate.words[0] = index;
    candidate.set_cue(cue::length, std::log(static_cast<float>(words.size())));
    for (const Match& match : matches) {
      candidate.acronym = proposer.spotted(match.acronym);
      candidate.prior = -match.cost;
      candidate.set_cue(cue::cost, match.cost);
      const bool is_syllabic = lexicon.languages()[lexicon.acronyms()[candidate.acronym].language].syllabic;
      if (!is_syllabic && !proposer.is_circular(candidate)) candidates.push_back(candidate);
    }
  }
  return proposer.split_by_part(candidates);
}

}  // namespace acrofast
