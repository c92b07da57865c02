#include "evidence/evidence.h"

#include <numeric>
#include <tuple>

#include "text/spelling.h"

namespace acrofast {
namespace {

// An acronym is shown in the singular, so its expansion should be too unless the corpus insists.
constexpr float kInflectedVote = 0.4f;
constexpr float kUsersVote = 1e6f;

uint64_t spelling_hash(const Occurrence& occurrence) {
  uint64_t hash = occurrence.head;
  for (size_t index = 0; index < occurrence.length; ++index) {
    const PackedToken token = occurrence.tokens[index];
    hash = mix(hash,
               uint64_t{token.form()} << 4 | (index && token.gap() != Gap::kLine ? static_cast<int>(token.gap()) : 0));
  }
  return hash;
}

}  // namespace

Evidence::Evidence(const Plan& plan, size_t part, Bytes candidates, const std::vector<Bytes>& gathered)
    : plan_(plan), part_(part), index_of_(1 << 12), terms_(1) {
  std::vector<const Occurrence*> occurrences;
  for (const Bytes& blob : gathered) {
    BlobReader reader(blob);
    for (const Occurrence& occurrence : reader.next<Occurrence>()) occurrences.push_back(&occurrence);
    for (const TermCounts& counts : reader.next<TermCounts>()) {
      const uint32_t index = add_term(counts.term);
      terms_[index].count += counts.count;
      terms_[index].documents += counts.documents;
    }
    for (const Meetings& some : reader.next<Meetings>()) {
      Meetings& all = meetings_.at(uint64_t{some.term} << 32 | some.acronym);
      all.documents += some.documents;
      all.close_documents += some.close_documents;
    }
  }
  merge_samples(occurrences);
  for (const Candidate& candidate : BlobReader(candidates).next<Candidate>()) {
    const bool has_phrase = candidate.is_name() || !term(phrase_term(candidate)).sample.empty();
    if (!has_phrase || term(candidate.acronym).sample.empty()) continue;
    (candidate.origin == Origin::kRanked ? ranked_pairs_ : pairs_).push_back(&candidate);
  }
}

uint32_t Evidence::add_term(uint32_t term) {
  const uint32_t index = index_of_.at(uint64_t{term} << 32 | 1, static_cast<uint32_t>(terms_.size()));
  if (index == terms_.size()) terms_.emplace_back();
  return index;
}

uint32_t Evidence::index_of(uint32_t term) const {
  const uint32_t* index = index_of_.find(uint64_t{term} << 32 | 1);
  return index ? *index : 0;
}

void Evidence::merge_samples(const std::vector<const Occurrence*>& occurrences) {
  std::vector<uint32_t> ends(terms_.size() + 1), indexes;
  indexes.reserve(occurrences.size());
  for (const Occurrence* occurrence : occurrences) ++ends[indexes.emplace_back(index_of(occurrence->term)) + 1];
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  samples_.resize(occurrences.size());
  for (size_t at = 0; at < occurrences.size(); ++at) samples_[ends[indexes[at]]++] = occurrences[at];
  for (size_t index = 1; index < terms_.size(); ++index) {
    const Occurrence **first = samples_.data() + ends[index - 1], **last = samples_.data() + ends[index];
    if (first == last) continue;
    std::sort(first, last, [](const Occurrence* a, const Occurrence* b) {
      return std::tie(a->priority, a->document, a->position, a->head) <
             std::tie(b->priority, b->document, b->position, b->head);
    });
    terms_[index].sample = {first, std::min<size_t>(last - first, plan_.sampling((*first)->term).size)};
  }
}

Meetings Evidence::meetings(uint32_t term, uint32_t acronym) const {
  const Meetings* found = meetings_.find(uint64_t{term} << 32 | acronym);
  return found ? *found : Meetings{};
}

// A phrase as it stands in this place, less its prefix.
std::string Evidence::spelling(const Occurrence& occurrence) const {
  std::string text;
  for (size_t index = 0; index < occurrence.length; ++index) {
    const PackedToken token = occurrence.tokens[index];
    const Form& form = lexicon().form(token.form());
    if (index > 0) text += joiner(token.gap());
    if (index == 0 && occurrence.head) {
      text += lexicon().word_text(form.heads[occurrence.head - 1]);
    } else {
      text += lexicon().form_text(token.form());
    }
  }
  return written(lexicon().languages(), text);
}

Finalist Evidence::write_out(const Candidate& pair, Tokenizer& tokenizer) const {
  Finalist finalist{&pair, spellings(pair), {}};
  if (finalist.spellings.empty()) finalist.spellings.vote("", 0);
  finalist.key = sense_key(tokenizer, lexicon().languages(), finalist.spellings[0].first);
  return finalist;
}

Spellings Evidence::spellings(const Candidate& pair) const {
  Spellings spellings;
  if (pair.is_name()) {
    spellings.vote(plan_.names()[pair.words[0]], kUsersVote);
    return spellings;
  }
  struct Way {
    const Occurrence* first;
    uint64_t hash;
    float votes;
  };
  std::vector<Way> ways;
  for (const Occurrence* occurrence : term(phrase_term(pair)).sample) {
    if (occurrence->length > kMostPhraseWords) continue;
    const uint64_t hash = spelling_hash(*occurrence);
    auto way = std::find_if(ways.begin(), ways.end(), [&](const Way& known) { return known.hash == hash; });
    if (way == ways.end()) way = ways.insert(way, {occurrence, hash, 0});
    const Form& last = lexicon().form(occurrence->tokens[occurrence->length - 1].form());
    way->votes += last.affix && last.shape != Shape::kUncased ? kInflectedVote : 1;
  }
  for (const Way& way : ways) spellings.vote(spelling(*way.first), way.votes);
  spellings.sort();
  return spellings;
}

}  // namespace acrofast
