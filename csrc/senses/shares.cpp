#include "senses/shares.h"

#include <numeric>

namespace acrofast {
namespace {

constexpr int kRounds = 8;
// A mention's log likelihood under a sense is a weighted sum of three cosines; kNoFit is that of no known sense.
constexpr float kTopicWeight = 7, kKeywordWeight = 12, kWindowWeight = 8, kNoFit = 3;
// Of a listed sense that the corpus never writes out: it must not soak up every mention that the others fit loosely.
constexpr float kUnseenFit = 0.5f;
// The prior counts as this many mentions. Most mentions are made in passing, and fit no sense's own topics; so only
// where an acronym may be an ordinary word does a poor fit say that it has none of its senses.
constexpr float kPriorStrength = 64, kPriorAgainstWord = 4;
// A model has about this many examples, so more documents make it no broader.
constexpr float kBroadDocuments = 40;
constexpr float kDocumentsPerWitness = 30;
// A sure example weighs this much in a context model, and a mention that EM assigns at most half of it.
constexpr uint32_t kSureExample = 8;

float prior_weight(const SenseExamples& sense, uint64_t acronym_documents) {
  const float met = static_cast<float>(sense.shared_documents) / static_cast<float>(acronym_documents + 1);
  const float inferred = sense.inferred_score * sense.inferred_score;
  if (!sense.is_listed) return inferred;
  const auto defined = static_cast<float>(sense.definitions), written = static_cast<float>(sense.documents);
  // What one document says is weak evidence for an acronym that hundreds use, unless others write the expansion too.
  const float reach = std::min(1.0f, 0.1f + 10 * (defined + written) / static_cast<float>(acronym_documents + 10));
  return sense.score * reach * (0.02f + 0.25f * std::sqrt(defined) + 0.02f * std::log1p(written)) + inferred + met / 4;
}

// An acronym that hundreds of documents use, and one or two spell out, most likely has a sense that goes without
// saying.
float witnessed(const SenseExamples& sense, uint64_t acronym_documents) {
  if (sense.is_gold) return 1;
  const auto witnesses = static_cast<float>(sense.definitions + sense.documents);
  return std::min(1.0f, kDocumentsPerWitness * witnesses / static_cast<float>(acronym_documents + 1));
}

// A model of a few documents fits their neighbours far better than a model of many fits anything, though it knows less.
void discount_narrow(const std::vector<SenseExamples>& senses, std::vector<float>& rows) {
  const auto breadth = [](const SenseExamples& sense) {
    return std::clamp(static_cast<float>(sense.definitions + sense.documents), 1.0f, kBroadDocuments);
  };
  float broadest = 1;
  for (const SenseExamples& sense : senses) {
    if (sense.score >= kLikely) broadest = std::max(broadest, breadth(sense));
  }
  for (size_t index = 0; index < senses.size(); ++index) {
    const float narrowness = std::min(1.0f, breadth(senses[index]) / broadest);
    for (size_t at = index; at < rows.size(); at += senses.size() + 1) rows[at] *= narrowness * narrowness;
  }
}

// Any phrase from the acronym's own documents fits its mentions well, and the ranker has weighed that already. So a
// doubtful sense may not outbid a likely one.
void restrain_doubtful(const std::vector<SenseExamples>& senses, std::vector<float>& rows) {
  const size_t width = senses.size() + 1;
  for (size_t first = 0; first < rows.size(); first += width) {
    float best_likely = 0;
    for (size_t index = 0; index < senses.size(); ++index) {
      if (senses[index].score >= kLikely) best_likely = std::max(best_likely, rows[first + index]);
    }
    const float bid = std::max(best_likely, rows[first + senses.size()]);
    for (size_t index = 0; best_likely > 0 && index < senses.size(); ++index) {
      if (senses[index].score < kLikely)
        rows[first + index] = std::min(rows[first + index], 4 * senses[index].score * bid);
    }
  }
}

}  // namespace

template <size_t size>
void ShareEstimator::keep_heaviest(const WordBag& bag, WeightedWords<size>& kept) {
  // Each entry is a squared weight above a word.
  heaviest_.clear();
  for (const ContextId word : bag) {
    // A word that was seen once is half luck.
    const uint64_t evidence = 2 * bag[word] - std::min(kSureExample, bag[word]), rarity = topics_.weights[word];
    if (rarity) heaviest_.push_back(evidence * rarity * rarity << 16 | word);
  }
  const auto end = heaviest_.begin() + static_cast<ptrdiff_t>(std::min(size, heaviest_.size()));
  std::nth_element(heaviest_.begin(), end, heaviest_.end(), std::greater<>());
  heaviest_.erase(end, heaviest_.end());
  uint64_t squares = 1;
  for (const uint64_t entry : heaviest_) squares += entry >> 16;
  for (size_t index = 0; index < heaviest_.size(); ++index) {
    const float weight =
        kept.kLength * std::sqrt(static_cast<float>(heaviest_[index] >> 16) / static_cast<float>(squares));
    kept.words[index] = static_cast<ContextId>(heaviest_[index]);
    kept.weights[index] = static_cast<uint8_t>(std::clamp(weight + 0.5f, 1.0f, 255.0f));
  }
}

std::optional<ContextModel> ShareEstimator::learn(const Weighted& examples) {
  if (examples.empty()) return std::nullopt;
  window_.clear();
  keywords_.clear();
  TopicSum sum{};
  uint32_t total = 0;
  for (const auto& [example, weight] : examples) {
    add_scaled(sum, example->topics, static_cast<int32_t>(weight));
    window_.add_all(example->left, weight);
    window_.add_all(example->right, weight);
    keywords_.add_all(example->keywords, weight);
    total += weight;
  }
  ContextModel model{};
  model.topics = unit(sum);
  keep_heaviest(window_, model.window);
  keep_heaviest(keywords_, model.keywords);
  model.examples = static_cast<uint16_t>(std::min<uint32_t>((total + kSureExample - 1) / kSureExample, UINT16_MAX));
  model.focus = static_cast<uint8_t>(std::min(255.0f, 255 * length(sum) / (kUnitLength * static_cast<float>(total))));
  return model;
}

// A row for each mention: every sense, then none.
std::vector<float> ShareEstimator::likelihoods(Sample mentions, const std::vector<SenseShare>& senses) {
  std::vector<float> rows;
  for (const Occurrence* mention : mentions) {
    window_.clear();
    keywords_.clear();
    window_.add_all(mention->left);
    window_.add_all(mention->right);
    keywords_.add_all(mention->keywords);
    const float window_length = weighted_length(window_, topics_.weights),
                keywords_length = weighted_length(keywords_, topics_.weights);
    for (const SenseShare& sense : senses) {
      const auto& model = sense.model;
      rows.push_back(
          std::exp(!model ? kUnseenFit
                          : kTopicWeight * cosine(model->topics, mention->topics) +
                                kKeywordWeight * model->keywords.cosine(keywords_, keywords_length, topics_.weights) +
                                kWindowWeight * model->window.cosine(window_, window_length, topics_.weights)));
    }
    rows.push_back(std::exp(kNoFit));
  }
  return rows;
}

std::vector<SenseShare> ShareEstimator::divide(const Term& undefined, const std::vector<SenseExamples>& senses,
                                               float ordinary_share, bool may_be_word) {
  const size_t count = senses.size(), width = count + 1;
  std::vector<SenseShare> shares(count);
  if (count == 0) return shares;
  std::vector<Weighted> examples(count);
  std::vector<float> prior(width);
  float none = 1;
  for (size_t index = 0; index < count; ++index) {
    for (const Sample& sample : senses[index].samples) {
      for (const Occurrence* example : sample) examples[index].emplace_back(example, kSureExample);
    }
    shares[index].model = learn(examples[index]);
    prior[index] = prior_weight(senses[index], undefined.documents);
    none *= 1 - senses[index].score * witnessed(senses[index], undefined.documents);
  }
  none = std::min(0.98f, std::max(none, ordinary_share * ordinary_share));
  const float total = std::accumulate(prior.begin(), prior.end(), 1e-9f);
  for (float& weight : prior) weight *= (1 - none) / total;
  prior[count] = none;

  const Sample mentions = undefined.sample;
  std::vector<float> rows = likelihoods(mentions, shares);
  discount_narrow(senses, rows);
  restrain_doubtful(senses, rows);
  std::vector<float> weights = prior, beliefs(rows.size()), next(width);
  // The mentions of one document are hardly independent.
  const float worth =
      std::min(1.0f, 2 * static_cast<float>(undefined.documents) / static_cast<float>(mentions.size() + 1));
  const float strength_of_none = may_be_word ? kPriorAgainstWord : kPriorStrength;
  for (int round = 0; round < kRounds; ++round) {
    std::fill(next.begin(), next.end(), 0.0f);
    for (size_t first = 0; first < rows.size(); first += width) {
      float sum = 1e-20f;
      for (size_t index = 0; index < width; ++index)
        sum += beliefs[first + index] = weights[index] * rows[first + index];
      for (size_t index = 0; index < width; ++index) next[index] += beliefs[first + index] /= sum;
    }
    const float seen = worth * static_cast<float>(mentions.size()), unexplained = worth * next[count];
    weights[count] = (unexplained + strength_of_none * none) / (seen + strength_of_none);
    for (size_t index = 0; index < count; ++index) {
      const float votes = worth * next[index] + kPriorStrength * prior[index];
      weights[index] = (1 - weights[count]) * votes / (seen - unexplained + kPriorStrength * (1 - none));
    }
  }
  for (size_t index = 0; index < count; ++index) {
    shares[index].share = weights[index];
    const size_t sure = examples[index].size();
    for (size_t mention = 0; mention < mentions.size(); ++mention) {
      const float belief = beliefs[mention * width + index];
      if (!(belief >= 0.5f)) continue;
      shares[index].mentions.push_back(mentions[mention]);
      examples[index].emplace_back(mentions[mention], static_cast<uint32_t>(belief * kSureExample / 2));
    }
    if (examples[index].size() > sure) shares[index].model = learn(examples[index]);
  }
  return shares;
}

}  // namespace acrofast
