#include "papers/yoon.h"

#include <algorithm>
#include <utility>

namespace acrofast::yoon {
namespace {

enum Rule : unsigned { kNothing, kWhole, kFirst, kLast };

Rule rule_of(unsigned rules, size_t word) { return static_cast<Rule>(rules >> 2 * word & 3); }

template <typename Visit>
void for_each_unit(const Split& split, unsigned rules, Visit&& visit) {
  for (size_t word = 0; word < split.size(); ++word) {
    const auto [begin, end] = split[word];
    const Rule rule = rule_of(rules, word);
    if (rule == kNothing) continue;
    const int last = rule == kFirst ? begin + 1 : end;
    for (int unit = rule == kLast ? end - 1 : begin; unit < last; ++unit) visit(static_cast<uint16_t>(unit));
  }
}

int8_t narrow(int value) { return static_cast<int8_t>(std::clamp(value, -127, 127)); }

// One of a candidate's snippets that has the name.
struct Together {
  uint32_t candidate;
  uint32_t earlier;  // snippets of the candidate in the shard
  uint32_t names;
};

struct Snippets {
  uint32_t term, count;
};

}  // namespace

Candidates::Candidates(std::vector<std::u32string> names, std::vector<std::vector<Split>> splits)
    : names_(std::move(names)), splits_(std::move(splits)) {
  if (names_.size() != splits_.size()) throw std::invalid_argument("each name needs its splits");
  HashMap<uint32_t> known;
  for (uint32_t name = 0; name < names_.size(); ++name) {
    known.reset(256);
    for (uint16_t split = 0; split < splits_[name].size(); ++split) add_split(name, split, known);
    firsts_.push_back(static_cast<uint32_t>(all_.size()));
  }
}

void Candidates::add_split(uint32_t name, uint16_t index, HashMap<uint32_t>& known) {
  const Split& split = splits_[name][index];
  const std::u32string& symbols = names_[name];
  const auto is_wrong = [&](const auto& word) { return word.first >= word.second || word.second > symbols.size(); };
  if (split.size() > kMostWords || std::any_of(split.begin(), split.end(), is_wrong)) {
    throw std::invalid_argument("a split has too many words, or a word outside its name");
  }
  for (unsigned rules = 1; rules < 1u << 2 * split.size(); ++rules) {
    std::array<int, 4> uses{};
    int short_words = 0;
    bool repeats = false;
    for (size_t word = 0; word < split.size(); ++word) {
      const Rule rule = rule_of(rules, word);
      ++uses[rule];
      // All three rules take the same from a word of one syllable.
      if (split[word].second - split[word].first == 1) repeats |= rule > kWhole, short_words += rule == kWhole;
    }
    if (repeats) continue;
    uint64_t hash = 0;
    int size = 0;
    for_each_unit(split, rules, [&](uint16_t unit) { hash = extend_hash(hash, symbols[unit]), ++size; });
    if (static_cast<size_t>(size) == symbols.size()) continue;
    // A type is mixed only if both rules must be used, so such words side with the others.
    const bool cuts = uses[kFirst] + uses[kLast] > 0;
    const Type type = !cuts ? kWords : uses[kWhole] > short_words ? kMixed : kSyllables;
    const int syllable_rules = uses[kFirst] + uses[kLast] + (type == kSyllables ? short_words : 0);
    const int used = static_cast<int>(split.size()) - uses[kNothing];
    const Candidate candidate{
        name,
        index,
        static_cast<uint16_t>(rules),
        type,
        {narrow(size), narrow(uses[kLast]), narrow(syllable_rules), narrow(static_cast<int>(symbols.size()) - size),
         narrow(uses[kNothing]), narrow(used - uses[kNothing])}};
    const uint32_t place = known.at(hash, static_cast<uint32_t>(all_.size()));
    if (place == all_.size()) {
      all_.push_back(candidate);
    } else if (Candidate& other = all_[place];
               other.split == index && std::pair(candidate.features[kNum3], candidate.features[kNum2]) <
                                           std::pair(other.features[kNum3], other.features[kNum2])) {
      other = candidate;
    }
  }
}

std::vector<uint16_t> Candidates::units_of(const Candidate& candidate) const {
  std::vector<uint16_t> units;
  for_each_unit(splits_[candidate.name][candidate.split], candidate.rules,
                [&](uint16_t unit) { units.push_back(unit); });
  return units;
}

std::u32string Candidates::text_of(const Candidate& candidate) const {
  std::u32string text;
  for_each_unit(splits_[candidate.name][candidate.split], candidate.rules,
                [&](uint16_t unit) { text += names_[candidate.name][unit]; });
  return text;
}

uint32_t Candidates::find(uint32_t name, std::u32string_view text) const {
  for (uint32_t index = first_of(name); index < first_of(name + 1); ++index) {
    if (all_[index].features[kNum1] == narrow(static_cast<int>(text.size())) && text_of(all_[index]) == text)
      return index;
  }
  return kNone;
}

Search::Search(const Languages& languages, const Candidates& candidates)
    : languages_(languages),
      candidates_(candidates),
      terms_(2 * candidates.all().size()),
      counts_(candidates.all().size()) {
  for (const Candidate& candidate : candidates.all()) term_of_.push_back(terms_.add(candidates.text_of(candidate)));
  for (uint32_t name = 0; name < candidates.names().size(); ++name) {
    const uint32_t term = terms_.add(candidates.names()[name]);
    first_name_.resize(terms_.size(), kNone);
    next_name_.push_back(std::exchange(first_name_[term], name));
  }
  snippets_.resize(terms_.size());
}

Blob Search::search(const Shard& shard) const {
  TermFinder finder(languages_, terms_, shard);
  HitIndex hits(terms_.size());
  std::vector<uint32_t> snippets(terms_.size()), sentences;
  std::vector<Together> together;
  for (const Document& document : shard.documents) {
    hits.read(finder.find(document));
    sentences.assign(1, 0);
    for (uint32_t at = document.begin + 1; at < document.end; ++at) {
      sentences.push_back(sentences.back() + (shard.tokens[at].gap() >= Gap::kSentence));
    }
    const auto sentence = [&](const Hit& hit) { return sentences[hit.position - document.begin]; };
    const auto meet = [&](uint32_t candidate, Span<Hit> names) {
      uint32_t earlier = snippets[term_of_[candidate]], current = kNone, counted = kNone;
      const Hit *next = names.begin(), *first = next, *last = next;
      for (const Hit& mention : hits.of(term_of_[candidate])) {
        const uint32_t here = sentence(mention);
        earlier += std::exchange(current, here) != here;
        while (next != names.end() && next->end() <= mention.position) ++next;
        if (counted == here || (next != names.end() && next->position < mention.end())) continue;
        counted = here;
        while (first != names.end() && sentence(*first) + 1 < here) ++first;
        while (last != names.end() && sentence(*last) <= here + 1) ++last;
        if (last > first) together.push_back({candidate, earlier - 1, static_cast<uint32_t>(last - first)});
      }
    };
    for (const uint32_t term : hits.terms()) {
      for (uint32_t name = first_name_[term]; name != kNone; name = next_name_[name]) {
        for (uint32_t index = candidates_.first_of(name); index < candidates_.first_of(name + 1); ++index) {
          if (!hits.of(term_of_[index]).empty()) meet(index, hits.of(term));
        }
      }
    }
    for (const uint32_t term : hits.terms()) {
      uint32_t current = kNone;
      for (const Hit& hit : hits.of(term)) snippets[term] += std::exchange(current, sentence(hit)) != sentence(hit);
    }
  }
  std::vector<Snippets> totals;
  for (uint32_t term = 0; term < snippets.size(); ++term) {
    if (snippets[term]) totals.push_back({term, snippets[term]});
  }
  Blob blob;
  blob.add(together).add(totals);
  return blob;
}

void Search::add(Bytes found) {
  BlobReader reader(found);
  for (const Together& snippet : reader.next<Together>()) {
    Counts& counts = counts_.at(snippet.candidate);
    counts.together += counts.together < kSnippets;
    if (size_t{snippets_[term_of_[snippet.candidate]]} + snippet.earlier < kSnippets) counts.names += snippet.names;
  }
  for (const auto& [term, count] : reader.next<Snippets>()) {
    snippets_.at(term) = static_cast<uint32_t>(std::min(kSnippets, size_t{snippets_.at(term)} + count));
  }
}

std::vector<Search::Counts> Search::counts() const {
  std::vector<Counts> counts = counts_;
  for (size_t index = 0; index < counts.size(); ++index) counts[index].mentions = snippets_[term_of_[index]];
  return counts;
}

}  // namespace acrofast::yoon
