#include "propose/candidates.h"

#include "base/interrupt.h"

namespace acrofast {
namespace {

// About this many sampled occurrences make a part: small enough for any memory budget, large enough to be worth a task.
constexpr uint64_t kPartWeight = 90'000;
constexpr uint64_t kWeightOfCandidate = 8, kMostWeightOfMentions = 96;
constexpr uint32_t kNearbyQuota = 5;
constexpr size_t kLongWord = 5;
constexpr float kNearbyDocumentsWeight = 2;

std::vector<uint32_t> spotted_acronyms(const Lexicon& lexicon) {
  std::vector<uint32_t> ids;
  for (uint32_t id = 0; id < lexicon.acronyms().size(); ++id) {
    const Acronym& acronym = lexicon.acronyms()[id];
    // A long word that is mostly written in lower case is a word in capitals: SHOULD, ERROR.
    const bool is_word = acronym.key.size() >= kLongWord && acronym.ordinary_uses > 4 * acronym.count;
    if (acronym.is_spotted && !is_word) ids.push_back(id);
  }
  return ids;
}

std::vector<std::string> keys_of(const Lexicon& lexicon, const std::vector<uint32_t>& ids) {
  std::vector<std::string> keys;
  for (const uint32_t id : ids) keys.push_back(lexicon.acronyms()[id].key);
  return keys;
}

// The fewer its letters, the more phrases fit an acronym by chance, and the further down the right one may be.
float base_quota(const Language& language, const Acronym& acronym) {
  const size_t letters = count_alphanumerics(acronym.key);
  if (language.syllabic) return 0;
  const float by_length = letters <= 2 ? 80 : letters == 3 ? 32 : letters == 4 ? 16 : 10;
  return acronym.count >= 10 ? by_length : by_length / 2;
}

// Folds one acronym's proposals of the same phrase into the best. Those from nearby come once for each shard.
void fold_repeats(std::vector<Candidate>& candidates) {
  std::sort(candidates.begin(), candidates.end(), [](const Candidate& a, const Candidate& b) {
    if (a.phrase != b.phrase) return a.phrase < b.phrase;
    const auto rank = [](const Candidate& c) { return c.is_name() ? -1 : static_cast<int>(c.origin); };
    return rank(a) != rank(b) ? rank(a) < rank(b) : a < b;
  });
  size_t kept = 0;
  for (size_t first = 0, next = 0; first < candidates.size(); first = next) {
    uint32_t shared_documents = 0;
    for (; next < candidates.size() && candidates[next].phrase == candidates[first].phrase; ++next) {
      if (candidates[next].origin == Origin::kNearby) shared_documents += candidates[next].documents;
    }
    Candidate& folded = candidates[kept++] = candidates[first];
    folded.documents = std::max(folded.documents, shared_documents);
    folded.set_cue(cue::beside, std::log1p(static_cast<float>(shared_documents)));
  }
  candidates.resize(kept);
}

// What a phrase costs that was found without the matcher. False if it does not align after all.
bool price(const Proposer& proposer, Aligner& aligner, Candidate& candidate) {
  std::string phrase;
  for (size_t index = 0; index < candidate.length; ++index) {
    phrase.append(proposer.lexicon().word_text(candidate.words[index])).push_back(' ');
  }
  const auto alignment = aligner.align(phrase, proposer.lexicon().acronyms()[candidate.acronym].key);
  if (alignment) candidate.set_cue(cue::cost, alignment->cost);
  return alignment.has_value();
}

void keep_best(const Proposer& proposer, Aligner& aligner, std::vector<Candidate>& candidates,
               std::vector<Candidate>& kept) {
  fold_repeats(candidates);
  const uint32_t acronym = candidates[0].acronym;
  const Prior& prior = proposer.settings().priors[proposer.lexicon().acronyms()[acronym].language];
  for (Candidate& candidate : candidates) {
    const float weight = candidate.origin == Origin::kNearby ? kNearbyDocumentsWeight : prior.weights[cue::beside];
    candidate.prior += weight * candidate.cue(cue::beside);
  }
  std::sort(candidates.begin(), candidates.end());
  uint32_t frequent = 0, nearby = 0;
  for (Candidate& candidate : candidates) {
    if (candidate.origin == Origin::kFrequent && frequent++ >= proposer.quota(acronym)) continue;
    if (candidate.origin == Origin::kNearby && (nearby++ >= kNearbyQuota || !price(proposer, aligner, candidate)))
      continue;
    kept.push_back(candidate);
  }
}

}  // namespace

Proposer::Proposer(const Lexicon& lexicon, const Formation& formation, ProposalSettings settings)
    : lexicon_(lexicon),
      formation_(formation),
      settings_(std::move(settings)),
      spotted_(spotted_acronyms(lexicon)),
      trie_(lexicon.languages(), keys_of(lexicon, spotted_)),
      part_starts_{0} {
  if (settings_.priors.size() != lexicon.languages().size()) throw std::invalid_argument("each language needs a prior");
  uint64_t weight = 0;
  for (const Acronym& acronym : lexicon.acronyms()) {
    if (weight >= kPartWeight) part_starts_.push_back(static_cast<uint32_t>(quotas_.size())), weight = 0;
    const float quota = acronym.is_spotted ? base_quota(lexicon.languages()[acronym.language], acronym) : 0;
    quotas_.push_back(static_cast<uint32_t>(std::ceil(quota * settings_.breadth)));
    part_of_acronym_.push_back(static_cast<uint32_t>(part_starts_.size() - 1));
    spelled_.push_back(extend_phrase(0, lexicon.word_key_of(acronym.key)));
    // Where any word may be an acronym, few turn out to need a sample.
    const bool is_mere_word = acronym.is_spotted && !acronym.is_listed && quota == 0;
    weight +=
        is_mere_word ? 2 : 1 + quotas_.back() * kWeightOfCandidate + std::min(acronym.count, kMostWeightOfMentions);
  }
  part_starts_.push_back(static_cast<uint32_t>(quotas_.size()));
}

Proposer::BorrowedMatcher Proposer::borrow_matcher() const {
  const auto give_back = [this](Matcher* matcher) {
    const std::lock_guard lock(idle_lock_);
    idle_matchers_.emplace_back(matcher);
  };
  const std::lock_guard lock(idle_lock_);
  if (idle_matchers_.empty()) return {new Matcher(formation_, trie_), give_back};
  Matcher* idle = idle_matchers_.back().release();
  idle_matchers_.pop_back();
  return {idle, give_back};
}

void Proposer::drop_idle_matchers() const {
  const std::lock_guard lock(idle_lock_);
  idle_matchers_.clear();
}

std::vector<Blob> Proposer::split_by_part(const std::vector<Candidate>& candidates) const {
  std::vector<std::vector<Candidate>> split(parts());
  for (const Candidate& candidate : candidates) split[part_of_acronym(candidate.acronym)].push_back(candidate);
  return to_blobs(split);
}

bool Proposer::is_circular(const Candidate& candidate) const {
  const uint64_t acronym = spelled_[candidate.acronym];
  const bool is_syllabic = lexicon_.languages()[lexicon_.acronyms()[candidate.acronym].language].syllabic;
  if (candidate.phrase == acronym) return is_syllabic || candidate.length <= 1;
  // A syllabic name may well be shortened to one of its words.
  return !is_syllabic &&
         std::any_of(candidate.words.begin(), candidate.words.begin() + candidate.length, [&](uint32_t word) {
           const Word& known = lexicon_.words()[word];
           return known.hash == acronym || lexicon_.form(known.commonest_form).acronym == candidate.acronym;
         });
}

Blob merge_candidates(const Proposer& proposer, const std::vector<Bytes>& blobs) {
  proposer.drop_idle_matchers();
  std::vector<std::pair<uint32_t, const Candidate*>> all;
  for (const Bytes& blob : blobs) {
    for (const Candidate& candidate : BlobReader(blob).next<Candidate>())
      all.emplace_back(candidate.acronym, &candidate);
  }
  std::sort(all.begin(), all.end(), [](const auto& a, const auto& b) { return a.first < b.first; });
  Aligner aligner(proposer.formation());
  std::vector<Candidate> same_acronym, kept;
  for (size_t index = 0; index < all.size(); ++index) {
    same_acronym.push_back(*all[index].second);
    if (index + 1 < all.size() && all[index + 1].first == all[index].first) continue;
    poll_interrupt();
    keep_best(proposer, aligner, same_acronym, kept);
    same_acronym.clear();
  }
  Blob blob;
  blob.add(kept);
  return blob;
}

}  // namespace acrofast
