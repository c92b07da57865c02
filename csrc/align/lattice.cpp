#include "align/lattice.h"

#include <algorithm>
#include <cmath>

#include "align/formation.h"

namespace acrofast {
namespace {

constexpr size_t kCachedUnits = size_t{1} << 19, kCacheSlots = size_t{1} << 17;
// A lattice that reads only a few phrases should not pay for a cache.
constexpr size_t kPhrasesBeforeCaching = 64;
// No character of a real phrase takes more, even with its points and accents.
constexpr size_t kMaxPhraseBytes = 16 * kMaxUnits;
constexpr size_t kLongestNestedAcronym = 5;

// -log sigmoid(-log_odds), from a table so that it is quick.
class Softplus {
 public:
  Softplus() {
    for (size_t at = 0; at < excess_.size(); ++at) {
      excess_[at] = static_cast<uint8_t>(std::lround(kNat * std::log1p(std::exp(-static_cast<double>(at) / kNat))));
    }
  }
  Cost operator()(Cost log_odds) const {
    return std::max(log_odds, 0) + excess_[std::min(static_cast<size_t>(std::abs(log_odds)), excess_.size() - 1)];
  }

 private:
  std::array<uint8_t, 6 * kNat> excess_;
};
const Softplus softplus;

uint16_t narrow(Cost cost) { return static_cast<uint16_t>(std::min<Cost>(cost, UINT16_MAX)); }

bool is_shouted(Span<PhraseWord> words) {
  size_t longest = 0;
  for (const PhraseWord& word : words) {
    for (size_t at = 0; at < word.text.size();) {
      const char32_t c = next_char(word.text, at);
      if (is_letter(c) && !is_upper(c)) return false;
    }
    longest = std::max(longest, word.text.size());
  }
  return words.size() == 1 || words.size() > 2 || longest >= kLongestNestedAcronym;
}

}  // namespace

bool Lattice::choose_language(Span<PhraseWord> words) {
  const Languages& languages = formation_.languages();
  // Names in other scripts borrow Latin words, and seldom the reverse: the highest initial decides.
  char32_t highest = 0;
  for (const PhraseWord& word : words) {
    for (size_t at = 0; at < word.text.size();) {
      const char32_t c = next_char(word.text, at);
      if (languages.index_of(c) == Languages::kNoLanguage) continue;
      highest = std::max(highest, c);
      break;
    }
  }
  language_index_ = highest ? languages.index_of(highest) : 0;
  model_ = formation_.model(language_index_);
  if (model_) language_ = &languages[language_index_];
  return model_ != nullptr;
}

bool Lattice::read(Span<PhraseWord> words) {
  segments_.clear();
  size_ = 0;
  if (words.empty() || !choose_language(words)) return false;
  // Units past the cached ones served only the previous phrase.
  units_.resize(cached_units_);
  if (cached_units_ > kCachedUnits) units_.clear(), cache_.clear(), cached_units_ = 0;
  if (cache_.empty() && !language_->syllabic && ++phrases_read_ > kPhrasesBeforeCaching) {
    cache_.assign(kCacheSlots, Cached{});
    units_.reserve(kCachedUnits + 2 * kMaxUnits);
  }

  Role role;
  if (language_->syllabic) return add_segment(words, 0, role) && size_ > 0;
  role.words = static_cast<uint8_t>(std::min<size_t>(words.size(), Role::kManyWords));
  role.shouted = is_shouted(words);
  char32_t previous_initial = 0;
  for (size_t index = 0; index < words.size(); ++index) {
    const bool last = index + 1 == words.size();
    const char32_t initial = to_lower(char_at(words[index].text, 0));
    role.position = index == 0 ? (last ? Role::kOnly : Role::kFirst) : last ? Role::kLast : Role::kMiddle;
    role.repeats = initial == previous_initial && role.repeats < 9 ? role.repeats + 1 : 1;
    role.joined_before = role.joined_after;
    role.joined_after = !last && words[index + 1].gap == Gap::kHyphen;
    previous_initial = initial;
    if (!add_segment(words, index, role)) return false;
  }
  Cost least = 0;
  for (auto segment = segments_.rbegin(); segment != segments_.rend(); ++segment) {
    segment->least_after = least;
    least += std::min(units_[segment->begin].drop_all[0], units_[segment->begin].keep_some[0]);
  }
  return size_ > 0;
}

UnitFeatures& Lattice::describe(Span<PhraseWord> words, const Segment& segment) {
  spelling_.clear();
  const size_t count = language_->syllabic ? words.size() : 1;
  for (size_t word = 0; word < count; ++word) {
    spelling_.append(formation_.languages(), words[segment.first_word + word].text, word);
  }
  if (spelling_.size() <= kMaxUnits) features_.start(*language_, model_->lexicon, spelling_, segment.role);
  return features_;
}

bool Lattice::add_segment(Span<PhraseWord> words, size_t first_word, Role role) {
  Segment segment{0, 0, static_cast<uint32_t>(first_word), role, 0};
  const uint64_t key = mix(hash_text(words[first_word].text), role.code() << 8 | language_index_) | 1;
  Cached* cached = cache_.empty() || language_->syllabic ? nullptr : &cache_[(key >> 1) % kCacheSlots];
  if (cached && cached->key == key) {
    segment.begin = cached->begin, segment.end = cached->end;
  } else {
    UnitFeatures& features = describe(words, segment);
    if (spelling_.size() > kMaxUnits) {
      size_ = spelling_.size();
      return false;
    }
    segment.begin = static_cast<uint32_t>(units_.size());
    score_units(features);
    segment.end = static_cast<uint32_t>(units_.size());
    if (cached) *cached = {key, segment.begin, segment.end}, cached_units_ = segment.end;
  }
  if (segment.end > segment.begin) segments_.push_back(segment);
  size_ += segment.end - segment.begin;
  return size_ <= kMaxUnits;
}

ByState<Cost> Lattice::log_odds(const std::vector<uint32_t>& features) const {
  ByState<Cost> sums;
  std::copy(model_->bias.begin(), model_->bias.end(), sums.begin());
  for (const uint32_t feature : features) {
    const ByState<int16_t>& weights = model_->weights[feature];
    for (size_t state = 0; state < kStates; ++state) sums[state] += weights[state];
  }
  return sums;
}

void Lattice::score_units(UnitFeatures& features) {
  const size_t first = units_.size();
  units_.resize(first + spelling_.size());
  ByState<uint16_t> drop_all{}, keep_some;
  keep_some.fill(UINT16_MAX);
  for (size_t at = spelling_.size(); at-- > 0;) {
    Unit& unit = units_[first + at];
    unit.symbol = spelling_.symbols[at];
    unit.stand_in = features.stand_in(at);
    unit.offset = spelling_.places[at].offset;
    unit.word = spelling_.places[at].word;
    Cost own_symbol = 0;
    if (unit.stand_in) {
      const Cost for_stand_in = log_odds(features.of_stand_in(unit.stand_in))[0];
      own_symbol = softplus(for_stand_in);
      unit.stand_in_extra = static_cast<int16_t>(-for_stand_in);
    }
    const ByState<Cost> for_keeping = log_odds(features.of_unit(at));
    for (size_t state = 0; state < kStates; ++state) {
      const Cost drop = softplus(for_keeping[state]), keep = drop - for_keeping[state] + own_symbol;
      const size_t kept = model_->after_keep[state], dropped = model_->after_drop[state];
      const Cost cheapest_keep = keep + std::min<Cost>(unit.stand_in_extra, 0);
      unit.keep[state] = narrow(keep);
      unit.drop[state] = narrow(drop);
      unit.drop_all[state] = narrow(drop + drop_all[dropped]);
      unit.keep_some[state] =
          narrow(std::min(drop + keep_some[dropped], cheapest_keep + std::min(drop_all[kept], keep_some[kept])));
    }
    drop_all = unit.drop_all, keep_some = unit.keep_some;
  }
}

bool split_phrase(Tokenizer& tokenizer, std::string_view phrase, std::vector<PhraseWord>& words) {
  words.clear();
  if (phrase.size() > kMaxPhraseBytes) return false;
  for (const Token& token : tokenizer.split(phrase)) words.push_back({kNone, token.in(phrase), token.gap});
  return true;
}

Cost clipping_cost(size_t units_in_word) { return as_cost(1 / static_cast<double>(units_in_word - 1)); }

}  // namespace acrofast
