#include "resolve/chooser.h"

#include <numeric>

namespace acrofast {
namespace {

constexpr size_t kMostPooled = 8, kSpellingReach = 256, kCapitalsReach = 3;
constexpr float kLeastTrustInGold = 0.85f, kLeastOfGoldShare = 0.25f;
constexpr float kLeastShare = 0.002f;
constexpr float kTokensToJudge = 36, kWordsToJudge = 1000;
// So far behind, the trees would only confirm it.
constexpr float kHopelessLead = -6;
// The topic cosine from which two senses are paraphrases, if they share most of their words and if they do not.
constexpr float kParaphraseTopics = 0.7f, kSameTopics = 0.93f;
constexpr float kLeastRival = 0.03f, kPooledShare = 0.7f;

}  // namespace

Chooser::Chooser(const Languages& languages, const Table& table, const Forest& forest, FormReader& forms)
    : table_(table), forest_(forest), forms_(forms), tokenizer_(languages), passages_(table.topics()) {
  if (forest.width() != fit::kCount)
    throw std::invalid_argument("the context weights do not fit the engine: train them again");
}

void Chooser::start(const ReadDocument& document) {
  document_ = &document;
  passages_.read(document.contexts);
}

const std::vector<ContextId>& Chooser::words_of(uint32_t sense) {
  const uint32_t index = words_of_.at(uint64_t{sense} << 32 | 1, static_cast<uint32_t>(sense_words_.size()));
  if (index == sense_words_.size()) {
    std::vector<uint32_t> ids;
    forms_.read(table_.expansion(sense), tokenizer_.split(table_.expansion(sense)), ids);
    std::vector<ContextId>& words = sense_words_.emplace_back();
    for (const uint32_t id : ids) words.push_back(forms_.form(id).context);
  }
  return sense_words_[index];
}

// The share of the expansion's words, by rarity, that the document has.
float Chooser::own_words(uint32_t sense) {
  float present = 0, all = 1;
  for (const ContextId word : words_of(sense)) {
    all += table_.topics().weights[word];
    if (passages_.uses(word)) present += table_.topics().weights[word];
  }
  return present / all;
}

void Chooser::describe_mentions(uint32_t acronym, Span<TokenRange> mentions, bool is_affixed) {
  const ReadDocument& document = *document_;
  const size_t size = document.tokens.size(), pooled = std::min(mentions.size(), kMostPooled);
  const auto form_at = [&](size_t at) -> const ReadForm& { return forms_.form(at < size ? document.forms[at] : 0); };
  const auto gap_at = [&](size_t at) { return at < size ? document.tokens[at].gap : Gap::kParagraph; };
  window_.clear();
  keywords_.clear();
  common_.fill(0);
  TopicSum sum{};
  for (size_t index = 0; index < pooled; ++index) {
    const auto [first, last] = mentions[index * mentions.size() / pooled];
    add_scaled(sum, passages_.topics(first), 1);
    keywords_.add_all(passages_.keywords(first));
    for (size_t offset = 0; offset < kWindow; ++offset) {
      if (first > offset) window_.add(document.contexts[first - offset - 1]);
      if (last + offset < size) window_.add(document.contexts[last + offset]);
    }
    const ReadForm &before = form_at(size_t{first} - 1), &after = form_at(last);
    common_[fit::capitals_beside] += (before.shape == Shape::kCapitals && gap_at(first) < Gap::kSentence) +
                                     (after.shape == Shape::kCapitals && gap_at(last) < Gap::kSentence);
    for (size_t offset = 0; offset < kCapitalsReach; ++offset) {
      common_[fit::ordinary_capitals_near] +=
          form_at(first - offset - 1).is_ordinary_capitals + form_at(last + offset).is_ordinary_capitals;
    }
    common_[fit::after_function_word] +=
        before.is_function_word && before.shape != Shape::kCapitals && gap_at(first) <= Gap::kLine;
    common_[fit::is_set_off] += (gap_at(first) > Gap::kLine) + (gap_at(last) > Gap::kLine);
  }
  for (float& value : common_) value /= static_cast<float>(pooled);
  is_shouted_ = is_shouted(document, forms_, mentions[0]);
  topics_ = unit(sum);
  window_length_ = weighted_length(window_, table_.topics().weights);
  keywords_length_ = weighted_length(keywords_, table_.topics().weights);

  const AcronymRow& row = table_.acronym(acronym);
  common_[fit::senses] = static_cast<float>(row.senses);
  common_[fit::letters] = static_cast<float>(count_alphanumerics(table_.key(acronym)));
  common_[fit::documents] = std::log1p(row.documents);
  common_[fit::defining_share] = row.defining_documents / (row.documents + 1);
  common_[fit::ordinary_share] = row.ordinary_share;
  common_[fit::is_function_word] = form_at(mentions[0].first).is_function_word;
  common_[fit::is_capitals] = form_at(mentions[0].first).shape == Shape::kCapitals;
  common_[fit::is_affixed] = is_affixed;
  common_[fit::pooled] = static_cast<float>(pooled);
  common_[fit::text_size] = std::log(static_cast<float>(size));
  common_[fit::known_words] = static_cast<float>(keywords_.size());
}

void Chooser::describe_sense(uint32_t id, TokenRange first_mention, FitRow& row) {
  const SenseRow& sense = table_.sense(id);
  const ContextModel& model = *table_.model(id);
  const Span<uint8_t> rarities = table_.topics().weights;
  row[fit::share] = std::log(sense.share + kLeastShare);
  row[fit::score] = sense.score;
  row[fit::is_stated] = sense.source != Source::kCorpus;
  row[fit::definitions] = std::log1p(sense.definitions);
  row[fit::occurrences] = std::log1p(sense.occurrences);
  row[fit::examples] = model.examples;
  row[fit::focus] = model.focus;
  row[fit::topics] = cosine(model.topics, topics_);
  row[fit::keywords] = model.keywords.cosine(keywords_, keywords_length_, rarities);
  row[fit::window] = model.window.cosine(window_, window_length_, rarities);
  uint32_t covered = 0;
  for (size_t index = 0; index < model.keywords.words.size(); ++index) {
    const uint32_t weight = model.keywords.weights[index];
    covered += (passages_.uses(model.keywords.words[index]) != 0) * weight * weight;
  }
  row[fit::coverage] = static_cast<float>(covered) / (model.keywords.kLength * model.keywords.kLength);
  row[fit::own_words] = own_words(id);

  const std::vector<ContextId>&words = words_of(id), &text = document_->contexts;
  const auto from = text.begin() +
                    static_cast<ptrdiff_t>(first_mention.first - std::min<size_t>(first_mention.first, kSpellingReach));
  const auto to = text.begin() + static_cast<ptrdiff_t>(std::min(text.size(), first_mention.last + kSpellingReach));
  row[fit::spelled_out] = row[fit::own_words] > 0.9f && std::search(from, to, words.begin(), words.end()) != to;
  // Trees cannot add, so they get the sum that would be a fair answer by itself.
  row[fit::guess] = 0.6f * row[fit::share] + 6 * row[fit::topics] + 7 * row[fit::keywords] + 4 * row[fit::window] +
                    4 * row[fit::coverage] + row[fit::own_words] + row[fit::spelled_out];
}

// How far each sense is ahead of the best of the others.
void Chooser::compare_rows() {
  constexpr std::pair<fit::Index, fit::Index> kLeads[] = {{fit::guess, fit::guess_lead},
                                                          {fit::topics, fit::topics_lead},
                                                          {fit::keywords, fit::keywords_lead},
                                                          {fit::window, fit::window_lead},
                                                          {fit::coverage, fit::coverage_lead}};
  // A doubtful sense is no rival to a likely one.
  const bool has_likely =
      std::any_of(rows_.begin(), rows_.end(), [](const FitRow& row) { return row[fit::score] >= kLikely; });
  for (const auto& [feature, lead] : kLeads) {
    float best = feature == fit::guess ? -4 : 0, second = best;
    for (const FitRow& row : rows_) {
      if (has_likely && row[fit::score] < kLikely) continue;
      second = std::max(second, std::min(best, row[feature]));
      best = std::max(best, row[feature]);
    }
    for (FitRow& row : rows_) row[lead] = row[feature] - (row[feature] == best ? second : best);
  }
}

// Whether the word is an acronym here at all, for senses that come with no context to compare.
float Chooser::use_as_acronym() const {
  if (!is_word_like()) return 1;
  if (!common_[fit::is_capitals]) return common_[fit::is_function_word] ? 0.05f : 0.4f;
  return is_shouted_ || common_[fit::ordinary_capitals_near] > 0 || common_[fit::capitals_beside] > 1 ? 0.1f : 0.8f;
}

// The trees' verdict on each sense that has a context model, and its share for one that has none.
void Chooser::weigh_senses(uint32_t acronym, Span<TokenRange> mentions, bool is_affixed) {
  const uint32_t last = first_ + static_cast<uint32_t>(probabilities_.size());
  for (uint32_t sense = first_; sense < last; ++sense) {
    const auto* model = reinterpret_cast<const char*>(table_.model(sense));
    for (size_t line = 0; model && line < sizeof(ContextModel); line += 64) prefetch(model + line);
  }
  describe_mentions(acronym, mentions, is_affixed);
  for (uint32_t sense = first_; sense < last; ++sense) common_[fit::total_share] += table_.sense(sense).share;
  for (uint32_t sense = first_; sense < last; ++sense) {
    const SenseRow& row = table_.sense(sense);
    if (table_.model(sense)) {
      describe_sense(sense, mentions[0], rows_.emplace_back(common_));
      modelled_.push_back(sense);
    } else {
      const float share = row.source == Source::kCorpus ? 0.5f : (row.share + 0.02f) * (1 + own_words(sense));
      probabilities_[sense - first_] = row.score * share * use_as_acronym();
    }
  }
  compare_rows();
  for (size_t index = 0; index < rows_.size(); ++index) {
    const float lead = rows_[index][fit::guess_lead];
    probabilities_[modelled_[index] - first_] =
        sigmoid(lead < kHopelessLead ? lead : forest_.predict(rows_[index].data()));
  }
}

float Chooser::total() const { return std::accumulate(probabilities_.begin(), probabilities_.end(), 0.0f); }

// The user vouches for a gold sense, so only another sense's context can take a mention from it.
void Chooser::trust_gold() {
  const auto is_gold = [&](uint32_t index) { return table_.sense(first_ + index).source == Source::kGold; };
  if (is_word_like() && !rows_.empty()) return;
  float gold = 0;
  for (uint32_t index = 0; index < probabilities_.size(); ++index) {
    if (!is_gold(index)) continue;
    const float least = is_word_like() ? 0 : kLeastOfGoldShare * table_.sense(first_ + index).share;
    gold += probabilities_[index] = std::max(probabilities_[index], least);
  }
  const float missing = (rows_.empty() ? 1 : kLeastTrustInGold) * use_as_acronym() - total();
  for (uint32_t index = 0; gold > 0 && missing > 0 && index < probabilities_.size(); ++index) {
    if (is_gold(index)) probabilities_[index] *= 1 + missing / gold;
  }
}

// A few words, or a dictionary of a few hundred, cannot show that no sense fits; they can only choose among them.
void Chooser::presume_a_sense(float certainty) {
  const float insight = std::min(1.0f, static_cast<float>(document_->tokens.size()) / kTokensToJudge) *
                        std::min(1.0f, static_cast<float>(table_.words().keys().size()) / kWordsToJudge);
  const float presumed = certainty * (1 - insight), found = total();
  if (is_word_like() || found <= 0 || found >= presumed) return;
  for (float& probability : probabilities_) probability *= presumed / found;
}

bool Chooser::are_paraphrases(uint32_t one, uint32_t other) {
  if (!table_.model(one) || !table_.model(other)) return false;
  const std::vector<ContextId> words = words_of(one), &others = words_of(other);
  const auto common = std::count_if(words.begin(), words.end(), [&](ContextId word) {
    return table_.topics().weights[word] && std::count(others.begin(), others.end(), word);
  });
  const bool share_words = 2 * static_cast<size_t>(common) > std::min(words.size(), others.size());
  return cosine(table_.model(one)->topics, table_.model(other)->topics) >=
         (share_words ? kParaphraseTopics : kSameTopics);
}

// Mail and Message Transfer Agent split what is one meaning's probability, and then neither would be given.
void Chooser::pool_paraphrases() {
  const auto best =
      static_cast<uint32_t>(std::max_element(probabilities_.begin(), probabilities_.end()) - probabilities_.begin());
  for (uint32_t index = 0; index < probabilities_.size(); ++index) {
    if (index == best || probabilities_[index] < kLeastRival || !are_paraphrases(first_ + best, first_ + index))
      continue;
    probabilities_[best] += kPooledShare * probabilities_[index];
    probabilities_[index] *= 1 - kPooledShare;
  }
}

const std::vector<float>& Chooser::choose(uint32_t acronym, Span<TokenRange> mentions, bool is_affixed) {
  first_ = table_.first_sense(acronym);
  probabilities_.assign(table_.acronym(acronym).senses, 0);
  rows_.clear();
  modelled_.clear();
  for (uint32_t index = 0; index < probabilities_.size(); ++index) {
    if (!table_.sense(first_ + index).is_preferred) continue;
    probabilities_[index] = 1;
    return probabilities_;
  }
  weigh_senses(acronym, mentions, is_affixed);
  trust_gold();
  presume_a_sense(table_.certainty(acronym));
  pool_paraphrases();
  // No mention is surer than its sense.
  const float scale = 1 / std::max(total(), 1.0f);
  for (uint32_t index = 0; index < probabilities_.size(); ++index) {
    probabilities_[index] = std::min(probabilities_[index] * scale, table_.sense(first_ + index).score);
  }
  return probabilities_;
}

}  // namespace acrofast
