#include "definitions/cues.h"

#include <stdexcept>

#include "definitions/signs.h"

namespace acrofast::definitions {
namespace {

constexpr std::string_view kKindNames[] = {"expansion follows",
                                           "expansion precedes",
                                           "acronym follows",
                                           "alias",
                                           "filler",
                                           "closing",
                                           "particle",
                                           "topic",
                                           "reference",
                                           "compound",
                                           "bound"};

uint8_t lowered(char byte) { return static_cast<uint8_t>(byte >= 'A' && byte <= 'Z' ? byte + 32 : byte); }

// These are written onto the word before them.
bool attaches(Cue kind) {
  return kind == Cue::kParticle || kind == Cue::kTopic || kind == Cue::kClosing || kind == Cue::kExpansionPrecedes;
}

bool splits_word(std::string_view text, size_t at) { return sign_before(text, at) & sign_at(text, at) & kWord; }

size_t match_forward(std::string_view text, size_t at, std::string_view phrase) {
  for (const char byte : phrase) {
    if (byte == ' ' && (sign_at(text, at) & kWhite)) {
      at = skip(text, at, kWhite);
    } else if (at >= text.size() || lowered(text[at++]) != static_cast<uint8_t>(byte)) {
      return kNowhere;
    }
  }
  return at;
}

size_t match_backward(std::string_view text, size_t at, std::string_view phrase) {
  for (auto byte = phrase.rbegin(); byte != phrase.rend(); ++byte) {
    if (*byte == ' ' && (sign_before(text, at) & kWhite)) {
      at = skip_back(text, at, kWhite);
    } else if (at == 0 || lowered(text[--at]) != static_cast<uint8_t>(*byte)) {
      return kNowhere;
    }
  }
  return at;
}

}  // namespace

Cues::Cues(const CueLists& lists) {
  for (const auto& [kind, phrases] : lists) {
    if (std::count(phrases.begin(), phrases.end(), "")) throw std::invalid_argument("a cue is empty: " + kind);
    if (count_chars(kind) == 1) {
      for (const std::string& word : phrases) {
        if (spelled_.add(word) == symbols_.size()) symbols_ += char_at(kind, 0);
      }
      continue;
    }
    const auto* name = std::find(std::begin(kKindNames), std::end(kKindNames), kind);
    if (name == std::end(kKindNames)) throw std::invalid_argument("unknown kind of cue: " + kind);
    List& made = lists_[static_cast<size_t>(name - kKindNames)];
    made.phrases = phrases;
    std::stable_sort(made.phrases.begin(), made.phrases.end(),
                     [](const std::string& a, const std::string& b) { return a.size() > b.size(); });
    for (const std::string& phrase : phrases) {
      made.ends[lowered(phrase.back())] = true;
      const CueSet bit = only(static_cast<Cue>(name - kKindNames));
      starts_[start_slot(phrase, 0)] |= bit;
      // The slot of a phrase of two bytes depends on what follows it, unless that is no letter.
      for (int next = 128; phrase.size() < 3 && !is_ascii(phrase) && next < 256; ++next) {
        starts_[start_slot(phrase + static_cast<char>(next), 0)] |= bit;
      }
    }
  }
}

size_t Cues::longest_after(std::string_view text, size_t at, Cue kind) const {
  const uint8_t first = lowered(text[at]);
  if (!attaches(kind) && splits_word(text, at)) return at;
  for (const std::string& phrase : list(kind).phrases) {
    if (static_cast<uint8_t>(phrase.front()) != first) continue;
    const size_t end = match_forward(text, at, phrase);
    if (end != kNowhere && (kind == Cue::kExpansionPrecedes || !splits_word(text, end))) return end;
  }
  return at;
}

size_t Cues::before(std::string_view text, size_t at, Cue kind) const {
  if (at == 0) return at;
  const uint8_t last = lowered(text[at - 1]);
  if (!list(kind).ends[last]) return at;
  for (const std::string& phrase : list(kind).phrases) {
    if (static_cast<uint8_t>(phrase.back()) != last) continue;
    const size_t begin = match_backward(text, at, phrase);
    if (begin != kNowhere && (attaches(kind) || !splits_word(text, begin))) return begin;
  }
  return at;
}

std::vector<std::string> Cues::announcing() const {
  std::vector<std::string> phrases;
  for (const Cue kind : {Cue::kExpansionFollows, Cue::kExpansionPrecedes, Cue::kAcronymFollows, Cue::kAlias}) {
    phrases.insert(phrases.end(), list(kind).phrases.begin(), list(kind).phrases.end());
  }
  return phrases;
}

}  // namespace acrofast::definitions
