#include "senses/senses.h"

#include "base/interrupt.h"
#include "rank/forest.h"
#include "senses/drafts.h"
#include "senses/shares.h"
#include "text/numerals.h"
#include "text/spelling.h"

namespace acrofast {
namespace {

constexpr size_t kMostSpellings = 6;
constexpr float kHomographOfThree = 0.4f, kHomographOfMore = 0.2f;
constexpr float kTrustInFurtherSense = 0.62f, kDoubtOfExplained = 0.7f;
constexpr uint32_t kFewDefinitions = 2;
constexpr uint64_t kMentionsPerPlural = 50;
constexpr float kVotesOfSingular = 0.1f;
constexpr float kDoubtOfSilence = 0.16f;

// "The X" is no other spelling of "X".
void drop_articled(Spellings& spellings) {
  const Spellings all = spellings;
  const auto is_articled = [&](const auto& spelling) {
    const size_t space = spelling.first.find(' ');
    const std::string_view rest = std::string_view(spelling.first).substr(space + 1);
    return space != std::string::npos &&
           std::any_of(all.begin(), all.end(), [&](const auto& other) { return other.first == rest; });
  };
  spellings.erase(std::remove_if(spellings.begin(), spellings.end(), is_articled), spellings.end());
}

// An acronym that takes a plural is singular, however often a title such as "Uniform Resource Locators (URL)" is cited.
void put_singular_first(const Languages& languages, Spellings& spellings) {
  const Language* language = languages.of(spellings[0].first);
  if (!language || language->spotting != Spotting::kCapitals) return;
  const std::string first = folded(languages, spellings[0].first), singular = uninflected(*language, first);
  // The last word of "Request for Comments" is not its noun.
  const std::string_view opening = std::string_view(first).substr(0, first.rfind(' '));
  if (language->linking_words.contains(opening.substr(opening.rfind(' ') + 1))) return;
  const auto found = std::find_if(spellings.begin(), spellings.end(), [&](const auto& other) {
    return other.second >= kVotesOfSingular * spellings[0].second && folded(languages, other.first) == singular;
  });
  if (found != spellings.end()) std::rotate(spellings.begin(), found, found + 1);
}

void add_ranked(const Evidence& evidence, std::vector<Finalist>& finalists) {
  Tokenizer tokenizer(evidence.lexicon().languages());
  for (const Candidate* pair : evidence.ranked_pairs()) {
    finalists.emplace_back(evidence.write_out(*pair, tokenizer)).score = sigmoid(pair->prior);
  }
  std::stable_sort(finalists.begin(), finalists.end(),
                   [](const Finalist& a, const Finalist& b) { return a.pair->acronym < b.pair->acronym; });
}

class Settler {
 public:
  Settler(const Evidence& evidence, TopicModel topics, size_t examples)
      : evidence_(evidence), aligner_(evidence.plan().proposer().formation()), shares_(topics), examples_(examples) {}

  SettledAcronym settle(uint32_t id, Span<Finalist> finalists) {
    const Acronym& acronym = evidence_.lexicon().acronyms()[id];
    const Term& undefined = evidence_.term(id);
    SettledAcronym settled{id, undefined.count,         undefined.documents,
                           0,  ordinary_share(acronym), numeral_share(acronym, undefined.sample),
                           {}};
    drafts_ = draft_senses(evidence_, aligner_, id, finalists);
    for (const Draft& draft : drafts_) {
      settled.mentions += draft.defined.count;
      settled.defining_documents += draft.defined.documents;
    }
    settled.documents += settled.defining_documents;
    const Language* language = evidence_.lexicon().languages().at(acronym.language);
    // Its lower-case uses are the acronym too: rtt, l2tp. Two letters may be a unit: ms.
    if (settled.defining_documents && language && acronym.key.size() > 2 && lacks_vowels(*language, acronym.key))
      settled.ordinary_share = 0;
    const bool is_any_word = language && language->spotting == Spotting::kNone;
    divide(undefined, settled, is_any_word || !acronym.is_spotted || settled.ordinary_share >= kWordLike);
    if (is_any_word) settle_ordinary_share(acronym, settled);
    for (Draft& draft : drafts_) settled.senses.push_back(finish(acronym, draft));
    // A large corpus's rarest forms are not counted, but each definition is a mention.
    for (const SettledSense& sense : settled.senses)
      settled.mentions = std::max<uint64_t>(settled.mentions, sense.definitions);
    return settled;
  }

 private:
  static float ordinary_share(const Acronym& acronym) {
    const float share =
        static_cast<float>(acronym.ordinary_uses) / static_cast<float>(acronym.ordinary_uses + acronym.count + 2);
    // A lone Latin letter is mostly a label or a variable.
    return acronym.is_function_word || acronym.key.size() == 1 ? std::max(share, 0.95f) : share;
  }

  // Where nothing marks an acronym, the ordinary word is whatever no likely sense explains. A longer word is seldom
  // also another by chance, so there the senses take back most of the mentions that merely fit them badly.
  void settle_ordinary_share(const Acronym& acronym, SettledAcronym& settled) {
    if (settled.mentions == 0) return;
    float explained = 0;
    for (const Draft& draft : drafts_) explained += draft.sense.score >= kLikely ? draft.sense.share : 0;
    float unexplained = std::max(0.0f, 1 - explained);
    if (const size_t size = count_alphanumerics(acronym.key); size > 2 && explained > 0) {
      unexplained *= unexplained * (size == 3 ? kHomographOfThree : kHomographOfMore);
      for (Draft& draft : drafts_) {
        draft.sense.share *= draft.sense.score >= kLikely ? (1 - unexplained) / explained : unexplained;
      }
    }
    settled.ordinary_share = std::max(settled.ordinary_share, unexplained);
  }

  float numeral_share(const Acronym& acronym, Sample mentions) const {
    const Language* language = evidence_.lexicon().languages().at(acronym.language);
    if (!language || !numeral_value(*language, acronym.key)) return 0;
    const StringTable& words = evidence_.lexicon().context_words().keys();
    const auto is_cue = [&](const StringTable& cues, ContextId word) {
      return word >= kFirstWordContext && is_numeral_cue(*language, cues, words[word - kFirstWordContext]);
    };
    const auto cued = std::count_if(mentions.begin(), mentions.end(), [&](const Occurrence* at) {
      return is_cue(language->before_numerals, at->left[0]) || is_cue(language->after_numerals, at->right[0]);
    });
    return static_cast<float>(cued) / static_cast<float>(mentions.size() + 1);
  }

  void divide(const Term& undefined, SettledAcronym& settled, bool may_be_word) {
    std::vector<SenseExamples> examples;
    for (Draft& draft : drafts_) {
      if (draft.sense.score < kFaint) break;
      SenseExamples& known = examples.emplace_back();
      known.score = draft.sense.score;
      known.inferred_score = draft.inferred_score;
      known.is_listed = draft.is_listed();
      known.is_gold = draft.sense.is_gold;
      known.definitions = draft.sense.definitions;
      known.samples.push_back(draft.defined.sample);
      for (const uint32_t term : draft.phrase_terms) {
        known.samples.push_back(evidence_.term(term).sample);
        known.documents += evidence_.term(term).documents;
        known.shared_documents += evidence_.meetings(term, settled.acronym).documents;
      }
    }
    const std::vector<SenseShare> shares = shares_.divide(undefined, examples, settled.ordinary_share, may_be_word);
    for (size_t index = 0; index < shares.size(); ++index) {
      Draft& draft = drafts_[index];
      const float mentions =
          static_cast<float>(draft.defined.count) + shares[index].share * static_cast<float>(undefined.count);
      draft.sense.share = settled.mentions ? mentions / static_cast<float>(settled.mentions) : shares[index].share;
      draft.sense.model = shares[index].model;
      add_examples(draft.sense, draft.defined.sample.empty() ? Sample(shares[index].mentions) : draft.defined.sample);
    }
    doubt_inferred(settled, shares);
    doubt_lone_definitions(undefined);
  }

  // The ranker was trained on acronyms that nobody defines. A further sense of one that documents do define, or of a
  // word in capitals, is less often real than it thinks, and least where the stated senses explain the mentions.
  void doubt_inferred(const SettledAcronym& settled, const std::vector<SenseShare>& shares) {
    const Language* language =
        evidence_.lexicon().languages().at(evidence_.lexicon().acronyms()[settled.acronym].language);
    bool is_accounted_for = language && language->spotting == Spotting::kCapitals && settled.ordinary_share >= 0.5f;
    float explained = 0;
    for (size_t index = 0; index < shares.size(); ++index) {
      is_accounted_for |= language && !language->syllabic && drafts_[index].sense.definitions >= 2;
      explained += drafts_[index].is_listed() ? shares[index].share : 0;
    }
    for (size_t index = 0; index < shares.size(); ++index) {
      const float trust = 1 - kDoubtOfExplained * explained * explained / (explained + shares[index].share + 1e-6f);
      if (!drafts_[index].is_listed())
        drafts_[index].sense.score *= std::min(trust, is_accounted_for ? kTrustInFurtherSense : 1);
    }
  }

  // A pair that one or two documents state, and that the many others which use the acronym do not bear out.
  void doubt_lone_definitions(const Term& undefined) {
    const float silence = std::min(1.0f, static_cast<float>(undefined.documents) / 4);
    for (Draft& draft : drafts_) {
      if (draft.sense.is_gold || draft.sense.definitions == 0 || draft.sense.definitions > kFewDefinitions) continue;
      const float trust = 1 - kDoubtOfSilence * silence * (1 - draft.inferred_score);
      draft.sense.score = std::max(draft.inferred_score, draft.sense.score * trust);
    }
  }

  void add_examples(SettledSense& sense, Sample sample) const {
    for (const Occurrence* at : sample.slice(0, std::min(sample.size(), examples_))) {
      sense.examples.push_back({at->document, at->position, at->length});
    }
  }

  SettledSense finish(const Acronym& acronym, Draft& draft) {
    SettledSense& sense = draft.sense;
    Sample commonest;
    uint64_t most = 0;
    for (const uint32_t term : draft.phrase_terms) {
      const Term& phrase = evidence_.term(term);
      if (phrase.sample.size() > commonest.size()) commonest = phrase.sample;
      // "The X" occurs only where "X" does.
      const bool has_article =
          !phrase.sample.empty() && evidence_.lexicon().form(phrase.sample[0]->tokens[0].form()).is_linking_word;
      sense.occurrences = has_article ? sense.occurrences : sense.occurrences + phrase.count;
      most = std::max(most, phrase.count);
    }
    sense.occurrences = std::max(sense.occurrences, most);
    if (sense.score >= kFaint) add_examples(sense, commonest);
    draft.spellings.sort();
    drop_articled(draft.spellings);
    if (!sense.is_gold && acronym.affixed * kMentionsPerPlural > acronym.count)
      put_singular_first(evidence_.lexicon().languages(), draft.spellings);
    draft.spellings.resize(std::min(draft.spellings.size(), sense.score >= kFaint ? kMostSpellings : 1));
    for (auto& spelling : draft.spellings) sense.spellings.push_back(std::move(spelling.first));
    if (const auto alignment = aligner_.align(sense.spellings[0], acronym.key)) {
      sense.rule = aligner_.rule(sense.spellings[0], *alignment);
      OffsetCounter offset(sense.spellings[0]);
      for (const uint32_t letter : alignment->letters) sense.letters.push_back(static_cast<uint32_t>(offset(letter)));
    }
    return std::move(sense);
  }

  const Evidence& evidence_;
  Aligner aligner_;
  ShareEstimator shares_;
  size_t examples_;
  std::vector<Draft> drafts_;
};

}  // namespace

std::vector<SettledAcronym> settle_senses(const Evidence& evidence, TopicModel topics, std::vector<Finalist> finalists,
                                          size_t examples) {
  add_ranked(evidence, finalists);
  Settler settler(evidence, topics, examples);
  std::vector<SettledAcronym> settled;
  size_t last = 0;
  for (uint32_t acronym = evidence.first_acronym(); acronym < evidence.last_acronym(); ++acronym) {
    const size_t first = last;
    while (last < finalists.size() && finalists[last].pair->acronym == acronym) ++last;
    if (evidence.plan().sampling(acronym).size == 0) continue;
    poll_interrupt();
    settled.push_back(settler.settle(acronym, Span<Finalist>(finalists).slice(first, last)));
  }
  return settled;
}

}  // namespace acrofast
