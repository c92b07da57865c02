#include "evidence/finder.h"

#include "base/interrupt.h"

namespace acrofast {
namespace {

constexpr uint32_t kLongestPhrase = 48, kBatchTokens = 2048;
constexpr size_t kAhead = 12;  // how far loads are prefetched

}  // namespace

OccurrenceFinder::OccurrenceFinder(const LinkedShard& shard, const Plan& plan)
    : shard_(shard),
      plan_(plan),
      lexicon_(plan.lexicon()),
      defined_as_(lexicon_.acronyms().size(), kNone),
      used_in_(lexicon_.acronyms().size(), kNone) {
  for (const Form& form : shard.forms()) {
    const Word& word = lexicon_.words()[form.word];
    pieces_.push_back({word.hash, extend_phrase(1, word) - word.hash,
                       form.word ? plan.find_start(word.hash) : Plan::Start{}, form.heads[0] || form.heads[1]});
  }
}

Span<Found> OccurrenceFinder::find(const Document& document) {
  document_begin_ = document.begin;
  found_.clear();
  find_mentions(document);
  // All the phrases of one length at a time, so that the table's cache misses overlap and few branches are taken.
  for (uint32_t first = document.begin; first < document.end; first += kBatchTokens) {
    poll_interrupt();
    start_phrases(first, std::min(document.end, first + kBatchTokens));
    for (uint8_t length = 1; !open_.empty() && length < kLongestPhrase; ++length) extend_phrases(length);
  }
  return {found_.data(), found_.size()};
}

void OccurrenceFinder::find_mentions(const Document& document) {
  const Shard& shard = shard_.shard();
  definitions_.clear();
  for (uint32_t index = document.first_definition; index < document.last_definition; ++index) {
    const uint32_t sense = plan_.glossary().find(shard.acronym_of(index), shard.expansion_of(index));
    if (sense != kNone) definitions_.emplace_back(shard.definitions[index].position, sense);
  }
  const auto defined_as = [&](uint32_t sense) -> uint32_t& {
    return defined_as_[plan_.glossary().senses()[sense].acronym];
  };
  // The first definition also covers the mentions before it.
  for (auto last = definitions_.rbegin(); last != definitions_.rend(); ++last) defined_as(last->second) = last->second;

  places_.reset((document.end - document.begin) / 32);
  auto next = definitions_.begin();
  const auto mention = [&](uint32_t acronym, uint32_t at, uint32_t length, uint8_t is_literal) {
    if (plan_.sampling(acronym).size == 0) return;
    for (; next != definitions_.end() && next->first <= at; ++next) defined_as(next->second) = next->second;
    const uint32_t sense = defined_as_[acronym];
    found_.push_back(
        {sense == kNone ? acronym : plan_.defined_term(sense), at, static_cast<uint8_t>(length), is_literal});
    if (sense != kNone) return;
    used_in_[acronym] = document_begin_;
    places_.at(place(acronym, at));
  };
  for (uint32_t at = document.begin; at < document.end; ++at) {
    const Form& form = shard_.form(at);
    if (form.acronym != kNone) {
      mention(form.acronym, at, 1, 0);
      if (form.literal_acronym != kNone) mention(form.literal_acronym, at, 1, 1);
    }
    uint32_t length = 0;
    if (const uint32_t compound = form.opens_compound ? shard_.compound(at, length) : kNone; compound != kNone) {
      mention(compound, at, length, 0);
    }
  }
  for (const auto& definition : definitions_) defined_as(definition.second) = kNone;
}

void OccurrenceFinder::start_phrases(uint32_t first, uint32_t last) {
  open_.resize(3 * size_t{last - first});
  size_t open = 0, found = found_.size();
  found_.resize(found + open_.size());
  const auto start = [&](uint32_t at, uint64_t hash, const Plan::Start& known, uint8_t head) {
    found_[found] = {known.term, at, 1, head};
    found += known.term != kNone;
    open_[open] = {hash, at, head};
    open += known.goes_on & joins_phrase(shard_.gap(at + 1));
  };
  for (uint32_t at = first; at < last; ++at) {
    const FormPiece& piece = pieces_[shard_.local_form(at)];
    start(at, piece.hash, piece.start, 0);
    for (uint8_t head = 0; piece.has_heads && head < 2; ++head) {
      const uint32_t word = shard_.form(at).heads[head];
      const uint64_t hash = lexicon_.words()[word].hash;
      if (word) start(at, hash, plan_.find_start(hash), static_cast<uint8_t>(head + 1));
    }
  }
  open_.resize(open);
  found_.resize(found);
}

void OccurrenceFinder::extend_phrases(uint8_t length) {
  size_t open = 0, found = found_.size();
  for (Open phrase : open_) {
    const FormPiece& next = pieces_[shard_.local_form(phrase.position + length)];
    phrase.hash = phrase.hash * next.power + next.hash;
    open_[open] = phrase;
    open += plan_.may_start(phrase.hash) & (next.hash != 0);
  }
  open_.resize(open);
  found_.resize(found + open);
  open = 0;
  for (size_t index = 0; index < open_.size(); ++index) {
    if (index + kAhead < open_.size()) plan_.prefetch_start(open_[index + kAhead].hash);
    const Open phrase = open_[index];
    const Plan::Start known = plan_.find_start(phrase.hash);
    found_[found] = {known.term, phrase.position, static_cast<uint8_t>(length + 1), phrase.head};
    found += known.term != kNone;
    open_[open] = phrase;
    open += known.goes_on & joins_phrase(shard_.gap(phrase.position + length + 1));
  }
  open_.resize(open);
  found_.resize(found);
}

}  // namespace acrofast
