#include "propose/phrase_runs.h"

#include "base/interrupt.h"

namespace acrofast {
namespace {

constexpr uint32_t kLongestByLetters = 8;
constexpr size_t kAhead = 8;
constexpr size_t kStartsPerToken = 4;  // as it is, with each of two heads, and alone
// How many occurrences are expected of a word that stands alone as a phrase, and of an acronym.
constexpr float kSingleWordSample = 16, kAcronymSample = 32;

TopicSigns signs_of(const TopicVector& topics) {
  TopicSigns signs = 0;
  for (size_t first = 0; first < 64; first += 8) {
    signs |= ((load<uint64_t>(&topics[first]) & 0x8080808080808080) >> 7) * 0x0102040810204080 >> 56 << first;
  }
  return signs;
}

// What a shard's form brings to a run.
struct FormRole {
  uint32_t word;      // with its flags; 0 if no phrase can have it
  float single_rate;  // at which it is sampled as a phrase by itself
  float acronym_rate;
  uint8_t longest;  // of a run that starts with it; 0 if none may
  bool needs_hyphen, has_heads;
};

FormRole role_of(const Lexicon& lexicon, const Form& form, uint32_t min_count) {
  const Word& word = lexicon.words()[form.word];
  FormRole role{};
  if (form.is_syllabic) return role;  // such names are mined and ranked in names/
  if (form.acronym != kNone)
    role.acronym_rate = kAcronymSample / static_cast<float>(lexicon.acronyms()[form.acronym].count);
  const bool is_number = form.shape == Shape::kNumber;
  if (!form.word || (is_number && word.bytes > 3) || (word.count < min_count && !form.heads[0])) return role;
  // Among a large corpus's countless clauses, one with "is" or "which" is not worth counting unless it is capitalised.
  if (min_count > 2 && form.shape == Shape::kLower && form.is_function_word && !form.is_linking_word) return role;
  role.word = form.word | (is_capitalised(form.shape) ? kCapitalised : 0) | (form.is_function_word ? kFunctionWord : 0);
  if (word.language == Languages::kNoLanguage && !is_number) return role;
  role.longest = kLongestByLetters;
  // Where case shows names, one that starts with a function word is capitalised or hyphenated: per-hop behaviour.
  role.needs_hyphen = is_number || (form.is_function_word && form.shape == Shape::kLower);
  role.has_heads = form.heads[0] || form.heads[1];
  if (count_chars(lexicon.word_key(form.word)) >= 3 && !role.needs_hyphen && word.count >= min_count) {
    role.single_rate = kSingleWordSample / static_cast<float>(word.count);
  }
  return role;
}

struct Start {
  uint32_t position, first_word, bucket, length;
};

class RunMaker {
 public:
  RunMaker(const LinkedShard& shard, const Proposer& proposer, size_t parts)
      : shard_(shard), seed_(proposer.settings().seed), parts_(parts), writer_(parts) {
    for (const Form& form : shard.forms())
      roles_.push_back(role_of(shard.lexicon(), form, proposer.settings().min_count));
    words_.resize(shard.shard().tokens.size() + kMostPhraseWords);
    starts_.reserve(words_.size());
  }

  std::vector<Blob> make(TopicModel topics) {
    std::vector<size_t> ends;
    for (const Document& document : shard_.documents()) {
      find_starts(document);
      ends.push_back(starts_.size());
    }
    writer_.allocate();
    Passages passages(topics);
    std::vector<ContextId> contexts;
    for (size_t index = 0; index < ends.size(); ++index) {
      const Document& document = shard_.documents()[index];
      shard_.read_contexts(document, contexts);
      passages.read(contexts);
      signs_.clear();
      for (size_t at = 0; at < contexts.size(); at += kPassageTokens) signs_.push_back(signs_of(passages.topics(at)));
      for (size_t start = index ? ends[index - 1] : 0; start < ends[index]; ++start) {
        poll_interrupt(start);
        if (start + kAhead < starts_.size()) writer_.prefetch_place(starts_[start + kAhead].bucket);
        write(document, starts_[start]);
      }
      sample_acronyms(document);
    }
    std::vector<Blob> blobs = writer_.finish();
    blobs.emplace_back().add(acronym_signs_);
    return blobs;
  }

 private:
  // Backwards, so that the distance to the next break is at hand.
  void find_starts(const Document& document) {
    uint32_t reach = 0;
    Gap gap_after = Gap::kParagraph;
    const size_t first = starts_.size();
    size_t count = first;
    starts_.resize(first + kStartsPerToken * (document.end - document.begin));
    for (uint32_t at = document.end; at-- > document.begin;) {
      poll_interrupt(at);
      const FormRole& role = roles_[shard_.local_form(at)];
      const Gap gap = shard_.gap(at);
      const uint32_t word = words_[at] =
          role.word | (gap == Gap::kComma) * kAfterComma | (gap == Gap::kHyphen) * kAfterHyphen;
      reach = (role.word != 0) * (1 + joins_phrase(gap_after) * reach);
      const uint32_t length = std::min<uint32_t>(reach, role.longest);
      const bool starts = (length >= 2) & (!role.needs_hyphen | (gap_after == Gap::kHyphen));
      starts_[count] = {at, word, 0, length};
      count += starts;
      for (size_t index = 0; role.has_heads && index < 2; ++index) {
        const uint32_t head = shard_.form(at).heads[index];
        starts_[count] = {at, head | (word & ~kWordMask), 0, length};
        count += starts & (head != 0);
      }
      starts_[count] = {at, word, 0, 1};
      count += draw(seed_, document, at - document.begin) < role.single_rate;
      gap_after = gap;
    }
    starts_.resize(count);
    for (size_t index = first; index < count; ++index) {
      Start& start = starts_[index];
      start.bucket = bucket_of(start.first_word & kWordMask,
                               (start.length > 1) * (words_[start.position + 1] & kWordMask), parts_);
      writer_.expect(start.bucket, kPhraseHeader + start.length);
    }
  }

  void write(const Document& document, const Start& start) {
    uint32_t* run = writer_.place(start.bucket, kPhraseHeader + start.length) + kPhraseHeader;
    const bool follows_word = shard_.gap(start.position) < Gap::kComma;
    run[kLeftSlot] = follows_word * words_[start.position - follows_word];
    run[kDocumentSlot] = static_cast<uint32_t>(document.hash) << kLengthBits | start.length;
    std::memcpy(run + kSignsSlot, &signs_[(start.position - document.begin) / kPassageTokens], sizeof(TopicSigns));
    std::memcpy(run, &words_[start.position], kMostPhraseWords * sizeof(uint32_t));
    run[0] = start.first_word;
    run[start.length - 1] |= kLastWord;
  }

  void sample_acronyms(const Document& document) {
    for (uint32_t at = document.begin; at < document.end; ++at) {
      const float rate = roles_[shard_.local_form(at)].acronym_rate;
      if (rate == 0) continue;
      const Form& form = shard_.form(at);
      const TopicSigns signs = signs_[(at - document.begin) / kPassageTokens];
      const float drawn = draw(seed_, document, at - document.begin);
      if (drawn < rate) acronym_signs_.push_back({form.acronym, signs});
      if (form.literal_acronym != kNone &&
          drawn * static_cast<float>(shard_.lexicon().acronyms()[form.literal_acronym].count) < kAcronymSample) {
        acronym_signs_.push_back({form.literal_acronym, signs});
      }
    }
  }

  const LinkedShard& shard_;
  uint64_t seed_;
  size_t parts_;
  RunWriter writer_;
  std::vector<FormRole> roles_;
  std::vector<uint32_t> words_;
  Buffer<Start> starts_;
  std::vector<TopicSigns> signs_;
  std::vector<AcronymSigns> acronym_signs_;
};

}  // namespace

std::vector<Blob> write_phrase_runs(const LinkedShard& shard, const Proposer& proposer, TopicModel topics,
                                    size_t parts) {
  return RunMaker(shard, proposer, parts).make(topics);
}

void SignTally::flush() {
  const auto* bytes = reinterpret_cast<const uint8_t*>(recent_.data());
  for (size_t sign = 0; sign < 64; ++sign) set_[sign] += bytes[sign];
  recent_.fill(0);
}

std::array<int8_t, 64> SignTally::direction() {
  flush();
  int64_t squares = 0;
  for (const int32_t set : set_) squares += int64_t{2 * set - total_} * (2 * set - total_);
  const float scale = 127 / std::max(1.0f, std::sqrt(static_cast<float>(squares)));
  std::array<int8_t, 64> direction;
  for (size_t sign = 0; sign < 64; ++sign) {
    direction[sign] = static_cast<int8_t>(static_cast<int32_t>(static_cast<float>(2 * set_[sign] - total_) * scale));
  }
  return direction;
}

AcronymDirections::AcronymDirections(const Lexicon& lexicon, const std::vector<Bytes>& samples)
    : directions_(lexicon.acronyms().size()) {
  // A range of acronyms at a time, since a tally is several times the size of a direction.
  constexpr size_t kRange = 1 << 16;
  for (size_t first = 0; first < directions_.size(); first += kRange) {
    std::vector<SignTally> tallies(std::min(kRange, directions_.size() - first));
    for (const Bytes& blob : samples) {
      for (const AcronymSigns& sample : BlobReader(blob).next<AcronymSigns>()) {
        if (sample.acronym - first < tallies.size()) tallies[sample.acronym - first].add(sample.signs);
      }
    }
    for (size_t index = 0; index < tallies.size(); ++index) directions_[first + index] = tallies[index].direction();
  }
}

}  // namespace acrofast
