#include <utility>

#include "base/interrupt.h"
#include "propose/proposals.h"

namespace acrofast {
namespace {

constexpr size_t kMostLetters = 8, kMostWords = 9;
constexpr size_t kFilterBits = 1 << 14;

// Up to eight letters, a byte each. Letters of one alphabet differ in that byte.
using Letters = uint64_t;

Letters letters_of(const Languages& languages, std::string_view text, size_t most) {
  Letters letters = 0;
  size_t count = 0;
  for (size_t at = 0; at < text.size() && count < most;) {
    const char32_t c = next_char(text, at);
    if (is_alphanumeric(c)) letters = letters << 8 | (languages.fold(c) % 255 + 1), ++count;
  }
  return letters;
}

int bits_in(Letters letters) {
  int bits = 0;
  for (; letters; letters >>= 8) bits += 8;
  return bits;
}

struct FormLetters {
  Letters acronym = 0;  // of the spotted acronym that it is
  uint32_t whole = 0;   // the same, if it is short enough to give them all to another
  uint8_t initial = 0;
  bool may_skip = false, may_be_edge = false, is_capitalised = false;
};

class NearbyProposals {
 public:
  NearbyProposals(const LinkedShard& shard, const Proposer& proposer)
      : shard_(shard), lexicon_(shard.lexicon()), proposer_(proposer), seen_in_(lexicon_.acronyms().size(), kNone) {
    for (const Form& form : shard.forms()) {
      FormLetters& letters = forms_.emplace_back();
      if (!form.word || form.is_syllabic || form.shape == Shape::kNumber) continue;
      letters.initial = static_cast<uint8_t>(letters_of(lexicon_.languages(), lexicon_.word_key(form.word), 1));
      letters.may_skip = form.is_linking_word;
      letters.may_be_edge = !form.is_function_word;
      letters.is_capitalised = is_capitalised(form.shape);
      if (form.acronym == kNone || !lexicon_.acronyms()[form.acronym].is_spotted) continue;
      const std::string& key = lexicon_.acronyms()[form.acronym].key;
      const size_t count = count_alphanumerics(key);
      if (count >= 2 && count <= kMostLetters) letters.acronym = letters_of(lexicon_.languages(), key, kMostLetters);
      if (count <= 4 && form.shape == Shape::kCapitals) letters.whole = static_cast<uint32_t>(letters.acronym);
    }
  }

  std::vector<Blob> propose() {
    for (const Document& document : shard_.documents()) {
      document_ = &document;
      if (!index_acronyms()) continue;
      for (start_ = document.begin; start_ + 1 < document.end; ++start_) {
        poll_interrupt(start_);
        const FormLetters& first = forms_[shard_.local_form(start_)];
        const FormLetters& second = forms_[shard_.local_form(start_ + 1)];
        const bool may_match =
            may_be_known(Letters{first.initial} << 8 | second.initial) | second.may_skip | (first.whole != 0);
        if (first.may_be_edge & may_match & joins_phrase(shard_.gap(start_ + 1))) extend(start_, 0, true);
      }
    }
    return proposer_.split_by_part(candidates_);
  }

 private:
  static size_t filter_bit(Letters letters) { return letters * 0x9e3779b97f4a7c15 >> 50; }
  bool may_be_known(Letters letters) const { return filter_[filter_bit(letters) / 64] >> filter_bit(letters) % 64 & 1; }

  // Enters every start of each acronym that the document uses and does not define.
  bool index_acronyms() {
    for (uint32_t index = document_->first_definition; index < document_->last_definition; ++index) {
      const uint32_t defined = shard_.form(shard_.shard().definitions[index].position).acronym;
      if (defined != kNone) seen_in_[defined] = document_->begin;
    }
    starts_.reset(64);
    filter_.fill(0);
    for (uint32_t at = document_->begin; at < document_->end; ++at) {
      const Letters letters = forms_[shard_.local_form(at)].acronym;
      if (!letters) continue;
      const uint32_t acronym = shard_.form(at).acronym;
      if (std::exchange(seen_in_[acronym], document_->begin) == document_->begin) continue;
      for (Letters start = letters; start; start >>= 8) {
        starts_.at(start, kNone);
        filter_[filter_bit(start) / 64] |= uint64_t{1} << filter_bit(start) % 64;
      }
      starts_.at(letters) = acronym;
    }
    return starts_.size() > 0;
  }

  void extend(uint32_t at, Letters so_far, bool is_titled) {
    const FormLetters& form = forms_[shard_.local_form(at)];
    if (!form.initial) return;
    is_titled &= form.is_capitalised || form.may_skip;
    const bool goes_on = at + 1 - start_ < kMostWords && joins_phrase(shard_.gap(at + 1));
    for (const Letters piece : {Letters{form.initial}, Letters{form.whole}}) {
      if (!piece) continue;
      const int bits = bits_in(piece);
      const Letters letters = so_far << bits | piece;
      const uint32_t* acronym = so_far >> (64 - bits) == 0 && may_be_known(letters) ? starts_.find(letters) : nullptr;
      if (!acronym) continue;
      // Any two words fit a short acronym, so its phrase must at least look like a name.
      const bool stands_out = letters >> 16 != 0 || is_titled;
      if (*acronym != kNone && at > start_ && form.may_be_edge && stands_out) offer(*acronym, at + 1, is_titled);
      if (goes_on) extend(at + 1, letters, is_titled);
    }
    if (goes_on && form.may_skip) extend(at + 1, so_far, is_titled);
  }

  bool is_edge(uint32_t neighbour, Gap gap, bool is_titled) const {
    const FormLetters& form = forms_[shard_.local_form(neighbour)];
    return gap >= Gap::kComma || !form.may_be_edge || (is_titled && !form.is_capitalised);
  }

  void offer(uint32_t acronym, uint32_t end, bool is_titled) {
    Candidate candidate{};
    candidate.acronym = acronym;
    candidate.origin = Origin::kNearby;
    candidate.length = static_cast<uint8_t>(end - start_);
    CueValues cues{};
    for (uint32_t at = start_; at < end; ++at) {
      candidate.words[at - start_] = shard_.form(at).word;
      candidate.phrase = extend_phrase(candidate.phrase, lexicon_.words()[shard_.form(at).word]);
      if (at > start_ && shard_.gap(at) == Gap::kComma) cues[cue::comma] = 1;
      if (!forms_[shard_.local_form(at)].may_be_edge) candidate.prior -= 0.5f;
    }
    if (proposer_.is_circular(candidate)) return;
    cues[cue::titled] = is_titled;
    cues[cue::left_edge] = start_ == document_->begin || is_edge(start_ - 1, shard_.gap(start_), is_titled);
    cues[cue::right_edge] = is_edge(end, shard_.gap(end), is_titled);
    cues[cue::length] = std::log(static_cast<float>(candidate.length));
    candidate.prior += 3 * cues[cue::titled] + cues[cue::left_edge] + cues[cue::right_edge] - 2 * cues[cue::comma];
    candidate.set_cues(cues);

    auto& [index, last_document] = found_.at(mix(candidate.phrase, acronym), {kNone, kNone});
    if (index == kNone) {
      index = static_cast<uint32_t>(candidates_.size());
      candidates_.push_back(candidate);
    }
    Candidate& known = candidates_[index];
    candidate.documents = known.documents += std::exchange(last_document, document_->begin) != document_->begin;
    if (candidate < known) known = candidate;
  }

  const LinkedShard& shard_;
  const Lexicon& lexicon_;
  const Proposer& proposer_;
  std::vector<FormLetters> forms_;
  std::vector<uint32_t> seen_in_;
  const Document* document_ = nullptr;
  uint32_t start_ = 0;
  HashMap<uint32_t> starts_;
  std::array<uint64_t, kFilterBits / 64> filter_;
  HashMap<std::pair<uint32_t, uint32_t>> found_;
  std::vector<Candidate> candidates_;
};

}  // namespace

std::vector<Blob> propose_nearby(const LinkedShard& shard, const Proposer& proposer) {
  return NearbyProposals(shard, proposer).propose();
}

}  // namespace acrofast
