// The sites of words that announce a definition: "stands for", "hereinafter".
#include "definitions/sites.h"

namespace acrofast::definitions {
namespace {

using F = Feature;

}  // namespace

// "X는 Y의 약자", where the short form is the topic of the sentence, or stands before the bracket.
void SiteFinder::read_subject(size_t expansion_end) {
  size_t at = expansion_end;
  for (size_t words = 0; words < 12 && at > 0; ++words) {
    const size_t begin = skip_back(text_, at, ~kWhite), end = skip_back(text_, begin, kBlank | kComma);
    if (end == begin) return;
    const size_t topic = cues_.before(text_, end, Cue::kTopic);
    FeatureSet features = only(F::kStandsFor);
    if (topic < end) add(word_before(end_before(topic, features)), {begin, expansion_end}, false, features);
    at = end;
  }
}

Span<Site> SiteFinder::at_cue(size_t at) {
  count_ = 0;
  if (at < cue_end_ || !cues_.may_start(text_, at, kAnnouncing)) return found();
  if (cues_.after(text_, at, Cue::kExpansionPrecedes) > at) read_subject(skip_back(text_, at, kQuote));
  for (const Cue kind : {Cue::kExpansionFollows, Cue::kAcronymFollows, Cue::kAlias}) {
    if (cues_.after(text_, at, kind) == at) continue;
    FeatureSet features = 0, ignored = 0;
    cue_end_ = skip_cues(at, ignored);
    const size_t next = skip(text_, cue_end_, kQuote);
    size_t end = skip_fillers_back(at);
    const bool may_have_particle = sign_before(text_, end) == kWord && sign_at(text_, end) != kComma;
    if (may_have_particle) end = cues_.before(text_, end, Cue::kTopic);
    end = end_before(skip_back(text_, end, kHyphen), features);
    if (end == 0 || next >= text_.size()) break;
    const Range before = word_before(end), after = word_after(next);
    if (kind == Cue::kExpansionFollows || stands_out(before)) {
      add(before, {next, text_.size()}, true,
          features | only(kind == Cue::kExpansionFollows ? F::kStandsFor : F::kAliased));
    }
    if (kind == Cue::kAcronymFollows || (kind == Cue::kAlias && stands_out(after))) {
      features |= only(F::kBareCue, skip_back(text_, cue_end_, kWhite) == cues_.after(text_, at, kind) &&
                                        next == cue_end_ && skip_back(text_, at, kWhite) == end);
      features |= only(kind == Cue::kAlias ? F::kAliased : F::kNamed) | only(F::kQuoted, next > cue_end_);
      add_with_particles(after, {0, end}, false, features);
    }
    break;
  }
  return found();
}

}  // namespace acrofast::definitions
