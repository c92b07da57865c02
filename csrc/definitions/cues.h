// The phrases that announce a definition. docs/definitions.md describes each kind.
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/strings.h"

namespace acrofast::definitions {

enum class Cue : uint8_t {
  kExpansionFollows,
  kExpansionPrecedes,
  kAcronymFollows,
  kAlias,
  kFiller,
  kClosing,
  kParticle,
  kTopic,
  kReference,
  kCompound,
  kBound,
  kCount
};

using CueSet = uint16_t;
constexpr CueSet only(Cue kind) { return static_cast<CueSet>(1 << static_cast<int>(kind)); }
constexpr CueSet kAnnouncing =
    only(Cue::kExpansionFollows) | only(Cue::kExpansionPrecedes) | only(Cue::kAcronymFollows) | only(Cue::kAlias);

// Phrases by kind, in lower case and in every normal form that should match.
using CueLists = std::map<std::string, std::vector<std::string>>;

class Cues {
 public:
  // Throws std::invalid_argument for an unknown kind or an empty phrase.
  explicit Cues(const CueLists& lists);

  // A quick test by the next three bytes. It passes wherever a phrase of one of these kinds starts.
  bool may_start(std::string_view text, size_t at, CueSet kinds) const {
    return at < text.size() && (starts_[start_slot(text, at)] & kinds);
  }

  // The end of the longest such phrase that starts at `at`, or else `at`. Any white space matches a space.
  size_t after(std::string_view text, size_t at, Cue kind) const {
    return may_start(text, at, only(kind)) ? longest_after(text, at, kind) : at;
  }
  // The start of the longest such phrase that ends at `at`, or else `at`.
  size_t before(std::string_view text, size_t at, Cue kind) const;

  // The character that a folded word may be written as (2 for "two"), or 0.
  char32_t symbol_of(std::string_view word) const {
    const uint32_t id = spelled_.find(word);
    return id == kNone ? 0 : symbols_[id];
  }

  const StringTable& spelled() const { return spelled_; }

  // The phrases to look for in running text.
  std::vector<std::string> announcing() const;

 private:
  struct List {
    std::vector<std::string> phrases;  // longest first
    std::array<bool, 256> ends{};
  };

  // Only letters count, in either case, and only up to the first byte that is none.
  static size_t start_slot(std::string_view text, size_t at) {
    uint32_t key = 0;
    for (const size_t end = std::min(text.size(), at + 3); at < end && is_letter_byte(text[at]); ++at) {
      key = key << 8 | static_cast<uint8_t>(text[at] | 32);
    }
    return key * 0x9E3779B1u >> 20;
  }
  static bool is_letter_byte(char byte) {
    return static_cast<uint8_t>((byte | 32) - 'a') < 26 || static_cast<uint8_t>(byte) >= 128;
  }

  size_t longest_after(std::string_view text, size_t at, Cue kind) const;
  const List& list(Cue kind) const { return lists_[static_cast<size_t>(kind)]; }

  std::array<List, static_cast<size_t>(Cue::kCount)> lists_;
  std::array<CueSet, 4096> starts_{};
  StringTable spelled_;
  std::u32string symbols_;
};

}  // namespace acrofast::definitions
