#include "evidence/features.h"
#include "rank/counts.h"

namespace acrofast {
namespace {

// clang-format off
#define ACROFAST_ROUGH(X)                                                                                       \
  X(corpus_size) X(letters) X(has_digit) X(has_lower) X(clipped) X(mentions) X(mention_documents)               \
  X(ordinary_share) X(function_word) X(affixed_share) X(standalone) X(rivals) X(prior) X(origin) X(occurrences) \
  X(documents) X(words) X(words_over_letters) X(count_ratio) X(topics) X(word_topics) X(shared_documents)       \
  X(shared_of_acronym) X(shared_of_phrase) X(close_documents) X(close_of_acronym) X(words_around_mean)          \
  X(words_around_least) X(words_around_share) X(rarest_word) X(commonest_word) X(function_words)                \
  X(acronym_words) X(mutual_information) X(defined_otherwise)
// clang-format on
ACROFAST_NAMED_ENUM(rough, ACROFAST_ROUGH)

// An acronym's own habits that say whether it is used like a name at all.
constexpr habit::Index kAcronymHabits[] = {habit::focus,          habit::after_stop,      habit::after_function,
                                           habit::after_capitals, habit::after_hyphen,    habit::left_variety,
                                           habit::before_stop,    habit::before_function, habit::before_capitals,
                                           habit::before_hyphen,  habit::among_function,  habit::among_numbers};

class Describer {
 public:
  Describer(const Evidence& evidence, TopicModel topics)
      : evidence_(evidence), lexicon_(evidence.lexicon()), topics_(topics) {}

  RoughFeatures describe() {
    RoughFeatures features;
    profiles_ = make_profiles(evidence_, features.contexts);
    const std::vector<const Candidate*>& pairs = evidence_.pairs();
    features.rows.reserve(pairs.size() * rough_feature_names().size());
    for (size_t first = 0, last = 0; first < pairs.size(); first = last) {
      const uint32_t acronym = pairs[first]->acronym, acronym_term = evidence_.index_of(acronym);
      while (last < pairs.size() && pairs[last]->acronym == acronym) ++last;
      describe_acronym(acronym, last - first);
      for (size_t index = first; index < last; ++index) {
        const Candidate& pair = *pairs[index];
        const uint32_t phrase_term = evidence_.index_of(evidence_.phrase_term(pair));
        describe_pair(pair, acronym_term, phrase_term);
        describe_words(acronym_term, phrase_term);
        auto& rows = features.rows;
        rows.insert(rows.end(), row_.begin(), row_.end());
        for (size_t cue = 0; cue < cue::kCount; ++cue) rows.push_back(pair.cue(cue));
        rows.insert(rows.end(), profiles_[phrase_term].habits.begin(), profiles_[phrase_term].habits.end());
        for (const habit::Index habit : kAcronymHabits) rows.push_back(profiles_[acronym_term].habits[habit]);
        features.acronym_terms.push_back(static_cast<int32_t>(acronym_term));
        features.phrase_terms.push_back(static_cast<int32_t>(phrase_term));
      }
    }
    return features;
  }

 private:
  void describe_acronym(uint32_t id, size_t rivals) {
    const Acronym& acronym = lexicon_.acronyms()[id];
    const Term& mentions = evidence_.term(id);
    const std::u32string chars = decode(acronym.key);
    row_[rough::corpus_size] = log_of(lexicon_.total_words());
    row_[rough::letters] = static_cast<float>(count_alphanumerics(acronym.key));
    row_[rough::has_digit] = std::any_of(chars.begin(), chars.end(), is_digit);
    row_[rough::has_lower] = std::any_of(chars.begin(), chars.end(), is_lower);
    row_[rough::clipped] = is_clipped(lexicon_.languages()[acronym.language], acronym.key);
    row_[rough::mentions] = log_of(mentions.count);
    row_[rough::mention_documents] = log_of(mentions.documents);
    row_[rough::ordinary_share] = ratio(acronym.ordinary_uses, acronym.ordinary_uses + acronym.count);
    row_[rough::function_word] = acronym.is_function_word;
    row_[rough::affixed_share] = ratio(acronym.affixed, acronym.count);
    row_[rough::standalone] = acronym.standalone;
    row_[rough::rivals] = log_of(rivals);
    around_.clear();
    for (const Occurrence* mention : mentions.sample) {
      around_.add_all(mention->left);
      around_.add_all(mention->right);
      around_.add_all(mention->keywords);
    }
  }

  void describe_pair(const Candidate& pair, uint32_t acronym_term, uint32_t phrase_term) {
    const Term &mentions = evidence_.terms()[acronym_term], &phrase = evidence_.terms()[phrase_term];
    const Meetings meetings = evidence_.meetings(evidence_.phrase_term(pair), pair.acronym);
    row_[rough::prior] = pair.prior;
    row_[rough::origin] = static_cast<float>(pair.origin);
    row_[rough::occurrences] = log_of(phrase.count);
    row_[rough::documents] = log_of(phrase.documents);
    row_[rough::words] = std::round(std::exp(pair.cue(cue::length)));
    row_[rough::words_over_letters] = row_[rough::words] - row_[rough::letters];
    row_[rough::count_ratio] = row_[rough::documents] - row_[rough::mention_documents];
    row_[rough::topics] = cosine(profiles_[acronym_term].topics, profiles_[phrase_term].topics);
    row_[rough::shared_documents] = log_of(meetings.documents);
    row_[rough::shared_of_acronym] = ratio(meetings.documents, mentions.documents);
    row_[rough::shared_of_phrase] = ratio(meetings.documents, phrase.documents);
    row_[rough::close_documents] = log_of(meetings.close_documents);
    row_[rough::close_of_acronym] = ratio(meetings.close_documents, mentions.documents);
    row_[rough::defined_otherwise] = ratio(definitions_as_others(pair), phrase.documents);
  }

  // A phrase that the corpus gives another acronym seldom has this one too. Whether it is defined as this one must not
  // show, or the ranker would learn nothing about acronyms that are never defined.
  uint32_t definitions_as_others(const Candidate& pair) const {
    const Plan& plan = evidence_.plan();
    const std::vector<ListedSense>& listed = plan.glossary().senses();
    const uint32_t term = evidence_.phrase_term(pair);
    uint32_t definitions = plan.definitions_of(term);
    if (definitions == 0) return 0;
    for (uint32_t sense = plan.glossary().first_of(pair.acronym);
         sense < listed.size() && listed[sense].acronym == pair.acronym; ++sense) {
      const Span<uint32_t> terms = plan.phrases_of_sense(sense);
      if (std::count(terms.begin(), terms.end(), term)) definitions -= listed[sense].documents;
    }
    return definitions;
  }

  // An acronym's surroundings tend to have its expansion's words, though seldom the whole phrase.
  void describe_words(uint32_t acronym_term, uint32_t phrase_term) {
    const Term& phrase = evidence_.terms()[phrase_term];
    const auto mentions = static_cast<float>(evidence_.terms()[acronym_term].sample.size());
    const size_t length = phrase.sample.empty() ? 0 : std::min<size_t>(phrase.sample[0]->length, kMostPhraseWords);
    ContextId topical[kMostPhraseWords];
    size_t count = 0;
    float sum = 0, least = 10, seen = 0, rarest = 0, commonest = 30, function_words = 0, acronym_words = 0,
          surprise = 0;
    for (size_t index = 0; index < length; ++index) {
      const Form& form = lexicon_.form(phrase.sample[0]->tokens[index].form());
      const float rarity = row_[rough::corpus_size] - log_of(lexicon_.words()[form.word].count);
      surprise += rarity;
      function_words += form.is_function_word;
      acronym_words += form.acronym != kNone && !form.is_syllabic;
      if (form.is_function_word) continue;
      rarest = std::max(rarest, rarity);
      commonest = std::min(commonest, rarity);
      if (!topics_.weights[form.context]) continue;
      topical[count++] = form.context;
      const float expected = 0.5f + 16 * mentions * std::exp(-rarity);
      const float lift = std::log((static_cast<float>(around_[form.context]) + 0.5f) / expected);
      sum += lift;
      least = std::min(least, lift);
      seen += around_[form.context] > 0;
    }
    TopicSum topics;
    sum_rows(topics_.vectors.data(), topical, count, topics);
    const auto words = static_cast<float>(std::max<size_t>(count, 1));
    row_[rough::word_topics] = cosine(profiles_[acronym_term].topics, unit(topics));
    row_[rough::words_around_mean] = sum / words;
    row_[rough::words_around_least] = count ? least : 0;
    row_[rough::words_around_share] = seen / words;
    row_[rough::rarest_word] = rarest;
    row_[rough::commonest_word] = commonest;
    row_[rough::function_words] = function_words;
    row_[rough::acronym_words] = acronym_words;
    row_[rough::mutual_information] = (surprise + log_of(phrase.count) - row_[rough::corpus_size]) /
                                      static_cast<float>(std::max<size_t>(length, 2) - 1);
  }

  const Evidence& evidence_;
  const Lexicon& lexicon_;
  TopicModel topics_;
  std::vector<Profile> profiles_;
  std::array<float, rough::kCount> row_{};
  WordBag around_;
};

}  // namespace

const std::vector<std::string>& rough_feature_names() {
  static const std::vector<std::string> names = [] {
    std::vector<std::string> all = rough::kNames;
    for (const std::string& name : cue::kNames) all.push_back("cue_" + name);
    for (const std::string& name : habit::kNames) all.push_back("phrase_" + name);
    for (const habit::Index habit : kAcronymHabits) all.push_back("acronym_" + habit::kNames[habit]);
    return all;
  }();
  return names;
}

RoughFeatures describe_roughly(const Evidence& evidence, TopicModel topics) {
  return Describer(evidence, topics).describe();
}

}  // namespace acrofast
