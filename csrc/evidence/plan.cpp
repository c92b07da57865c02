#include "evidence/plan.h"

#include <numeric>

namespace acrofast {
namespace {

constexpr uint32_t kAcronymSample = 96, kWordSample = 64, kDefinedSample = 64, kListedSample = 40,
                   kCandidateSample = 14;

// An occurrence's priority is a random fraction times the term's count in its document, so each document is expected
// to give `threshold` of them, however long it is.
float threshold_for(uint32_t sample_size, uint64_t documents) {
  return 1.1f * static_cast<float>(sample_size) / static_cast<float>(std::max<uint64_t>(documents, 1));
}

uint64_t want(uint32_t term, uint32_t acronym) { return uint64_t{term} << 32 | acronym; }

}  // namespace

Plan::Plan(const Proposer& proposer, const Glossary& glossary, const std::vector<std::string>& names,
           const std::vector<Bytes>& candidates)
    : proposer_(proposer), glossary_(glossary), names_(names) {
  size_t expected = glossary.senses().size() + names.size();
  for (const Bytes& blob : candidates) expected += BlobReader(blob).next<Candidate>().size();
  phrases_.reset(expected * 3 / 4);
  for (filter_shift_ = 54; (size_t{1} << (64 - filter_shift_)) < expected * 8;) --filter_shift_;
  filter_.resize((size_t{1} << (64 - filter_shift_)) / 64);

  add_acronyms();
  first_defined_ = static_cast<uint32_t>(terms());
  for (const ListedSense& sense : glossary.senses())
    wants_.push_back(want(add_term(kDefinedSample, sense.documents), sense.acronym));
  first_phrase_ = static_cast<uint32_t>(terms());
  Tokenizer tokenizer(lexicon().languages());
  add_listed_senses(tokenizer);
  for (const Bytes& blob : candidates) add_candidates(tokenizer, BlobReader(blob).next<Candidate>());
  index_wants();
}

void Plan::add_acronyms() {
  auto sense = glossary_.senses().begin();
  for (uint32_t id = 0; id < lexicon().acronyms().size(); ++id) {
    const Acronym& acronym = lexicon().acronyms()[id];
    uint64_t defining = 0;
    for (; sense != glossary_.senses().end() && sense->acronym == id; ++sense) defining += sense->documents;
    // Where any word may be an acronym, one is sampled only once it has a candidate.
    const Language* language = lexicon().languages().at(acronym.language);
    const bool is_mere_word = language && language->spotting == Spotting::kNone && !acronym.is_listed;
    // Its documents were counted once for each of its forms.
    const uint64_t documents = (acronym.documents - std::min(acronym.documents, defining)) / 2;
    wants_.push_back(want(add_term(is_mere_word ? 0 : kAcronymSample, documents), id));
  }
}

uint32_t Plan::add_term(uint32_t sample_size, uint64_t documents) {
  samples_.push_back({threshold_for(sample_size, documents), sample_size});
  definitions_.push_back(0);
  return static_cast<uint32_t>(samples_.size() - 1);
}

// `hash` is one step longer than `before`, and is returned.
uint64_t Plan::add_start(uint64_t before, uint64_t hash) {
  if (before) phrases_.at(before).goes_on = true;
  filter_[filter_bit(hash) / 64] |= uint64_t{1} << filter_bit(hash) % 64;
  return hash;
}

uint32_t Plan::add_phrase(uint64_t hash, uint32_t sample_size, uint64_t documents) {
  uint32_t& term = phrases_.at(hash).term;
  if (term == kNone) return term = add_term(sample_size, documents);
  Sampling& sampling = samples_[term];
  sampling.size = std::max(sampling.size, sample_size);
  sampling.threshold = std::min(sampling.threshold, threshold_for(sampling.size, documents));
  return term;
}

// Where spacing is free, a text may break a name after any syllable.
uint64_t Plan::add_starts(uint64_t hash, std::string_view word_key, bool is_syllabic) {
  for (size_t at = 0; at < word_key.size();) {
    const size_t from = at;
    if (is_syllabic) {
      next_char(word_key, at);
    } else {
      at = word_key.size();
    }
    hash = add_start(hash, extend_phrase(hash, word_key.substr(from, at - from)));
  }
  return hash;
}

uint32_t Plan::add_text(Tokenizer& tokenizer, std::string_view text, uint64_t documents) {
  uint64_t hash = 0;
  for (const Token& token : tokenizer.split(text)) {
    const Language* language = lexicon().languages().of(token.in(text));
    hash = add_starts(hash, lexicon().word_key_of(token.in(text)), language && language->syllabic);
  }
  return add_phrase(hash, kListedSample, documents);
}

void Plan::add_listed_senses(Tokenizer& tokenizer) {
  for (const ListedSense& sense : glossary_.senses()) {
    for (const auto& spelling : sense.spellings) {
      const uint32_t term = add_text(tokenizer, spelling.first, static_cast<uint64_t>(spelling.second));
      if (std::count(sense_phrases_.begin() + sense_phrase_ends_.back(), sense_phrases_.end(), term)) continue;
      sense_phrases_.push_back(term);
      definitions_[term] += sense.documents;
      wants_.push_back(want(term, sense.acronym));
    }
    sense_phrase_ends_.push_back(static_cast<uint32_t>(sense_phrases_.size()));
  }
}

void Plan::add_candidates(Tokenizer& tokenizer, Span<Candidate> candidates) {
  constexpr size_t kAhead = 8;
  for (size_t index = 0; index < candidates.size(); ++index) {
    if (index + kAhead < candidates.size()) phrases_.prefetch_key(candidates[index + kAhead].phrase);
    const Candidate& candidate = candidates[index];
    if (samples_[candidate.acronym].size == 0) {
      const uint64_t documents = lexicon().acronyms()[candidate.acronym].documents / 2;
      samples_[candidate.acronym] = {threshold_for(kWordSample, documents), kWordSample};
    }
    if (candidate.is_name()) {
      wants_.push_back(
          want(add_text(tokenizer, names_.at(candidate.words[0]), candidate.documents), candidate.acronym));
      continue;
    }
    uint64_t hash = 0;
    for (size_t at = 0; at < candidate.length; ++at) {
      hash = add_start(hash, extend_phrase(hash, lexicon().words()[candidate.words[at]]));
    }
    wants_.push_back(want(add_phrase(hash, kCandidateSample, candidate.documents), candidate.acronym));
  }
}

void Plan::index_wants() {
  std::vector<uint64_t> wants = std::move(wants_);
  std::sort(wants.begin(), wants.end());
  wants.erase(std::unique(wants.begin(), wants.end()), wants.end());
  acronym_ends_.assign(terms() + 1, 0);
  acronyms_.reserve(wants.size());
  for (const uint64_t wanted : wants) {
    ++acronym_ends_[(wanted >> 32) + 1];
    acronyms_.push_back(static_cast<uint32_t>(wanted));
  }
  std::partial_sum(acronym_ends_.begin(), acronym_ends_.end(), acronym_ends_.begin());
}

}  // namespace acrofast
