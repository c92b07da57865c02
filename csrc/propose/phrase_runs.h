// The runs (count/runs.h) from which frequent phrases are proposed.
#pragma once

#include "corpus/linked_shard.h"
#include "count/runs.h"
#include "propose/candidates.h"
#include "topics/passages.h"

namespace acrofast {

// The header: the word before the run (0 after punctuation), a tag of its document above its length, and its
// topic signs.
constexpr int kLeftSlot = -4, kDocumentSlot = -3, kSignsSlot = -2;
constexpr uint32_t kPhraseHeader = 4, kLengthBits = 4;

inline uint32_t document_of(Run run) { return run[kDocumentSlot] >> kLengthBits; }
inline uint32_t length_of(Run run) { return run[kDocumentSlot] & ((1 << kLengthBits) - 1); }

// Beside each word's id.
constexpr uint32_t kCapitalised = 1u << 26, kAfterComma = 1u << 27, kAfterHyphen = 1u << 28, kFunctionWord = 1u << 29;

// The signs of a topic vector's first 64 components: enough to tell roughly what a place is about, in eight bytes.
using TopicSigns = uint64_t;

struct AcronymSigns {
  uint64_t acronym;
  TopicSigns signs;
};

// One blob for each part, then one with a sample of AcronymSigns.
std::vector<Blob> write_phrase_runs(const LinkedShard& shard, const Proposer& proposer, TopicModel topics,
                                    size_t parts);

// Counts, for each of the 64 signs, how many more are set than clear.
class SignTally {
 public:
  void add(TopicSigns signs) {
    for (size_t bit = 0; bit < 8; ++bit) recent_[bit] += signs >> bit & 0x0101010101010101;
    if (++total_ % 255 == 0) flush();
  }
  // Of length 127, or zero.
  std::array<int8_t, 64> direction();

 private:
  void flush();

  std::array<uint64_t, 8> recent_{};  // a byte for each sign
  std::array<int32_t, 64> set_{};
  int32_t total_ = 0;
};

// The mean topic signs of every acronym.
class AcronymDirections {
 public:
  AcronymDirections(const Lexicon& lexicon, const std::vector<Bytes>& samples);

  const int8_t* operator[](uint32_t acronym) const { return directions_[acronym].data(); }

 private:
  std::vector<std::array<int8_t, 64>> directions_;
};

}  // namespace acrofast
