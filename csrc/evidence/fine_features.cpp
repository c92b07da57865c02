#include "evidence/features.h"
#include "text/spelling.h"

namespace acrofast {
namespace {

// clang-format off
#define ACROFAST_FINE(X)                                                                                 \
  X(written_cost) X(taken_share) X(initials_share) X(words_skipped) X(first_skipped) X(last_skipped)     \
  X(capitals_missed) X(nearest_mean) X(nearest_top) X(nearest_back) X(same_place) X(longer_share)        \
  X(shorter_share) X(spellings)
// clang-format on
ACROFAST_NAMED_ENUM(fine, ACROFAST_FINE)

using Row = std::array<float, fine::kCount>;

constexpr size_t kMentionsCompared = 24, kOccurrencesCompared = 12;
constexpr float kUnalignedCost = 40;

void describe_letters(const Lexicon& lexicon, Aligner& aligner, Tokenizer& tokenizer, std::string_view phrase,
                      std::string_view acronym, Row& row) {
  const auto alignment = aligner.align(phrase, acronym);
  row[fine::written_cost] = alignment ? alignment->cost : kUnalignedCost;
  if (!alignment || alignment->letters.empty()) return;
  const std::vector<uint32_t>& letters = alignment->letters;
  const std::vector<Token>& tokens = tokenizer.split(phrase);
  float initials = 0;
  for (const Token& token : tokens) {
    const auto first = std::lower_bound(letters.begin(), letters.end(), token.begin);
    const bool is_used = first != letters.end() && *first < token.end;
    initials += is_used && *first == token.begin;
    if (is_used || lexicon.form(lexicon.find_form(token.in(phrase))).is_function_word) continue;
    ++row[fine::words_skipped];
    row[fine::first_skipped] += &token == &tokens.front();
    row[fine::last_skipped] += &token == &tokens.back();
  }
  for (size_t at = 0; at < phrase.size();) {
    const size_t letter = at;
    if (is_upper(next_char(phrase, at)))
      row[fine::capitals_missed] += !std::binary_search(letters.begin(), letters.end(), letter);
  }
  row[fine::initials_share] = initials / static_cast<float>(letters.size());
  row[fine::taken_share] =
      static_cast<float>(letters.size()) / static_cast<float>(std::max<size_t>(1, count_alphanumerics(phrase)));
}

// Means blur an acronym with several senses, so each mention is also compared with its nearest occurrence.
void describe_nearest(Sample mentions, Sample occurrences, Row& row) {
  mentions = mentions.slice(0, std::min(mentions.size(), kMentionsCompared));
  occurrences = occurrences.slice(0, std::min(occurrences.size(), kOccurrencesCompared));
  if (occurrences.empty()) return;
  std::array<float, kMentionsCompared> nearest{};
  std::array<float, kOccurrencesCompared> nearest_back{};
  for (size_t mention = 0; mention < mentions.size(); ++mention) {
    bool same_place = false;
    for (size_t occurrence = 0; occurrence < occurrences.size(); ++occurrence) {
      const Occurrence &a = *mentions[mention], &b = *occurrences[occurrence];
      const float similarity = cosine(a.topics, b.topics);
      nearest[mention] = std::max(nearest[mention], similarity);
      nearest_back[occurrence] = std::max(nearest_back[occurrence], similarity);
      same_place |= (a.left[0] == b.left[0]) & (a.right[0] == b.right[0]) &
                    ((a.left[1] == b.left[1]) | (a.right[1] == b.right[1]));
    }
    row[fine::same_place] += same_place / static_cast<float>(mentions.size());
    row[fine::nearest_mean] += nearest[mention] / static_cast<float>(mentions.size());
  }
  const size_t top = (mentions.size() + 3) / 4;
  std::partial_sort(nearest.begin(), nearest.begin() + static_cast<ptrdiff_t>(top), nearest.end(), std::greater<>());
  for (size_t rank = 0; rank < top; ++rank) row[fine::nearest_top] += nearest[rank] / static_cast<float>(top);
  for (const float similarity : nearest_back)
    row[fine::nearest_back] += similarity / static_cast<float>(occurrences.size());
}

// How much of a phrase's use is inside a longer finalist, and how much commoner a shorter one inside it is.
void describe_nesting(const Evidence& evidence, Span<Finalist> rivals, const Finalist& finalist, Row& row) {
  const auto count_of = [&](const Finalist& of) {
    return static_cast<float>(evidence.term(evidence.phrase_term(*of.pair)).count) + 0.5f;
  };
  for (const Finalist& rival : rivals) {
    if (rival.key == finalist.key) continue;
    if (rival.key.find(finalist.key) != std::string::npos) {
      row[fine::longer_share] = std::max(row[fine::longer_share], count_of(rival) / count_of(finalist));
    } else if (finalist.key.find(rival.key) != std::string::npos) {
      row[fine::shorter_share] = std::max(row[fine::shorter_share], count_of(rival) / count_of(finalist));
    }
  }
}

}  // namespace

const std::vector<std::string>& fine_feature_names() { return fine::kNames; }

FineFeatures describe_finely(const Evidence& evidence, Span<int64_t> chosen) {
  const Lexicon& lexicon = evidence.lexicon();
  Aligner aligner(evidence.plan().proposer().formation());
  Tokenizer tokenizer(lexicon.languages());
  FineFeatures features;
  std::vector<Finalist>& finalists = features.finalists;
  for (const int64_t index : chosen) {
    finalists.push_back(evidence.write_out(*evidence.pairs().at(static_cast<size_t>(index)), tokenizer));
  }
  for (size_t first = 0, last = 0; first < finalists.size(); first = last) {
    const uint32_t acronym = finalists[first].pair->acronym;
    while (last < finalists.size() && finalists[last].pair->acronym == acronym) ++last;
    const Span<Finalist> rivals = Span<Finalist>(finalists).slice(first, last);
    for (const Finalist& finalist : rivals) {
      Row row{};
      describe_letters(lexicon, aligner, tokenizer, finalist.spellings[0].first, lexicon.acronyms()[acronym].key, row);
      describe_nearest(evidence.term(acronym).sample, evidence.term(evidence.phrase_term(*finalist.pair)).sample, row);
      describe_nesting(evidence, rivals, finalist, row);
      row[fine::spellings] = static_cast<float>(finalist.spellings.size());
      features.rows.insert(features.rows.end(), row.begin(), row.end());
      const Finalist* same =
          std::find_if(rivals.begin(), rivals.end(), [&](const Finalist& rival) { return rival.key == finalist.key; });
      features.senses.push_back(static_cast<int32_t>(same - finalists.data()));
    }
  }
  return features;
}

}  // namespace acrofast
