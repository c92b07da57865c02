#include "papers/jacobs_topics.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "definitions/markers.h"
#include "papers/jacobs_terms.h"

namespace acrofast::jacobs {
namespace {

constexpr int kInferenceRounds = 30;

}  // namespace

TopicDocuments::TopicDocuments(const Languages& languages, const Shard& shard) {
  for (size_t form = 0; form < shard.forms.size(); ++form) terms.push_back(topic_term(languages, shard.forms[form]));
  for (const Document& document : shard.documents) {
    for (uint32_t at = document.begin; at < document.end; ++at) {
      if (const uint32_t form = shard.tokens[at].form(); !terms[form].empty()) tokens.push_back(form);
    }
    ends.push_back(static_cast<uint32_t>(tokens.size()));
  }
}

TopicModel::TopicModel(const Languages& languages, const std::vector<std::string>& terms, Span<uint32_t> starts,
                       Span<uint16_t> topics, Span<uint32_t> counts, Span<float> prior)
    : languages_(languages), starts_(starts.begin(), starts.end()), prior_(prior.begin(), prior.end()) {
  for (const std::string& term : terms) terms_.add(term);
  const bool fits =
      starts.size() == size_t{terms_.size()} + 1 && starts[0] == 0 && starts.back() == topics.size() &&
      counts.size() == topics.size() && std::is_sorted(starts.begin(), starts.end()) &&
      std::all_of(topics.begin(), topics.end(), [&](uint16_t topic) { return topic < size(); }) &&
      !std::count(counts.begin(), counts.end(), 0u) && !prior.empty() &&
      std::all_of(prior.begin(), prior.end(), [](float alpha) { return alpha > 0 && std::isfinite(alpha); });
  if (!fits) throw std::invalid_argument("the arrays of its topic model do not fit each other");

  std::vector<double> topic_sizes(size());
  for (size_t at = 0; at < topics.size(); ++at) topic_sizes[topics[at]] += counts[at];
  scores_.reserve(topics.size());
  for (uint32_t term = 0; term < terms_.size(); ++term) {
    const double uses = std::accumulate(counts.begin() + starts[term], counts.begin() + starts[term + 1], 0.0);
    for (uint32_t at = starts[term]; at < starts[term + 1]; ++at) {
      scores_.push_back({topics[at], static_cast<float>(counts[at] / uses),
                         static_cast<float>(counts[at] / topic_sizes[topics[at]])});
    }
  }
}

Span<TopicModel::Score> TopicModel::scores(uint32_t term) const {
  return term == kNone ? Span<Score>() : Span<Score>(scores_).slice(starts_[term], starts_[term + 1]);
}

void TopicModel::compose(Tokenizer& tokenizer, std::string_view phrase, std::vector<double>& vectors) const {
  vectors.assign(kCompositions * size(), 0);
  double *product = &vectors[kProduct * size()], *sum = &vectors[kSum * size()];
  double* agreed = &vectors[kSumWhereAllAgree * size()];
  std::vector<size_t> givers(size());
  size_t words = 0;
  for (const Token& token : tokenizer.split(phrase)) {
    const Span<Score> word = scores(terms_.find(topic_term(languages_, token.in(phrase))));
    words += !word.empty();
    for (const Score& score : word) {
      product[score.topic] = score.of_term * (givers[score.topic]++ ? product[score.topic] : 1);
      sum[score.topic] += score.of_term;
    }
  }
  for (size_t topic = 0; topic < size(); ++topic) {
    if (givers[topic] == words) {
      agreed[topic] = sum[topic];
    } else {
      product[topic] = 0;
    }
  }
  for (double* vector : {product, sum, agreed}) {
    const double length = std::sqrt(std::inner_product(vector, vector + size(), vector, 0.0));
    for (size_t topic = 0; length > 0 && topic < size(); ++topic) vector[topic] /= length;
  }
}

std::vector<float> TopicModel::similarities(const std::vector<std::string>& acronyms,
                                            const std::vector<std::string>& ngrams, Span<uint32_t> pairs) const {
  Tokenizer tokenizer(languages_);
  std::vector<double> vectors;
  std::vector<float> cosines;
  for (size_t at = 0; at + 2 < pairs.size(); at += 3) {
    if (at == 0 || pairs[at + 1] != pairs[at - 2]) compose(tokenizer, ngrams.at(pairs[at + 1]), vectors);
    double dots[kCompositions] = {}, squares = 0;
    for (const Score& score : scores(terms_.find(acronyms.at(pairs[at])))) {
      squares += score.of_term * score.of_term;
      for (size_t way = 0; way < kCompositions; ++way) dots[way] += score.of_term * vectors[way * size() + score.topic];
    }
    for (const double dot : dots) cosines.push_back(squares > 0 ? static_cast<float>(dot / std::sqrt(squares)) : 0);
  }
  return cosines;
}

std::vector<float> TopicModel::directions(const std::vector<std::string>& phrases) const {
  Tokenizer tokenizer(languages_);
  std::vector<double> vectors;
  std::vector<float> rows;
  for (const std::string& phrase : phrases) {
    compose(tokenizer, phrase, vectors);
    for (size_t topic = 0; topic < size(); ++topic) rows.push_back(static_cast<float>(vectors[kSum * size() + topic]));
  }
  return rows;
}

std::vector<float> TopicModel::infer(std::string_view marked) const {
  std::string unmarked;
  const std::string_view text = definitions::blank_markers(marked, unmarked);
  StringTable forms;
  std::vector<std::pair<Span<Score>, double>> bag;
  Tokenizer tokenizer(languages_);
  tokenizer.start(text);
  for (Span<Token> some = tokenizer.more(); !some.empty(); some = tokenizer.more()) {
    for (const Token& token : some) {
      const uint32_t form = forms.add(token.in(text));
      if (form == bag.size()) bag.emplace_back(scores(terms_.find(topic_term(languages_, token.in(text)))), 0);
      ++bag[form].second;
    }
  }

  std::vector<double> weights(size(), 1), next;
  for (int round = 0; round < kInferenceRounds; ++round) {
    next.assign(prior_.begin(), prior_.end());
    for (const auto& [term, count] : bag) {
      double total = 0;
      for (const Score& score : term) total += weights[score.topic] * score.in_topic;
      const double scale = count / total;
      for (const Score& score : term) next[score.topic] += scale * weights[score.topic] * score.in_topic;
    }
    weights.swap(next);
  }
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  std::vector<float> shares;
  for (const double weight : weights) shares.push_back(static_cast<float>(weight / total));
  return shares;
}

}  // namespace acrofast::jacobs
