#include "names/usage.h"

#include <algorithm>

#include "base/named_enum.h"
#include "rank/counts.h"

namespace acrofast {
namespace {

// clang-format off
#define ACROFAST_USAGE(X)                                                                                             \
  X(cost) X(promise) X(syllables) X(name_syllables) X(mentions) X(mention_documents) X(mention_spaced)                \
  X(mention_particles) X(mention_left_edges) X(mention_right_edges) X(mention_quoted) X(mention_starts)               \
  X(mention_insides) X(mention_focus) X(mention_repeats) X(inside_share) X(stem_uses) X(occurrences) X(documents)      \
  X(name_spaced) X(name_particles) X(name_left_edges) X(name_right_edges) X(name_quoted) X(name_starts) X(name_focus) \
  X(count_ratio) X(shared) X(shared_of_acronym) X(shared_of_name) X(shared_mentions) X(shared_lift) X(close_share)    \
  X(adjacent_share) X(name_first) X(taken_over) X(topics) X(word_topics) X(particles_gap) X(mention_misread)       \
  X(name_misread)
#define ACROFAST_COMPANY(X)                                                                                           \
  X(left_cosine) X(right_cosine) X(particle_cosine) X(window_cosine) X(words_around) X(name_left_habit)               \
  X(name_right_habit) X(mention_left_habit) X(mention_right_habit)
// clang-format on
ACROFAST_NAMED_ENUM(usage, ACROFAST_USAGE)
ACROFAST_NAMED_ENUM(company, ACROFAST_COMPANY)

// A term with more sightings keeps about this many. Twice that, which chance never reaches, fit a sum of 16 bits.
constexpr size_t kUsualSightings = 128, kMostSightings = 2 * kUsualSightings;
constexpr size_t kLongestWord = 6;
// The weight of a sign or a particle, on the scale of a word's rarity.
constexpr float kSignWeight = 16;

}  // namespace

const std::vector<std::string>& usage_feature_names() { return usage::kNames; }
const std::vector<std::string>& company_feature_names() { return company::kNames; }

Usage::Usage(const NamePairs& pairs, TopicModel topics)
    : pairs_(pairs),
      topics_(topics),
      terms_(pairs.terms().size()),
      meetings_(pairs.pairs().size()),
      sightings_(terms_.size()),
      company_of_(terms_.size()),
      companies_(1) {}

void Usage::count(Bytes scan) {
  BlobReader reader(scan);
  for (const auto& [term, use] : reader.next<Numbered<TermUse>>()) {
    terms_.at(term) += use;
    documents_ = std::max<double>(documents_, terms_[term].documents);
  }
  for (const auto& [pair, use] : reader.next<Numbered<PairUse>>()) meetings_.at(pair) += use;
  for (const Sighting& at : reader.next<Sighting>()) ++sightings_.at(at.term);
}

void Usage::sample(Bytes scan) {
  BlobReader reader(scan);
  reader.next<Numbered<TermUse>>();
  reader.next<Numbered<PairUse>>();
  const Span<Sighting> sightings = reader.next<Sighting>();
  const Span<TopicVector> vectors = reader.next<TopicVector>();
  for (const Sighting& at : sightings) {
    if (at.priority * static_cast<float>(sightings_.at(at.term)) >= kUsualSightings) continue;
    uint32_t& index = company_of_[at.term];
    if (index == 0) index = static_cast<uint32_t>(companies_.size()), companies_.emplace_back();
    Company& company = companies_[index];
    if (company.neighbours.size() == kMostSightings) continue;
    const TopicVector vector = vectors[at.passage];
    for (size_t topic = 0; topic < kTopics; ++topic)
      company.sum[topic] = static_cast<int16_t>(company.sum[topic] + vector[topic]);
    company.neighbours.push_back({at.left[0], at.left[1], at.left[2], at.right[0], at.right[1], at.right[2],
                                  static_cast<ContextId>(at.particle)});
  }
}

Usage::Company& Usage::with_topics(uint32_t term) {
  Company& company = companies_[company_of_[term]];
  if (company.focus < 0) {
    TopicSum sum;
    std::copy(company.sum.begin(), company.sum.end(), sum.begin());
    company.topics = unit(sum);
    company.focus = length(sum) / (kUnitLength * static_cast<float>(company.neighbours.size() + 1));
  }
  return company;
}

const Usage::Company& Usage::with_words(uint32_t term) {
  Company& company = companies_[company_of_[term]];
  if (!company.words.empty()) return company;
  std::vector<uint32_t> keys;
  for (const auto& beside : company.neighbours) {
    keys.insert(keys.end(), {kLeft << 16 | beside[0], kRight << 16 | beside[3], kParticle << 16 | beside[6]});
    for (size_t index = 0; index < 6; ++index) {
      if (topics_.weights[beside[index]]) keys.push_back(kWindow << 16 | beside[index]);
    }
  }
  std::sort(keys.begin(), keys.end());
  std::array<float, kChannels> squares{};
  for (size_t first = 0, last = 0; first < keys.size(); first = last) {
    while (last < keys.size() && keys[last] == keys[first]) ++last;
    const uint32_t channel = keys[first] >> 16, word = keys[first] & 0xffff;
    const bool is_word = channel != kParticle && topics_.weights[word];
    const float weight = std::sqrt(static_cast<float>(last - first)) * (is_word ? topics_.weights[word] : kSignWeight);
    company.words.emplace_back(keys[first], weight);
    squares[channel] += weight * weight;
    if (!is_word || channel == kWindow) continue;
    float& habit = channel == kLeft ? company.left_habit : company.right_habit;
    habit = std::max(habit, ratio(static_cast<double>(last - first), static_cast<double>(company.neighbours.size())));
  }
  for (auto& [key, weight] : company.words) weight /= std::sqrt(squares[key >> 16]);
  return company;
}

// A name that the corpus lacks still has words, and they have topics. Takes the longest at each place.
void Usage::read_name(uint32_t name) {
  if (std::exchange(name_, name) == name) return;
  Spelling spelling;
  spelling.append(pairs_.lexicon().languages(), pairs_.name_text(name));
  const std::u32string_view symbols = spelling.symbols;
  name_words_.clear();
  for (size_t from = 0; from + 1 < symbols.size(); ++from) {
    const std::string start = encode(symbols.substr(from, std::min(kLongestWord, symbols.size() - 1)));
    for (size_t end = start.size(), size = count_chars(start); size >= 2; previous_char(start, end), --size) {
      const ContextId word = pairs_.lexicon().context_words().find(std::string_view(start).substr(0, end));
      if (!topics_.weights[word]) continue;
      name_words_.push_back(word);
      from += size - 1;
      break;
    }
  }
  TopicSum sum;
  sum_rows(topics_.vectors.data(), name_words_.data(), name_words_.size(), sum);
  name_topics_ = unit(sum);
}

std::vector<float> Usage::describe_usage(Span<int64_t> chosen) {
  std::vector<float> rows(chosen.size() * usage::kCount);
  float* row = rows.data();
  for (const int64_t index : chosen) {
    const NamePairs::Pair& pair = pairs_.pairs().at(static_cast<size_t>(index));
    const NamePairs::Name& name = pairs_.names()[pair.name];
    const TermUse &phrase = terms_[name.term], &acronym = terms_[pair.acronym];
    const PairUse& met = meetings_[static_cast<size_t>(index)];
    const double mentions = acronym.count - std::min(acronym.count, met.inside);
    const double mention_documents = acronym.documents - std::min(acronym.documents, met.only_inside);
    const Company &of_name = with_topics(name.term), &of_acronym = with_topics(pair.acronym);
    read_name(pair.name);

    row[usage::cost] = pair.cost;
    row[usage::promise] = name.promise;
    row[usage::syllables] = static_cast<float>(count_chars(pairs_.acronym_text(static_cast<uint32_t>(index))));
    row[usage::name_syllables] = static_cast<float>(count_alphanumerics(pairs_.name_text(pair.name)));
    row[usage::mentions] = log_of(mentions);
    row[usage::mention_documents] = log_of(mention_documents);
    row[usage::mention_spaced] = ratio(acronym.spaced, acronym.count);
    row[usage::mention_particles] = ratio(acronym.with_particle, acronym.count);
    row[usage::mention_left_edges] = ratio(acronym.left_edges, acronym.count);
    row[usage::mention_right_edges] = ratio(acronym.right_edges, acronym.count);
    row[usage::mention_quoted] = ratio(acronym.quoted, acronym.count);
    row[usage::mention_misread] = ratio(acronym.misread, acronym.count);
    row[usage::name_misread] = ratio(phrase.misread, phrase.count);
    row[usage::mention_starts] = log_of(acronym.starts);
    row[usage::mention_insides] = log_of(acronym.insides);
    row[usage::mention_focus] = of_acronym.focus;
    row[usage::mention_repeats] = ratio(mentions, mention_documents);
    row[usage::inside_share] = ratio(met.inside, acronym.count);
    if (pair.stem != kNone) {
      const TermUse& stem = terms_[pair.stem];
      row[usage::stem_uses] = log_of(static_cast<double>(stem.count) + stem.starts + stem.insides);
    }
    row[usage::occurrences] = log_of(phrase.count);
    row[usage::documents] = log_of(phrase.documents);
    row[usage::name_spaced] = ratio(phrase.spaced, phrase.count);
    row[usage::name_particles] = ratio(phrase.with_particle, phrase.count);
    row[usage::name_left_edges] = ratio(phrase.left_edges, phrase.count);
    row[usage::name_right_edges] = ratio(phrase.right_edges, phrase.count);
    row[usage::name_quoted] = ratio(phrase.quoted, phrase.count);
    row[usage::name_starts] = ratio(phrase.starts, static_cast<double>(phrase.starts) + phrase.count);
    row[usage::name_focus] = of_name.focus;
    row[usage::count_ratio] = row[usage::mention_documents] - row[usage::documents];
    row[usage::shared] = log_of(met.documents);
    row[usage::shared_of_acronym] = ratio(met.documents, mention_documents);
    row[usage::shared_of_name] = ratio(met.documents, phrase.documents);
    row[usage::shared_mentions] = ratio(met.mentions, mentions);
    row[usage::shared_lift] = log_of(met.documents) - log_of(mention_documents * phrase.documents / (2 * documents_));
    row[usage::close_share] = ratio(met.close, met.documents);
    row[usage::adjacent_share] = ratio(met.adjacent, met.documents);
    row[usage::name_first] = ratio(met.name_first + 0.5, met.documents);
    row[usage::taken_over] = ratio(met.taken_over, met.documents);
    row[usage::topics] = cosine(of_name.topics, of_acronym.topics);
    row[usage::word_topics] = cosine(name_topics_, of_acronym.topics);
    row[usage::particles_gap] = row[usage::mention_particles] - row[usage::name_particles];
    row += usage::kCount;
  }
  return rows;
}

std::vector<float> Usage::describe_company(Span<int64_t> chosen) {
  std::vector<float> rows(chosen.size() * company::kCount);
  float* row = rows.data();
  for (const int64_t index : chosen) {
    const NamePairs::Pair& pair = pairs_.pairs().at(static_cast<size_t>(index));
    const Company &name = with_words(pairs_.names()[pair.name].term), &acronym = with_words(pair.acronym);
    auto other = name.words.begin();
    for (const auto& [key, weight] : acronym.words) {
      while (other != name.words.end() && other->first < key) ++other;
      if (other != name.words.end() && other->first == key)
        row[company::left_cosine + (key >> 16)] += weight * other->second;
    }
    read_name(pair.name);
    for (const ContextId word : name_words_) {
      const std::pair<uint32_t, float> wanted(kWindow << 16 | word, 0);
      const auto found = std::lower_bound(acronym.words.begin(), acronym.words.end(), wanted);
      if (found != acronym.words.end() && found->first == wanted.first) row[company::words_around] += found->second;
    }
    row[company::name_left_habit] = name.left_habit;
    row[company::name_right_habit] = name.right_habit;
    row[company::mention_left_habit] = acronym.left_habit;
    row[company::mention_right_habit] = acronym.right_habit;
    row += company::kCount;
  }
  return rows;
}

}  // namespace acrofast
