#include "evidence/gather.h"

#include <utility>

#include "base/interrupt.h"
#include "evidence/finder.h"

namespace acrofast {
namespace {

constexpr size_t kAhead = 12;  // how far loads are prefetched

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

class Gatherer {
 public:
  Gatherer(const LinkedShard& shard, const Plan& plan)
      : shard_(shard), plan_(plan), finder_(shard, plan), tally_of_(plan.terms(), kNone) {}

  std::vector<Blob> gather(TopicModel topics) {
    for (document_ = 0; document_ < shard_.documents().size(); ++document_) {
      const Document& document = shard_.documents()[document_];
      found_ = finder_.find(document);
      count_terms();
      count_meetings();
      pick(document);
      end_document();
    }
    drop_surplus_picks();
    return write(topics);
  }

 private:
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
        if (finder_.has_undefined(acronym)) met_.push_back({term, acronym, 1, 0});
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
        met.close_documents = met.close_documents || finder_.has_undefined_near(met.acronym, found.position);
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
      poll_interrupt(static_cast<size_t>(&pick - picks_.data()));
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
  OccurrenceFinder finder_;
  uint32_t document_ = 0;
  std::vector<uint32_t> tally_of_;
  std::vector<Tally> tallies_;
  Span<Found> found_;  // in this document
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
