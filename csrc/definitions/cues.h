// The phrases that announce a definition. docs/definitions.md describes each kind.
#pragma once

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

// Phrases by kind, in lower case and in every normal form that should match.
using CueLists = std::map<std::string, std::vector<std::string>>;

class Cues {
 public:
  // Throws std::invalid_argument for an unknown kind or an empty phrase.
  explicit Cues(const CueLists& lists);

  // The end of the longest such phrase that starts at `at`, or else `at`. Any white space matches a space.
  size_t after(std::string_view text, size_t at, Cue kind) const;
  // The start of the longest such phrase that ends at `at`, or else `at`.
  size_t before(std::string_view text, size_t at, Cue kind) const;

  // The character that a folded word may be written as (2 for "two"), or 0.
  char32_t symbol_of(std::string_view word) const {
    const uint32_t id = spelled_.find(word);
    return id == kNone ? 0 : symbols_[id];
  }

  // The phrases to look for in running text.
  std::vector<std::string> announcing() const;

 private:
  struct List {
    std::vector<std::string> phrases;  // longest first
    std::array<bool, 256> starts{}, ends{};
  };

  const List& list(Cue kind) const { return lists_[static_cast<size_t>(kind)]; }

  std::array<List, static_cast<size_t>(Cue::kCount)> lists_;
  StringTable spelled_;
  std::u32string symbols_;
};

}  // namespace acrofast::definitions
