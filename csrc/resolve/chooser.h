// Weighs an acronym's senses against the words around its mentions.
#pragma once

#include <vector>

#include "base/hash_map.h"
#include "base/named_enum.h"
#include "rank/forest.h"
#include "resolve/document.h"

namespace acrofast {

// clang-format off
#define ACROFAST_FIT(X)                                                                                           \
  X(share) X(score) X(is_stated) X(definitions) X(occurrences) X(examples) X(focus) X(topics) X(keywords)         \
  X(window) X(coverage) X(own_words) X(spelled_out) X(guess) X(guess_lead) X(topics_lead) X(keywords_lead)        \
  X(window_lead) X(coverage_lead) X(senses) X(total_share) X(letters) X(documents) X(defining_share)              \
  X(ordinary_share) X(is_function_word) X(is_capitals) X(capitals_beside) X(ordinary_capitals_near)               \
  X(after_function_word) X(is_set_off) X(is_affixed) X(pooled) X(text_size) X(known_words)
// clang-format on
ACROFAST_NAMED_ENUM(fit, ACROFAST_FIT)

using FitRow = std::array<float, fit::kCount>;

// Holds scratch space: one for each thread.
class Chooser {
 public:
  Chooser(const Languages& languages, const Table& table, const Forest& forest, FormReader& forms);

  void start(const ReadDocument& document);
  // The probability of each of the acronym's senses in these mentions, which have one sense. They sum to 1 at most.
  const std::vector<float>& choose(uint32_t acronym, Span<TokenRange> mentions, bool is_affixed);

  // What the last call gave the trees, to train them: a row for each sense in modelled().
  const std::vector<FitRow>& rows() const { return rows_; }
  const std::vector<uint32_t>& modelled() const { return modelled_; }

 private:
  const std::vector<ContextId>& words_of(uint32_t sense);
  void describe_mentions(uint32_t acronym, Span<TokenRange> mentions, bool is_affixed);
  void describe_sense(uint32_t sense, TokenRange first_mention, FitRow& row);
  void compare_rows();
  float own_words(uint32_t sense);
  bool is_word_like() const { return common_[fit::ordinary_share] >= kWordLike; }
  float use_as_acronym() const;
  void weigh_senses(uint32_t acronym, Span<TokenRange> mentions, bool is_affixed);
  float total() const;
  void trust_gold();
  void presume_a_sense(float certainty);
  bool are_paraphrases(uint32_t one, uint32_t other);
  void pool_paraphrases();

  const Table& table_;
  const Forest& forest_;
  FormReader& forms_;
  Tokenizer tokenizer_;
  const ReadDocument* document_ = nullptr;
  Passages passages_;
  WordBag window_, keywords_;
  float window_length_ = 1, keywords_length_ = 1;
  TopicVector topics_{};
  FitRow common_{};
  bool is_shouted_ = false;
  std::vector<FitRow> rows_;
  std::vector<uint32_t> modelled_;
  uint32_t first_ = 0;  // the sense that the first of the probabilities is for
  std::vector<float> probabilities_;
  HashMap<uint32_t> words_of_;
  std::vector<std::vector<ContextId>> sense_words_;
};

}  // namespace acrofast
