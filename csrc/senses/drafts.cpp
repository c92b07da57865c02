#include "senses/drafts.h"

#include "rank/counts.h"

namespace acrofast {
namespace {

constexpr size_t kMostWeakSenses = 10, kFaintSensesKept = 3;
constexpr float kContender = 0.2f, kUnalignedCost = 40;
constexpr uint64_t kCommonWord = 20;
constexpr float kTrustInVariable = 0.3f;
// Real acronyms have a few dozen stated senses at most. Senses are compared in pairs, so generated text needs a limit.
constexpr size_t kMostListedSenses = 200;
constexpr float kEasyShareOfCost = 0.6f, kDoubtPerNat = 0.06f;
// Of the documents that use a form, those that must bear its sense out; most if it is an unbroken part of the name.
constexpr float kWitnessesOfWord = 0.01f, kWitnessesOfShortForm = 0.05f, kWitnessesOfPart = 0.5f;
constexpr float kLeastTrustInLocalName = 0.2f;

// RBa, RBb and RBn are variables: one name with a subscript, whose letter stands for no word.
bool is_subscripted(const Lexicon& lexicon, const Acronym& acronym) {
  std::string sibling = acronym.key;
  if (sibling.empty() || sibling.back() < 'a' || sibling.back() > 'z' ||
      !is_upper(char_before(sibling, sibling.size() - 1)))
    return false;
  int siblings = 0;
  for (sibling.back() = 'a'; sibling.back() <= 'z'; ++sibling.back()) {
    siblings += sibling != acronym.key && lexicon.find_acronym(sibling, false) != kNone;
  }
  return siblings >= 2 || (siblings == 1 && acronym.count < kCommonWord);
}

class Drafter {
 public:
  Drafter(const Evidence& evidence, Aligner& aligner)
      : evidence_(evidence), plan_(evidence.plan()), aligner_(aligner) {}

  std::vector<Draft> draft(uint32_t id, Span<Finalist> finalists) {
    const Acronym& acronym = evidence_.lexicon().acronyms()[id];
    add_listed(id);
    keep_best_attested();
    const float trust = !finalists.empty() && is_subscripted(evidence_.lexicon(), acronym) ? kTrustInVariable : 1;
    for (const Finalist& finalist : finalists) add_inferred(acronym, finalist, finalist.score * trust);
    fold_overreaching(acronym);
    doubt_local_names(id);
    drop_weakest();
    return std::move(drafts_);
  }

 private:
  void add_listed(uint32_t acronym) {
    const std::vector<ListedSense>& senses = plan_.glossary().senses();
    for (uint32_t index = plan_.glossary().first_of(acronym); index < senses.size() && senses[index].acronym == acronym;
         ++index) {
      const ListedSense& listed = senses[index];
      Draft& draft = drafts_.emplace_back();
      draft.sense.key = listed.key;
      draft.sense.is_gold = listed.is_gold;
      draft.sense.definitions = listed.documents;
      // Documents copy each other, so their definitions are far from independent.
      const float witnesses = 1 + std::log(static_cast<float>(std::max(listed.documents, 1u)));
      draft.sense.score = listed.is_gold ? 1 : std::min(0.999f, 1 - std::pow(1 - listed.score, witnesses));
      draft.spellings = listed.spellings;
      draft.phrase_terms.assign(plan_.phrases_of_sense(index).begin(), plan_.phrases_of_sense(index).end());
      draft.defined = evidence_.term(plan_.defined_term(index));
    }
  }

  void keep_best_attested() {
    if (drafts_.size() <= kMostListedSenses) return;
    std::stable_sort(drafts_.begin(), drafts_.end(), [](const Draft& a, const Draft& b) {
      return std::pair(a.sense.is_gold, a.sense.definitions) > std::pair(b.sense.is_gold, b.sense.definitions);
    });
    drafts_.resize(kMostListedSenses);
  }

  void add_inferred(const Acronym& acronym, const Finalist& finalist, float score) {
    if (finalist.key.empty()) return;
    // A prefixed acronym aligns just as well with its prefixed expansion, yet is no acronym of its own.
    if (!finalist.pair->is_name()) {
      // Unless the expansion's first letter is no prefix at all, which only a common word can show.
      const Word& first = evidence_.lexicon().words()[finalist.pair->words[0]];
      score *= std::max({acronym.standalone, first.count >= kCommonWord ? first.standalone * 0.9f : 0, 0.3f});
    }
    auto draft = std::find_if(drafts_.begin(), drafts_.end(),
                              [&](const Draft& known) { return known.sense.key == finalist.key; });
    if (draft == drafts_.end()) {
      draft = drafts_.emplace(draft);
      draft->sense.key = finalist.key;
    }
    draft->inferred_score = std::max(draft->inferred_score, score);
    draft->sense.score = std::max(draft->sense.score, score);
    const uint32_t term = evidence_.phrase_term(*finalist.pair);
    if (std::count(draft->phrase_terms.begin(), draft->phrase_terms.end(), term) == 0)
      draft->phrase_terms.push_back(term);
    // A definition shows how to write the pair far better than a passing use does.
    const Term& phrase = evidence_.term(term);
    const float per_vote = static_cast<float>(phrase.documents + 1) / static_cast<float>(phrase.sample.size() + 1);
    for (const auto& [text, votes] : finalist.spellings) {
      draft->spellings.vote(text, votes * (draft->sense.definitions ? 0.02f : per_vote * (score + 0.01f)));
    }
  }

  // A definition may take in a word too many: "keying material of arbitrary size (KEYMAT)". If a better-attested sense
  // is part of it and gives the letters more easily, they are one sense. One that aligns badly is doubted in any case.
  void fold_overreaching(const Acronym& acronym) {
    for (Draft& draft : drafts_) {
      draft.spellings.sort();
      const bool is_contender = draft.sense.definitions > 0 || draft.inferred_score >= kContender;
      const auto alignment = is_contender ? aligner_.align(draft.spellings[0].first, acronym.key) : std::nullopt;
      draft.cost = alignment ? alignment->cost : kUnalignedCost;
    }
    const auto support = [](const Draft& draft) {
      return static_cast<float>(draft.sense.definitions) + 5 * draft.inferred_score;
    };
    for (Draft& longer : drafts_) {
      if (!longer.sense.definitions || longer.sense.is_gold) continue;
      const auto shorter = std::find_if(drafts_.begin(), drafts_.end(), [&](const Draft& other) {
        return other.sense.score > 0 && other.cost < longer.cost && support(other) > support(longer) &&
               longer.sense.key.size() > other.sense.key.size() &&
               longer.sense.key.find(other.sense.key) != std::string::npos;
      });
      if (shorter == drafts_.end()) continue;
      shorter->sense.definitions += longer.sense.definitions;
      shorter->sense.score = std::max(shorter->sense.score, longer.sense.score);
      shorter->defined.count += longer.defined.count;
      shorter->defined.documents += longer.defined.documents;
      if (shorter->defined.sample.empty()) shorter->defined.sample = longer.defined.sample;
      longer.sense.score = 0;
    }
    drafts_.erase(
        std::remove_if(drafts_.begin(), drafts_.end(), [](const Draft& draft) { return draft.sense.score == 0; }),
        drafts_.end());
    const float easy_cost = plan_.proposer().formation().usual_max_cost(acronym.language) * kEasyShareOfCost;
    for (Draft& draft : drafts_) {
      if (!draft.sense.definitions || draft.sense.is_gold) continue;
      const float excess = std::clamp(draft.cost - easy_cost, 0.0f, 4.0f) / static_cast<float>(draft.sense.definitions);
      draft.sense.score = std::max(draft.inferred_score, draft.sense.score * (1 - kDoubtPerNat * excess));
    }
  }

  // A document often borrows an ordinary word for its own use: "upstream (up)", 국립농업박물관(이하 박물관). The sense
  // holds elsewhere only if enough of the documents that use the word bear it out.
  void doubt_local_names(uint32_t id) {
    const Acronym& acronym = evidence_.lexicon().acronyms()[id];
    const Language* language = evidence_.lexicon().languages().at(acronym.language);
    if (!language) return;
    for (Draft& draft : drafts_) {
      if (!draft.sense.definitions || draft.sense.is_gold) continue;
      const float support =
          language->spotting == Spotting::kNone ? support_of_name(id, draft) : support_of_word(id, *language, draft);
      draft.sense.score =
          std::max(draft.inferred_score, draft.sense.score * std::clamp(support, kLeastTrustInLocalName, 1.0f));
    }
  }

  // A document that has the name too is a witness, as well as one that defines it.
  float support_of_name(uint32_t id, const Draft& draft) const {
    uint64_t shared = 0;
    for (const uint32_t term : draft.phrase_terms)
      shared = std::max<uint64_t>(shared, evidence_.meetings(term, id).documents);
    const bool is_part = draft.sense.key.find(evidence_.lexicon().acronyms()[id].key) != std::string::npos;
    return ratio(1 + draft.sense.definitions + shared, evidence_.term(id).documents) /
           (is_part ? kWitnessesOfPart : kWitnessesOfShortForm);
  }

  // Two ordinary words meet in many documents, so only definitions count.
  float support_of_word(uint32_t id, const Language& language, const Draft& draft) const {
    const Lexicon& lexicon = evidence_.lexicon();
    const std::string& key = lexicon.acronyms()[id].key;
    const std::string bare = key.substr(0, key.find_last_not_of(".-") + 1);
    const uint32_t form = lexicon.find_form(bare);
    if (!form || language.spotting != Spotting::kCapitals || lexicon.acronyms()[id].is_spotted ||
        lacks_vowels(language, bare))
      return 1;
    const uint64_t documents =
        bare == key ? evidence_.term(id).documents : lexicon.words()[lexicon.form(form).word].documents;
    return ratio(1 + draft.sense.definitions, documents) / kWitnessesOfWord;
  }

  void drop_weakest() {
    std::stable_sort(drafts_.begin(), drafts_.end(),
                     [](const Draft& a, const Draft& b) { return a.sense.score > b.sense.score; });
    size_t kept = 0, weak = 0;
    for (; kept < drafts_.size(); ++kept) {
      const float score = drafts_[kept].sense.score;
      if (score < kLikely && (++weak > kMostWeakSenses || (score < kFaint && kept >= kFaintSensesKept))) break;
    }
    drafts_.resize(kept);
  }

  const Evidence& evidence_;
  const Plan& plan_;
  Aligner& aligner_;
  std::vector<Draft> drafts_;
};

}  // namespace

std::vector<Draft> draft_senses(const Evidence& evidence, Aligner& aligner, uint32_t acronym,
                                Span<Finalist> finalists) {
  return Drafter(evidence, aligner).draft(acronym, finalists);
}

}  // namespace acrofast
