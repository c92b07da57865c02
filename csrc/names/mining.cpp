#include "names/mining.h"

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "base/interrupt.h"
#include "text/spelling.h"

namespace acrofast {
namespace {

constexpr uint32_t kMostNouns = 4, kMostWords = 16;
constexpr size_t kFewestSyllables = 3;
// After a head this likely, a name may have particles and function words in it, and once is enough.
constexpr float kStrongHead = 1.2f;
// A longer run of nouns is seldom a name unless its head is at least this likely.
constexpr float kFairHead = -0.5f;
// Less likely heads are verbs and adverbs, which end no phrase that is worth counting.
constexpr float kLeastHead = -3.5f;

// One spelling of it. A shard gives all that it has, so that sums do not depend on where the shards are cut.
struct Phrase {
  uint64_t hash;
  uint32_t documents, count;
  uint32_t edges, quoted;  // occurrences that follow no bare noun, and that fill a pair of brackets or quotes
  uint32_t words;
  uint16_t is_clause;  // whether it has more than nouns in it
  uint16_t stands_out;

  void operator+=(const Phrase& other) {
    documents += other.documents, count += other.count;
    edges += other.edges, quoted += other.quoted;
    is_clause &= other.is_clause;
  }
};

struct FormRole {
  uint64_t hash = 0, power = 1;              // of its word: see extend_phrase()
  uint64_t inner_hash = 0, inner_power = 1;  // with its particle
  float head = -INFINITY;
  bool is_bare_noun = false, may_be_inside = false, may_start = false;
};

class PhraseMiner {
 public:
  PhraseMiner(const LinkedShard& shard, const Heads& heads) : shard_(shard), lexicon_(shard.lexicon()) {
    roles_.reserve(shard.forms().size());
    for (const Form& form : shard.forms()) {
      FormRole& role = roles_.emplace_back();
      if (!form.word) continue;
      const Word& word = lexicon_.words()[form.word];
      role.hash = word.hash;
      role.power = extend_phrase(1, word) - word.hash;
      role.inner_hash = role.hash, role.inner_power = role.power;
      // A number with a particle is a word of no language.
      if (const Language* language = lexicon_.languages().at(word.language);
          language && language->syllabic && form.affix) {
        const std::string_view particle = language->suffixes[form.affix - 1u];
        role.inner_hash = extend_phrase(role.hash, particle);
        role.inner_power = extend_phrase(role.power, particle) - extend_phrase(0, particle);
      }
      role.may_be_inside = true;
      role.may_start = !form.is_function_word;
      if (!form.is_syllabic || form.is_function_word) continue;
      role.is_bare_noun = form.acronym != kNone && !form.affix;
      role.head = heads.weight(lexicon_.word_key(form.word));
    }
  }

  std::vector<Blob> mine(size_t parts, bool keep_all) {
    index_of_.reset(shard_.shard().tokens.size() / 4);
    for (const Document& document : shard_.documents()) {
      for (uint32_t last = document.begin + 1; last < document.end; ++last) count_ending_at(document, last);
    }
    std::vector<std::vector<Phrase>> phrases(parts);
    std::vector<StringList> texts(parts);
    for (Seen& seen : seen_) {
      Phrase& phrase = seen.phrase;
      phrase.stands_out = phrase.edges > 0 && (keep_all || role(seen.first + phrase.words - 1).head >= kStrongHead);
      const uint32_t part = part_of(mix(phrase.hash), parts);
      phrases[part].push_back(phrase);
      texts[part].add(spell(seen.first, phrase.words));
    }
    std::vector<Blob> blobs(parts);
    for (size_t part = 0; part < parts; ++part) blobs[part].add(phrases[part]).add_strings(texts[part]);
    return blobs;
  }

 private:
  struct Seen {
    Phrase phrase;
    uint32_t first, last_document;
  };

  const FormRole& role(uint32_t at) const { return roles_[shard_.local_form(at)]; }

  void count_ending_at(const Document& document, uint32_t last) {
    poll_interrupt(last);
    const FormRole& head = role(last);
    if (head.head < kLeastHead) return;
    const bool is_strong = head.head >= kStrongHead, is_closed = shard_.gap(last + 1) == Gap::kClose;
    const uint32_t most_nouns = head.head >= kFairHead ? kMostNouns : 2;
    uint64_t hash = head.hash, power = head.power, spelling = hash;
    bool all_nouns = true, has_comma = false;
    for (uint32_t first = last, words = 2; words <= kMostWords; ++words) {
      const Gap inner = shard_.gap(first--);
      const FormRole& word = role(first);
      if (!joins_phrase(inner) || inner == Gap::kLine || !word.may_be_inside) return;
      all_nouns &=
          word.is_bare_noun && words <= most_nouns && (inner == Gap::kSpace || (is_strong && inner != Gap::kComma));
      if (!all_nouns && !is_strong && !is_closed) return;
      has_comma |= inner == Gap::kComma;
      hash += word.inner_hash * power;
      power *= word.inner_power;
      spelling = mix(spelling, uint64_t{shard_.local_form(first)} << 4 | static_cast<uint64_t>(inner));
      const Gap before = shard_.gap(first);
      const bool is_quoted = is_closed && before == Gap::kOpen;
      const bool is_set_off = !has_comma && (before == Gap::kLine || before >= Gap::kComma);
      if (word.may_start && (all_nouns || is_quoted || (is_strong && is_set_off))) {
        count(document, hash, spelling, first, words, before != Gap::kSpace || !role(first - 1).is_bare_noun, is_quoted,
              all_nouns);
      }
      if (first == document.begin) return;
    }
  }

  void count(const Document& document, uint64_t hash, uint64_t spelling, uint32_t first, uint32_t words, bool is_edge,
             bool is_quoted, bool all_nouns) {
    const uint32_t index = index_of_.at(spelling, static_cast<uint32_t>(seen_.size()));
    if (index == seen_.size()) seen_.push_back({{hash, 0, 0, 0, 0, words, !all_nouns, false}, first, kNone});
    Seen& seen = seen_[index];
    seen.phrase.documents += std::exchange(seen.last_document, document.begin) != document.begin;
    ++seen.phrase.count;
    seen.phrase.edges += is_edge;
    seen.phrase.quoted += is_quoted;
  }

  std::string spell(uint32_t first, uint32_t words) const {
    std::string text;
    for (uint32_t at = first; at < first + words; ++at) {
      if (at > first) text += joiner(shard_.gap(at));
      text += at + 1 < first + words ? shard_.shard().forms[shard_.local_form(at)]
                                     : lexicon_.word_key(shard_.form(at).word);
    }
    return text;
  }

  const LinkedShard& shard_;
  const Lexicon& lexicon_;
  std::vector<FormRole> roles_;
  HashMap<uint32_t> index_of_;
  std::vector<Seen> seen_;
};

struct Spelled {
  Phrase phrase;
  std::string_view text;
};

template <typename Visit>
void for_each_phrase(const std::vector<Bytes>& blobs, Visit&& visit) {
  for (const Bytes& blob : blobs) {
    BlobReader reader(blob);
    const Span<Phrase> some = reader.next<Phrase>();
    const StringsView texts = reader.next_strings();
    for (size_t index = 0; index < some.size(); ++index) visit(some[index], texts[index]);
  }
}

// Adds to `words` the phrases that recur, stand out, or are one of them with a space in it.
void add_recurring(const std::vector<Bytes>& blobs, std::vector<Spelled>& words) {
  HashMap<bool> recurs(1 << 16);
  const auto see = [&](uint64_t hash, bool is_enough) {
    const size_t known = recurs.size();
    bool& is_kept = recurs.at(hash);
    is_kept = is_enough || recurs.size() == known;
  };
  for (const Spelled& word : words) see(word.phrase.hash, true);
  for_each_phrase(blobs, [&](const Phrase& phrase, std::string_view) {
    see(phrase.hash, phrase.documents > 1 || phrase.stands_out);
  });
  for_each_phrase(blobs, [&](const Phrase& phrase, std::string_view text) {
    if (*recurs.find(phrase.hash)) words.push_back({phrase, text});
  });
}

// Leaves one sum for each phrase, in its commonest spelling, in the order of their hashes.
void merge_spellings(std::vector<Spelled>& all) {
  std::sort(all.begin(), all.end(), [](const Spelled& a, const Spelled& b) {
    return std::tie(a.phrase.hash, a.text, a.phrase.words) < std::tie(b.phrase.hash, b.text, b.phrase.words);
  });
  size_t kept = 0;
  for (size_t first = 0, next = 0; first < all.size(); first = next) {
    Spelled merged{{all[first].phrase.hash, 0, 0, 0, 0, 0, true, false}, {}};
    for (uint32_t most = 0, alike = 0; next < all.size() && all[next].phrase.hash == merged.phrase.hash; ++next) {
      const Spelled& one = all[next];
      merged.phrase += one.phrase;
      alike = (next > first && one.text == all[next - 1].text ? alike : 0) + one.phrase.count;
      if (alike > most) most = alike, merged.text = one.text, merged.phrase.words = one.phrase.words;
    }
    all[kept++] = merged;
  }
  all.resize(kept);
}

// Log-odds that were set by reading which known names they rank late.
float promise_of(const Heads& heads, const Spelled& merged) {
  const Phrase& phrase = merged.phrase;
  const auto share = [&](uint32_t part) { return static_cast<float>(part) / static_cast<float>(phrase.count); };
  const size_t syllables = count_alphanumerics(merged.text);
  const float by_size = syllables <= 3 ? -2.5f : syllables == 4 ? -0.3f : 0;
  const float by_words = phrase.words == 1 ? 0 : std::log(share(phrase.edges) + 0.05f) + 1.5f * share(phrase.quoted);
  const float by_clause = !phrase.is_clause ? 0 : phrase.quoted ? -1 : -3;
  const float by_use = phrase.count == 1 ? -1.5f : std::log(static_cast<float>(phrase.documents + phrase.count) / 2);
  // Known names are few, so a noun that ends none of them is not held to it in full.
  const float head = heads.weight(merged.text), by_head = head < 0 && head >= kLeastHead ? 0.6f * head : head;
  return by_head + by_use + by_size + by_words + by_clause;
}

}  // namespace

float Heads::weight(std::string_view text) const {
  size_t at = text.size();
  if (at == 0) return base_;
  const char32_t last = previous_char(text, at), before = char_before(text, at);
  return base_ + weights_[WordCounts::key(extend_hash(0, last))] +
         weights_[WordCounts::key(extend_hash(extend_hash(0, before), last))];
}

std::vector<Blob> mine_phrases(const LinkedShard& shard, const Heads& heads, size_t parts, bool keep_all) {
  return PhraseMiner(shard, heads).mine(parts, keep_all);
}

std::vector<MinedName> choose_names(const Lexicon& lexicon, const Heads& heads, const std::vector<Bytes>& phrases,
                                    size_t part, size_t parts, size_t limit) {
  std::vector<Spelled> all;
  for (uint32_t id = 1; id < lexicon.words().size(); ++id) {
    const Word& word = lexicon.words()[id];
    if (!word.count || !lexicon.form(word.commonest_form).is_syllabic || part_of(mix(word.hash), parts) != part)
      continue;
    const auto count = static_cast<uint32_t>(std::min<uint64_t>(word.count, 1u << 30));
    const auto documents = static_cast<uint32_t>(std::min<uint64_t>(word.documents, count));
    all.push_back({{word.hash, documents, count, count, 0, 1, false, true}, lexicon.word_key(id)});
  }
  add_recurring(phrases, all);
  merge_spellings(all);

  std::vector<std::pair<float, uint32_t>> order;
  for (uint32_t index = 0; index < all.size(); ++index) {
    if (count_chars(all[index].text) >= kFewestSyllables) order.emplace_back(-promise_of(heads, all[index]), index);
  }
  const auto end = order.begin() + static_cast<ptrdiff_t>(std::min(limit, order.size()));
  std::nth_element(order.begin(), end, order.end());
  std::sort(order.begin(), end);
  std::vector<MinedName> names;
  for (auto chosen = order.begin(); chosen != end; ++chosen) {
    const Spelled& merged = all[chosen->second];
    names.push_back({written(lexicon.languages(), merged.text), merged.phrase.documents, -chosen->first});
  }
  return names;
}

}  // namespace acrofast
