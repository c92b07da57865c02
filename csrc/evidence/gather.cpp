#include "evidence/gather.h"

#include <utility>

namespace acrofast {
namespace {

constexpr uint32_t kLongestPhrase = 48, kCloseTokens = 32, kBatchTokens = 2048;
constexpr size_t kAhead = 12;  // how far loads are prefetched

struct Found {
  uint32_t term, position;
  uint8_t length;
  uint8_t head;  // as in Occurrence; of a mention, whether it is read with no prefix though it seems to have one
};

struct Pick {
  Found found;
  float priority;
  uint32_t document;  // its index
};

// A term that the shard has.
struct Tally {
  TermCounts counts;
  float threshold;
  uint32_t in_document, first_met, last_met;
};

// What a shard's form brings to a phrase.
struct FormPiece {
  uint64_t hash, power;
  Plan::Start start;
  bool has_heads;
};

// The words so far of what may be a phrase.
struct Open {
  uint64_t hash;
  uint32_t position;
  uint8_t head;
};

class Gatherer {
 public:
  Gatherer(const LinkedShard& shard, const Plan& plan)
      : shard_(shard),
        plan_(plan),
        lexicon_(plan.lexicon()),
        tally_of_(plan.terms(), kNone),
        defined_as_(lexicon_.acronyms().size(), kNone),
        used_in_(lexicon_.acronyms().size(), kNone) {
    for (const Form& form : shard.forms()) {
      const Word& word = lexicon_.words()[form.word];
      pieces_.push_back({word.hash, extend_phrase(1, word) - word.hash,
                         form.word ? plan.find_start(word.hash) : Plan::Start{}, form.heads[0] || form.heads[1]});
    }
  }

  std::vector<Blob> gather(TopicModel topics) {
    for (document_ = 0; document_ < shard_.documents().size(); ++document_) {
      const Document& document = shard_.documents()[document_];
      found_.clear();
      find_mentions(document);
      find_phrases(document);
      count_terms();
      count_meetings();
      pick(document);
      end_document();
    }
    drop_surplus_picks();
    return write(topics);
  }

 private:
  void find_mentions(const Document& document) {
    const Shard& shard = shard_.shard();
    definitions_.clear();
    for (uint32_t index = document.first_definition; index < document.last_definition; ++index) {
      const uint32_t sense = plan_.glossary().find(shard.acronym_of(index), shard.expansion_of(index));
      if (sense != kNone) definitions_.emplace_back(shard.definitions[index].position, sense);
    }
    const auto defined_as = [&](uint32_t sense) -> uint32_t& {
      return defined_as_[plan_.glossary().senses()[sense].acronym];
    };
    // The first definition also covers the mentions before it.
    for (auto last = definitions_.rbegin(); last != definitions_.rend(); ++last)
      defined_as(last->second) = last->second;

    places_.reset((document.end - document.begin) / 32);
    auto next = definitions_.begin();
    const auto mention = [&](uint32_t acronym, uint32_t at, uint32_t length, uint8_t is_literal) {
      if (plan_.sampling(acronym).size == 0) return;
      for (; next != definitions_.end() && next->first <= at; ++next) defined_as(next->second) = next->second;
      const uint32_t sense = defined_as_[acronym];
      found_.push_back(
          {sense == kNone ? acronym : plan_.defined_term(sense), at, static_cast<uint8_t>(length), is_literal});
      if (sense != kNone) return;
      used_in_[acronym] = document_;
      places_.at(place(acronym, at));
    };
    for (uint32_t at = document.begin; at < document.end; ++at) {
      const Form& form = shard_.form(at);
      if (form.acronym != kNone) {
        mention(form.acronym, at, 1, 0);
        if (form.literal_acronym != kNone) mention(form.literal_acronym, at, 1, 1);
      }
      uint32_t length = 0;
      if (const uint32_t compound = form.opens_compound ? shard_.compound(at, length) : kNone; compound != kNone) {
        mention(compound, at, length, 0);
      }
    }
    for (const auto& definition : definitions_) defined_as(definition.second) = kNone;
  }

  uint64_t place(uint32_t acronym, uint32_t at) const {
    return uint64_t{acronym} << 32 | ((at - shard_.documents()[document_].begin) / kCloseTokens + 2);
  }

  // All the phrases of one length at a time, so that the table's cache misses overlap and few branches are taken.
  void find_phrases(const Document& document) {
    for (uint32_t first = document.begin; first < document.end; first += kBatchTokens) {
      start_phrases(first, std::min(document.end, first + kBatchTokens));
      for (uint8_t length = 1; !open_.empty() && length < kLongestPhrase; ++length) extend_phrases(length);
    }
  }

  void start_phrases(uint32_t first, uint32_t last) {
    open_.resize(3 * size_t{last - first});
    size_t open = 0, found = found_.size();
    found_.resize(found + open_.size());
    const auto start = [&](uint32_t at, uint64_t hash, const Plan::Start& known, uint8_t head) {
      found_[found] = {known.term, at, 1, head};
      found += known.term != kNone;
      open_[open] = {hash, at, head};
      open += known.goes_on & joins_phrase(shard_.gap(at + 1));
    };
    for (uint32_t at = first; at < last; ++at) {
      const FormPiece& piece = pieces_[shard_.local_form(at)];
      start(at, piece.hash, piece.start, 0);
      for (uint8_t head = 0; piece.has_heads && head < 2; ++head) {
        const uint32_t word = shard_.form(at).heads[head];
        const uint64_t hash = lexicon_.words()[word].hash;
        if (word) start(at, hash, plan_.find_start(hash), static_cast<uint8_t>(head + 1));
      }
    }
    open_.resize(open);
    found_.resize(found);
  }

  void extend_phrases(uint8_t length) {
    size_t open = 0, found = found_.size();
    for (Open phrase : open_) {
      const FormPiece& next = pieces_[shard_.local_form(phrase.position + length)];
      phrase.hash = phrase.hash * next.power + next.hash;
      open_[open] = phrase;
      open += plan_.may_start(phrase.hash) & (next.hash != 0);
    }
    open_.resize(open);
    found_.resize(found + open);
    open = 0;
    for (size_t index = 0; index < open_.size(); ++index) {
      if (index + kAhead < open_.size()) plan_.prefetch_start(open_[index + kAhead].hash);
      const Open phrase = open_[index];
      const Plan::Start known = plan_.find_start(phrase.hash);
      found_[found] = {known.term, phrase.position, static_cast<uint8_t>(length + 1), phrase.head};
      found += known.term != kNone;
      open_[open] = phrase;
      open += known.goes_on & joins_phrase(shard_.gap(phrase.position + length + 1));
    }
    open_.resize(open);
    found_.resize(found);
  }

  // Also lists the document's distinct terms.
  void count_terms() {
    tally_indexes_.resize(found_.size());
    for (size_t at = 0; at < found_.size(); ++at) {
      if (at + kAhead < found_.size()) prefetch(&tally_of_[found_[at + kAhead].term]);
      uint32_t& index = tally_of_[found_[at].term];
      if (index == kNone) {
        index = static_cast<uint32_t>(tallies_.size());
        tallies_.push_back({{found_[at].term, 0, 0}, plan_.sampling(found_[at].term).threshold, 0, 0, 0});
      }
      prefetch(&tallies_[tally_indexes_[at] = index]);
    }
    present_.resize(found_.size());
    size_t distinct = 0;
    for (const uint32_t index : tally_indexes_) {
      present_[distinct] = index;
      distinct += tallies_[index].in_document++ == 0;
    }
    present_.resize(distinct);
  }

  // Gives each of the document's terms the range of `met_` that holds its meetings here.
  void count_meetings() {
    met_.clear();
    for (size_t at = 0; at < present_.size(); ++at) {
      if (at + kAhead < present_.size()) plan_.prefetch_acronyms(tallies_[present_[at + kAhead]].counts.term);
      Tally& tally = tallies_[present_[at]];
      tally.first_met = static_cast<uint32_t>(met_.size());
      const uint32_t term = tally.counts.term;
      for (const uint32_t acronym : plan_.is_phrase(term) ? plan_.acronyms_of(term) : Span<uint32_t>()) {
        if (used_in_[acronym] == document_) met_.push_back({term, acronym, 1, 0});
      }
      tally.last_met = static_cast<uint32_t>(met_.size());
    }
  }

  void pick(const Document& document) {
    const uint64_t seed = plan_.proposer().settings().seed + 1;
    size_t picked = picks_.size();
    picks_.resize(picked + found_.size());
    for (size_t at = 0; at < found_.size(); ++at) {
      const Found& found = found_[at];
      const Tally& tally = tallies_[tally_indexes_[at]];
      const float priority =
          draw(seed, document, found.position - document.begin) * static_cast<float>(tally.in_document);
      picks_[picked] = {found, priority, document_};
      picked += priority < tally.threshold;
      for (uint32_t index = tally.first_met; index < tally.last_met; ++index) {
        Meetings& met = met_[index];
        const uint64_t here = place(met.acronym, found.position);
        met.close_documents =
            met.close_documents || places_.find(here) || places_.find(here - 1) || places_.find(here + 1);
      }
    }
    picks_.resize(picked);
  }

  void end_document() {
    for (const uint32_t index : present_) {
      Tally& tally = tallies_[index];
      tally.counts.count += std::exchange(tally.in_document, 0);
      ++tally.counts.documents;
    }
    for (const Meetings& met : met_) {
      const uint32_t index =
          meetings_of_.at(uint64_t{met.term} << 32 | met.acronym, static_cast<uint32_t>(meetings_.size()));
      if (index == meetings_.size()) meetings_.push_back({met.term, met.acronym, 0, 0});
      ++meetings_[index].documents;
      meetings_[index].close_documents += met.close_documents;
    }
  }

  // A shard need give no more of a term than the whole sample takes.
  void drop_surplus_picks() {
    std::vector<uint32_t> picked(tallies_.size());
    for (const Pick& pick : picks_) ++picked[tally_of_[pick.found.term]];
    std::vector<std::pair<uint32_t, float>> surplus;
    for (const Pick& pick : picks_) {
      const uint32_t term = pick.found.term;
      if (picked[tally_of_[term]] > plan_.sampling(term).size) surplus.emplace_back(term, pick.priority);
    }
    std::sort(surplus.begin(), surplus.end());
    std::vector<float> highest(tallies_.size(), INFINITY);
    for (size_t first = 0; first < surplus.size(); first += picked[tally_of_[surplus[first].first]]) {
      highest[tally_of_[surplus[first].first]] = surplus[first + plan_.sampling(surplus[first].first).size - 1].second;
    }
    const auto is_surplus = [&](const Pick& pick) { return pick.priority > highest[tally_of_[pick.found.term]]; };
    picks_.erase(std::remove_if(picks_.begin(), picks_.end(), is_surplus), picks_.end());
  }

  template <typename Visit>
  void for_each_part(uint32_t term, Visit&& visit) const {
    uint32_t last = kNone;
    for (const uint32_t acronym : plan_.acronyms_of(term)) {
      const uint32_t part = plan_.proposer().part_of_acronym(acronym);
      if (std::exchange(last, part) != part) visit(part);
    }
  }

  std::vector<Blob> write(TopicModel topics) {
    const size_t parts = plan_.proposer().parts();
    std::vector<size_t> sizes(parts);
    std::vector<std::vector<TermCounts>> counts(parts);
    std::vector<std::vector<Meetings>> meetings(parts);
    for (const Pick& pick : picks_) for_each_part(pick.found.term, [&](uint32_t part) { ++sizes[part]; });
    for (const Tally& tally : tallies_)
      for_each_part(tally.counts.term, [&](uint32_t part) { counts[part].push_back(tally.counts); });
    for (const Meetings& met : meetings_) meetings[plan_.proposer().part_of_acronym(met.acronym)].push_back(met);

    std::vector<Blob> blobs(parts);
    std::vector<Occurrence*> next(parts);
    for (size_t part = 0; part < parts; ++part) {
      blobs[part].reserve(Blob::room_for<Occurrence>(sizes[part]) + Blob::room_for<TermCounts>(counts[part].size()) +
                          Blob::room_for<Meetings>(meetings[part].size()));
      next[part] = blobs[part].add_array<Occurrence>(sizes[part]);
      blobs[part].add(counts[part]).add(meetings[part]);
    }
    Passages passages(topics);
    std::vector<ContextId> contexts;
    uint32_t current = kNone;
    for (const Pick& pick : picks_) {
      const Document& document = shard_.documents()[pick.document];
      if (std::exchange(current, pick.document) != pick.document) {
        shard_.read_contexts(document, contexts);
        passages.read(contexts);
      }
      const Occurrence occurrence = describe(pick, document, contexts, passages);
      for_each_part(pick.found.term, [&](uint32_t part) { *next[part]++ = occurrence; });
    }
    return blobs;
  }

  Occurrence describe(const Pick& pick, const Document& document, Span<ContextId> contexts, Passages& passages) const {
    const Found& found = pick.found;
    const uint32_t first = found.position - document.begin, end = first + found.length;
    Occurrence occurrence{};
    occurrence.term = found.term;
    occurrence.priority = pick.priority;
    occurrence.document = static_cast<uint32_t>(document.hash);
    occurrence.position = first;
    for (uint32_t offset = 0; offset < kWindow; ++offset) {
      if (first > offset) occurrence.left[offset] = contexts[first - offset - 1];
      if (end + offset < contexts.size()) occurrence.right[offset] = contexts[end + offset];
    }
    occurrence.keywords = passages.keywords(first);
    occurrence.topics = passages.topics(first);
    occurrence.length = found.length;
    const Form &start = shard_.form(found.position), &last = shard_.form(found.position + found.length - 1);
    if (plan_.is_phrase(found.term)) {
      occurrence.head = found.head;
      occurrence.affix = found.head ? start.affix : last.heads[0] ? 0 : last.affix;
    } else {
      occurrence.affix = found.head ? 0 : last.affix;
    }
    occurrence.gap_after = shard_.gap(found.position + found.length);
    occurrence.shape_before = first > 0 ? shard_.form(found.position - 1).shape : Shape::kUncased;
    occurrence.shape_after = shard_.form(found.position + found.length).shape;
    for (uint32_t index = 0; index < std::min<uint32_t>(found.length, kMostPhraseWords); ++index) {
      occurrence.tokens[index] = shard_.lexicon_token(found.position + index);
    }
    return occurrence;
  }

  const LinkedShard& shard_;
  const Plan& plan_;
  const Lexicon& lexicon_;
  std::vector<FormPiece> pieces_;
  uint32_t document_ = 0;
  std::vector<uint32_t> tally_of_;
  std::vector<Tally> tallies_;
  std::vector<uint32_t> defined_as_, used_in_;              // by acronym
  std::vector<std::pair<uint32_t, uint32_t>> definitions_;  // position and listed sense
  HashMap<bool> places_;                                    // the stretches of the document that have each acronym
  Buffer<Open> open_;
  Buffer<Found> found_;
  Buffer<uint32_t> tally_indexes_, present_;
  Buffer<Pick> picks_;
  std::vector<Meetings> met_;  // in this document
  HashMap<uint32_t> meetings_of_;
  std::vector<Meetings> meetings_;
};

}  // namespace

std::vector<Blob> gather_evidence(const LinkedShard& shard, const Plan& plan, TopicModel topics) {
  return Gatherer(shard, plan).gather(topics);
}

}  // namespace acrofast
