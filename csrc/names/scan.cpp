#include "names/scan.h"

#include <algorithm>

namespace acrofast {
namespace {

constexpr uint32_t kCloseTokens = 32;
// Sightings that are expected of a term over the whole corpus, and the most from one document.
constexpr float kSample = 32;
constexpr uint32_t kMostOfDocument = 3;

class Scanner {
 public:
  Scanner(const LinkedShard& shard, const NamePairs& pairs, TopicModel topics, uint64_t seed)
      : shard_(shard),
        pairs_(pairs),
        seed_(seed),
        finder_(shard.lexicon().languages(), pairs.terms(), shard.shard()),
        hits_(pairs.terms().size()),
        passages_(topics),
        use_of_term_(pairs.terms().size(), kNone),
        use_of_pair_(pairs.pairs().size(), kNone) {}

  Blob scan() {
    for (const Document& document : shard_.documents()) {
      hits_.read(finder_.find(document));
      contexts_.clear();
      for (const uint32_t term : hits_.terms()) {
        count(term);
        sample(document, term);
        for (uint32_t name = pairs_.first_name(term); name != kNone; name = pairs_.next_name(name)) meet(name);
      }
    }
    add_parts(finder_.count_starts(), &TermUse::starts);
    if (pairs_.has_listed()) add_parts(finder_.count_insides(), &TermUse::insides);
    Blob blob;
    blob.add(terms_).add(meetings_).add(sightings_).add(vectors_);
    return blob;
  }

 private:
  template <typename Use>
  static uint32_t index_of(uint32_t number, std::vector<uint32_t>& indexes, std::vector<Numbered<Use>>& uses) {
    if (indexes[number] == kNone) {
      indexes[number] = static_cast<uint32_t>(uses.size());
      uses.push_back({number, {}});
    }
    return indexes[number];
  }

  void add_parts(const std::vector<uint32_t>& counts, uint32_t TermUse::* field) {
    for (uint32_t term = 0; term < counts.size(); ++term) {
      if (counts[term]) terms_[index_of(term, use_of_term_, terms_)].use.*field = counts[term];
    }
  }

  void count(uint32_t term) {
    TermUse& use = terms_[index_of(term, use_of_term_, terms_)].use;
    ++use.documents;
    for (const Hit& hit : hits_.of(term)) {
      const Gap before = shard_.gap(hit.position), after = shard_.gap(hit.end());
      ++use.count;
      use.spaced += hit.length > 1;
      use.with_particle += hit.particle != 0;
      use.left_edges += before != Gap::kSpace || shard_.form(hit.position - 1).affix ||
                        shard_.form(hit.position - 1).acronym == kNone;
      use.right_edges += hit.particle || after != Gap::kSpace || shard_.form(hit.end()).acronym == kNone;
      const Form& last = shard_.form(hit.end() - 1);
      use.misread += last.word && (last.affix != 0) != (hit.particle != 0);
      use.quoted += before == Gap::kOpen && after == Gap::kClose;
    }
  }

  void sample(const Document& document, uint32_t term) {
    const uint32_t expected = pairs_.expected_documents(term);
    if (expected == 0) return;
    const Span<Hit> hits = hits_.of(term);
    const float drawn = draw(
        seed_, document, uint64_t{hits[0].position - document.begin} << 16 | hits[0].length << 8 | hits[0].particle);
    const float rate = kSample / static_cast<float>(expected);
    if (drawn >= rate) return;
    const size_t size = std::min<size_t>({static_cast<size_t>(rate + 1 - drawn), kMostOfDocument, hits.size()});
    const size_t offset = mix(document.hash + seed_, hits.size()) % hits.size();
    for (size_t index = 0; index < size; ++index) {
      sight(document, hits[(offset + index * hits.size() / size) % hits.size()]);
    }
  }

  void sight(const Document& document, const Hit& hit) {
    if (contexts_.empty()) {
      shard_.read_contexts(document, contexts_);
      passages_.read(contexts_);
      vector_of_.assign(contexts_.size() / kPassageTokens + 1, kNone);
    }
    const uint32_t first = hit.position - document.begin, end = first + hit.length;
    uint32_t& vector = vector_of_[first / kPassageTokens];
    if (vector == kNone) {
      vector = static_cast<uint32_t>(vectors_.size());
      vectors_.push_back(passages_.topics(first));
    }
    Sighting sighting{hit.term, vector,       {},
                      {},       hit.particle, draw(~seed_, document, uint64_t{first} << 8 | hit.length)};
    for (uint32_t offset = 0; offset < sighting.left.size(); ++offset) {
      if (first > offset) sighting.left[offset] = contexts_[first - offset - 1];
      if (end + offset < contexts_.size()) sighting.right[offset] = contexts_[end + offset];
    }
    if (const Gap gap = shard_.gap(hit.position); gap != Gap::kSpace) sighting.left[0] = gap_context(gap);
    if (const Gap gap = shard_.gap(hit.end()); gap != Gap::kSpace) sighting.right[0] = gap_context(gap);
    sightings_.push_back(sighting);
  }

  void meet(uint32_t id) {
    const NamePairs::Name& name = pairs_.names()[id];
    for (uint32_t pair = name.first_pair; pair < name.last_pair; ++pair) {
      const Span<Hit> mentions = hits_.of(pairs_.pairs()[pair].acronym);
      if (!mentions.empty())
        meetings_[index_of(pair, use_of_pair_, meetings_)].use += meeting(hits_.of(name.term), mentions);
    }
  }

  static PairUse meeting(Span<Hit> names, Span<Hit> mentions) {
    PairUse use;
    uint32_t nearest = kNone;
    const Hit* next = names.begin();
    for (const Hit& mention : mentions) {
      while (next != names.end() && next->end() <= mention.position) ++next;
      if (next != names.end() && next->position < mention.end()) {
        ++use.inside;
        continue;
      }
      if (use.mentions++ == 0) use.name_first = next != names.begin();
      if (next != names.end()) nearest = std::min(nearest, next->position - mention.end());
      if (next != names.begin()) nearest = std::min(nearest, mention.position - next[-1].end());
    }
    use.documents = use.mentions > 0;
    use.only_inside = use.mentions == 0;
    use.close = nearest < kCloseTokens;
    use.adjacent = nearest == 0;
    use.taken_over = use.name_first && use.mentions >= names.size();
    return use;
  }

  const LinkedShard& shard_;
  const NamePairs& pairs_;
  uint64_t seed_;
  TermFinder finder_;
  HitIndex hits_;
  Passages passages_;
  std::vector<ContextId> contexts_;  // of the document, once a sighting needs them
  std::vector<uint32_t> vector_of_;  // by its passages
  std::vector<uint32_t> use_of_term_, use_of_pair_;
  std::vector<Numbered<TermUse>> terms_;
  std::vector<Numbered<PairUse>> meetings_;
  std::vector<Sighting> sightings_;
  std::vector<TopicVector> vectors_;
};

// Counts stop at the largest value rather than wrap.
void add(uint32_t& sum, uint32_t more) { sum += std::min(more, UINT32_MAX - sum); }

}  // namespace

void TermUse::operator+=(const TermUse& other) {
  for (const auto field :
       {&TermUse::count, &TermUse::documents, &TermUse::spaced, &TermUse::with_particle, &TermUse::left_edges,
        &TermUse::right_edges, &TermUse::quoted, &TermUse::misread, &TermUse::starts, &TermUse::insides}) {
    add(this->*field, other.*field);
  }
}

void PairUse::operator+=(const PairUse& other) {
  for (const auto field : {&PairUse::inside, &PairUse::only_inside, &PairUse::documents, &PairUse::mentions,
                           &PairUse::close, &PairUse::adjacent, &PairUse::name_first, &PairUse::taken_over}) {
    add(this->*field, other.*field);
  }
}

Blob scan_names(const LinkedShard& shard, const NamePairs& pairs, TopicModel topics, uint64_t seed) {
  return Scanner(shard, pairs, topics, seed).scan();
}

}  // namespace acrofast
