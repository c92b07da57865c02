#include "count/ngram_walk.h"
#include "propose/proposals.h"

namespace acrofast {
namespace {

// The topic similarity that a candidate is assumed to reach, when deciding how much its letters may cost.
constexpr float kHopedSimilarity = 0.8f;

// How often the commonest neighbour stands there. Neighbours share 64 counters, which can only overstate it a little.
class Habit {
 public:
  void add(uint32_t word, bool counts) {
    most_ = std::max(most_, counts_[(word & kWordMask) * 0x9e3779b1u >> 26] += counts);
  }
  uint32_t most() const { return most_; }

 private:
  std::array<uint32_t, 64> counts_{};
  uint32_t most_ = 0;
};

// What an n-gram's occurrences show of its edges and its spelling.
struct Usage {
  Habit left, right;
  uint32_t documents = 0, titled = 0, left_edges = 0, right_edges = 0, commas = 0, weak_ends = 0;
  std::array<uint32_t, kMostPhraseWords> hyphens{};

  Usage(Span<Run> runs, size_t length) {
    uint32_t document = kNone;
    for (const Run run : runs) {
      bool is_titled = run[0] & kCapitalised;
      uint32_t flags = 0;
      for (size_t index = 1; index < length; ++index) {
        is_titled &= (run[index] & (kCapitalised | kFunctionWord)) != 0;
        hyphens[index] += (run[index] & kAfterHyphen) != 0;
        flags |= run[index];
      }
      const uint32_t end = run[length - 1], before = run[kLeftSlot], after = end & kLastWord ? 0 : run[length];
      const auto is_edge = [&](uint32_t neighbour) {
        return !(neighbour & kWordMask) | !!(neighbour & kFunctionWord) | (is_titled & !(neighbour & kCapitalised));
      };
      const bool left_edge = is_edge(before);
      const bool right_edge = is_edge(after) | !!(after & kAfterComma);
      left.add(before, !left_edge);
      right.add(after, !right_edge);
      left_edges += left_edge;
      right_edges += right_edge;
      titled += is_titled & !!(end & kCapitalised);
      commas += (flags & kAfterComma) != 0;
      weak_ends += (end & (kFunctionWord | kCapitalised)) == kFunctionWord;
      documents += document_of(run) != document;
      document = document_of(run);
    }
  }
};

class FrequentProposals {
 public:
  FrequentProposals(const Proposer& proposer, const AcronymDirections& directions, size_t parts)
      : proposer_(proposer),
        lexicon_(proposer.lexicon()),
        directions_(directions),
        parts_(static_cast<uint32_t>(parts)),
        is_large_(proposer.settings().min_count > 2),
        matcher_(proposer.borrow_matcher()),
        best_(lexicon_.acronyms().size()),
        bars_(best_.size(), -INFINITY) {}

  void visit(Span<Run> runs, size_t length) {
    const Word& last = word_at(runs[0], length - 1);
    const uint8_t language = language_of(runs[0], length);
    if (language == Languages::kNoLanguage || (last.is_linking_word && last.bytes > 1)) return;
    const Usage usage(runs, length);
    const bool is_always_part = runs.size() >= 3 && std::max(usage.left.most(), usage.right.most()) == runs.size();
    if ((length > 2 && is_always_part) || (is_large_ && !stands_out(runs, length, usage))) return;

    CueValues cues = describe(runs, length, usage);
    const Prior& prior = proposer_.settings().priors[language];
    const float hope = prior.score(cues) + prior.weights[cue::topic_sign] * kHopedSimilarity;
    const float max_cost =
        std::min((prior.floor - hope) / prior.weights[cue::cost], proposer_.formation().usual_max_cost(language));
    if (max_cost <= 0) return;
    PhraseWord words[kMostPhraseWords];
    for (size_t index = 0; index < length; ++index) {
      const uint32_t word = runs[0][index] & kWordMask;
      words[index] = {word, lexicon_.word_text(word),
                      usage.hyphens[index] * 2 > runs.size() ? Gap::kHyphen : Gap::kSpace};
    }
    matcher_->match({words, length}, max_cost, matches_);
    if (!matches_.empty()) offer_matches(runs, length, language, cues);
  }

  std::vector<Blob> finish() {
    std::vector<Candidate> all;
    for (const std::vector<Candidate>& heap : best_) all.insert(all.end(), heap.begin(), heap.end());
    return proposer_.split_by_part(all);
  }

 private:
  const Word& word_at(Run run, size_t index) const { return lexicon_.words()[run[index] & kWordMask]; }

  uint8_t language_of(Run run, size_t length) const {
    for (size_t index = 0; index < length; ++index) {
      if (const uint8_t language = word_at(run, index).language; language != Languages::kNoLanguage) return language;
    }
    return Languages::kNoLanguage;
  }

  // Where case shows names, a long run of lower-case words is seldom one, unless many documents set it off.
  bool stands_out(Span<Run> runs, size_t length, const Usage& usage) const {
    const bool is_uncased = lexicon_.form(word_at(runs[0], 0).commonest_form).shape == Shape::kUncased;
    if (length == 1 || usage.titled > 0) return true;
    // Without case, edges show little: only its spread speaks for a long phrase.
    if (is_uncased) return length <= 3 || usage.documents >= 2 * length - 4;
    const bool has_edges = 4 * std::min(usage.left_edges, usage.right_edges) >= runs.size();
    return length == 2 ? usage.documents >= 2 : has_edges && usage.documents >= (length <= 4 ? 2u : 5u);
  }

  // The cues that do not depend on the acronym. A single word's runs are only a sample of it.
  CueValues describe(Span<Run> runs, size_t length, const Usage& usage) const {
    const Word& first = word_at(runs[0], 0);
    uint64_t rarest = UINT64_MAX;
    for (size_t index = 0; index < length; ++index) rarest = std::min(rarest, word_at(runs[0], index).count);
    const auto size = static_cast<float>(runs.size());
    const auto share = [&](uint32_t part) { return static_cast<float>(part) / size; };
    CueValues cues{};
    cues[cue::spread] = std::log(std::max(1.0f, static_cast<float>(length == 1 ? first.documents : usage.documents)));
    cues[cue::repetition] = std::log(length == 1 ? static_cast<float>(first.count) : size) - cues[cue::spread];
    cues[cue::titled] = std::sqrt(share(usage.titled));
    cues[cue::left_habit] = share(usage.left.most());
    cues[cue::right_habit] = share(usage.right.most());
    cues[cue::left_edge] = std::sqrt(share(usage.left_edges));
    cues[cue::right_edge] = std::sqrt(share(usage.right_edges));
    cues[cue::weak_start] = first.is_function_word ? 1 : 1 - first.standalone;
    cues[cue::weak_end] = share(usage.weak_ends);
    cues[cue::comma] = share(usage.commas);
    cues[cue::hyphen] = share(*std::max_element(usage.hyphens.begin(), usage.hyphens.end()));
    cues[cue::cohesion] = length == 1 ? -4 : std::min(0.0f, std::log(size / static_cast<float>(rarest + 1)));
    cues[cue::length] = std::log(static_cast<float>(length));
    return cues;
  }

  void offer_matches(Span<Run> runs, size_t length, uint8_t language, CueValues& cues) {
    SignTally tally;
    for (const Run run : runs) tally.add(load<TopicSigns>(run + kSignsSlot));
    const std::array<int8_t, 64> direction = tally.direction();
    Candidate candidate{};
    // A word's documents were counted once for each of its forms.
    candidate.documents = static_cast<uint32_t>(std::exp(cues[cue::spread]) / (length == 1 ? 2 : 1) + 0.5f);
    candidate.origin = Origin::kFrequent;
    candidate.length = static_cast<uint8_t>(length);
    for (size_t index = 0; index < length; ++index) {
      candidate.words[index] = runs[0][index] & kWordMask;
      candidate.phrase = extend_phrase(candidate.phrase, word_at(runs[0], index));
    }

    const Prior& prior = proposer_.settings().priors[language];
    const float quality = prior.score(cues);
    const bool may_have_prefix = word_at(runs[0], 0).standalone < 0.5f;
    const char32_t initial = char_at(lexicon_.word_key(candidate.words[0]), 0);
    for (const Match& match : matches_) {
      candidate.acronym = proposer_.spotted(match.acronym);
      cues[cue::cost] = match.cost;
      cues[cue::topic_sign] =
          static_cast<float>(dot(direction.data(), directions_[candidate.acronym], 64)) / (127 * 127);
      candidate.prior =
          quality + prior.weights[cue::cost] * match.cost + prior.weights[cue::topic_sign] * cues[cue::topic_sign];
      if (candidate.prior < prior.floor || candidate.prior < bars_[candidate.acronym]) continue;
      if (proposer_.is_circular(candidate)) continue;
      // The phrase without its prefix is proposed too, and is the better one unless the acronym has the prefix.
      if (may_have_prefix && char_at(lexicon_.acronyms()[candidate.acronym].key, 0) != initial) continue;
      candidate.set_cues(cues);
      keep_if_among_best(candidate);
    }
  }

  // Phrases fall into parts at random, so a part seldom holds much more than its share of an acronym's best.
  void keep_if_among_best(const Candidate& candidate) {
    const uint32_t quota = proposer_.quota(candidate.acronym), room = std::min(quota, 2 * quota / parts_ + 3);
    std::vector<Candidate>& heap = best_[candidate.acronym];
    if (heap.size() == room) {
      if (!(candidate < heap.front())) return;
      std::pop_heap(heap.begin(), heap.end());
      heap.pop_back();
    }
    heap.push_back(candidate);
    std::push_heap(heap.begin(), heap.end());
    if (heap.size() == room) bars_[candidate.acronym] = heap.front().prior;
  }

  const Proposer& proposer_;
  const Lexicon& lexicon_;
  const AcronymDirections& directions_;
  uint32_t parts_;
  bool is_large_;
  Proposer::BorrowedMatcher matcher_;
  std::vector<Match> matches_;
  std::vector<std::vector<Candidate>> best_;  // heaps with the worst on top
  std::vector<float> bars_;                   // that worst prior, once a heap is full
};

}  // namespace

std::vector<Blob> propose_frequent(const Proposer& proposer, const AcronymDirections& directions,
                                   const std::vector<Bytes>& runs, size_t parts) {
  FrequentProposals proposals(proposer, directions, parts);
  NgramWalk walk(proposer.settings().min_count, kMostPhraseWords);
  std::vector<Run> bucket_runs;
  for (size_t bucket = 0; bucket < kBucketsPerPart; ++bucket) {
    read_bucket(runs, bucket, kPhraseHeader, bucket_runs, length_of);
    walk.walk(bucket_runs, [&](Span<Run> same, size_t length) { proposals.visit(same, length); });
  }
  return proposals.finish();
}

}  // namespace acrofast
