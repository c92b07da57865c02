// The ways in which punctuation or a cue can pair a short form with a stretch of text.
#pragma once

#include <array>
#include <string_view>

#include "base/span.h"
#include "definitions/model.h"
#include "definitions/signs.h"

namespace acrofast::definitions {

constexpr size_t kLongestPlainForm = 8, kMaxAsciiWord = 24;  // bytes
constexpr Signs kPadding = kWhite | kInvisible;
constexpr Signs kInWord = kWord | kHyphen | kSlash | kJoiner | kDot | kInvisible;

inline bool is_capital(char byte) { return byte >= 'A' && byte <= 'Z'; }

// What to skip at the start of a long form that is the text of a link.
inline Signs link_opening(std::string_view text, size_t at) { return text[at] == '[' ? Signs{kOpening} : 0; }

struct Site {
  Range acronym;
  Range limits;  // the long form starts at their beginning if it follows, and otherwise ends at their end
  bool follows;
  FeatureSet features;

  // Its punctuation mostly means something else, so the letters must fit well.
  bool is_loose() const;
};

// The sites of one trigger exclude each other. They are valid until the next call.
class SiteFinder {
 public:
  explicit SiteFinder(const DefinitionModel& model) : languages_(model.languages()), cues_(model.cues()) {}

  void start(std::string_view text) { text_ = text, separator_end_ = cue_end_ = 0; }

  // Call these in the order of the text.
  Span<Site> at_sign(size_t at);
  Span<Site> at_cue(size_t at);

 private:
  void read_bracket(size_t opening, size_t inside);
  void read_explanation(size_t end, Range inside, FeatureSet features);
  void read_items(size_t end, Range inside, FeatureSet features);
  void read_alternative(Range item, size_t end, FeatureSet features);
  void read_item(Range item, size_t expansion_end, FeatureSet features);
  void read_separator(size_t at);
  void read_entry(size_t end, size_t expansion_begin, FeatureSet features);
  void read_reversed(size_t expansion_end, size_t begin, FeatureSet features);
  void read_subject(size_t expansion_end);

  size_t skip_cues(size_t at, FeatureSet& features) const;
  size_t skip_fillers_back(size_t at) const;
  size_t end_before(size_t opening, FeatureSet& features) const;
  Range word_before(size_t end) const;
  Range word_after(size_t begin) const;
  Range undecorated(Range range, FeatureSet& features) const;
  Spotting spotting_at(size_t at) const;
  bool stands_out(Range word) const;
  bool starts_alike(size_t acronym, size_t expansion) const;
  bool gives_letter(size_t end, Range acronym) const;

  void add(Range acronym, Range limits, bool follows, FeatureSet features);
  void add_with_particles(Range acronym, Range limits, bool follows, FeatureSet features);
  Span<Site> found() const { return {sites_.data(), count_}; }

  const Languages& languages_;
  const Cues& cues_;
  std::string_view text_;
  size_t separator_end_ = 0, cue_end_ = 0;
  std::array<Site, 12> sites_;
  size_t count_ = 0;
};

}  // namespace acrofast::definitions
