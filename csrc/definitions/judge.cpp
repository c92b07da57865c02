#include "definitions/judge.h"

#include <cmath>

#include "definitions/objections.h"
#include "definitions/reach.h"
#include "definitions/writing.h"

namespace acrofast::definitions {
namespace {

using F = Feature;

constexpr float kHopeless = -6;   // log-odds
constexpr float kBeam = 4.5f;     // how far a match's letters may score below the best match's
constexpr float kSettled = 3.5f;  // log-odds above which no other order of letters is tried
constexpr float kUnshuffled = 2;  // and above which only whole pieces are moved
constexpr float kCloseEdges = 0.6f, kSyllabicDoubt = 0.01f;
constexpr float kMostFromShape = 6;  // about the most that a long form gains besides its letters
constexpr size_t kMaxReviewed = 3, kMaxEnds = 6, kOrphanParts = 1;

bool better(const Candidate& a, const Candidate& b) { return a.score > b.score; }

// The rule of Schwartz and Hearst, with more room where a syllable may stand for a whole clause of a title.
size_t word_limit(const ShortForm& form) {
  return form.spotting == Spotting::kNone ? 30 : std::min(form.size + 4, 2 * form.size + 1);
}

// Whether a lone letter or a Roman numeral is one of a run of labels: (A) ... (B).
bool is_in_sequence(std::string_view text, Range acronym) {
  const std::string_view written = acronym.in(text);
  if (written.find_first_not_of("IVXivx") == kNowhere) {
    for (const std::string_view label : {"(I)", "(II)", "(i)", "(ii)"}) {
      if (label[1] / 32 == written[0] / 32 && occurs_near(text, acronym, label, true)) return true;
    }
  }
  if (acronym.size() != 1) return false;
  for (const int step : {-1, 1}) {
    const char label[] = {'(', static_cast<char>(text[acronym.begin] + step), ')'};
    if (occurs_near(text, acronym, {label, 3}, true)) return true;
  }
  return false;
}

}  // namespace

// A form with one capital or none is believed mainly because the text goes on to use it.
void Judge::tally_plain(const Site& site, const ShortForm& form, Tally& tally) {
  if (!plain_) plain_ = {occurs_near(text_, site.acronym, site.acronym.in(text_)), is_in_sequence(text_, site.acronym)};
  tally.add(F::kPlainRecurs, plain_->recurs ? 0.5f : -0.5f);
  tally.add(F::kLoneWord, !plain_->recurs && (form.shape & only(F::kWordLike)));
  tally.add(F::kInSequence, plain_->in_sequence);
}

void Judge::consider(const Site& site, const ShortForm& form, Stretch stretch, const Taken& taken, bool is_shuffled) {
  const size_t row = model_.row_of(form.language, site.is_loose());
  FeatureRow features;
  if (examples_) features.fill(0);
  Tally tally(model_.weights(row), examples_ ? &features : nullptr);
  const LongForm long_form{text_, form, phrase_, stretch, taken, site.follows};
  if (!long_form.tally(tally)) return;
  tally.add(site.features | form.shape);
  // "Reverse Address Resolution (RARP) Protocol": the long form goes on after the bracket.
  if (!site.follows && taken[form.size - 1] == Phrase::kNoUnit &&
      form.letters[form.size - 1].if_dropped == F::kDroppedLast) {
    const char32_t next = char_at(text_, skip(text_, site.acronym.end, kClosing | kWhite));
    tally.add(F::kUnfinished, to_lower(next) == form.letters[form.size - 1].folded);
  }
  if (is_shuffled) {
    tally.add(F::kShuffled), tally.add(F::kInitial, static_cast<float>(form.size));
  } else {
    matcher_.tally(taken, tally);
  }
  const Language* language = model_.languages().at(form.language);
  if (tally.score() < kHopeless || is_ruled_out(site, long_form, language)) return;
  if (form.spotting == Spotting::kCapitals && (form.capitals <= 1 || (form.shape & only(F::kRoman))))
    tally_plain(site, form, tally);

  Candidate made{site.acronym,
                 long_form.range(language),
                 tally.score(),
                 static_cast<uint32_t>(row),
                 0,
                 0,
                 static_cast<uint8_t>(form.size),
                 form.spotting};
  for (size_t part = stretch.first + 1, breaks = 0; part <= stretch.last; ++part) {
    if (phrase_.parts[part].gap != (kHyphen | kBreak)) continue;
    const bool gives = std::count(taken.begin(), taken.begin() + form.size, phrase_.parts[part].first_unit);
    made.starts |= uint64_t{gives} << breaks++;
  }
  // One reading of a pair is enough; when there is no room, the worst makes way.
  Candidate* const end = candidates_.data() + count_;
  Candidate* slot = std::find_if(candidates_.data(), end, [&](const Candidate& other) {
    return other.acronym == made.acronym && other.expansion == made.expansion;
  });
  if (slot == end && count_ == candidates_.size()) slot = std::max_element(candidates_.data(), end, better);
  if (slot != end && slot->score >= made.score) return;
  if (examples_) {
    made.example = slot == end ? static_cast<uint32_t>(examples_->size()) : slot->example;
    if (slot == end) examples_->emplace_back();
    (*examples_)[made.example] = {triggers_, made, features};
  }
  count_ += slot == end;
  *slot = made;
  best_score_ = std::max(best_score_, made.score);
}

void Judge::propose_starts(const Site& site, const ShortForm& form, size_t last) {
  const FeatureRow& weights = model_.weights(model_.row_of(form.language, site.is_loose()));
  const size_t orphan_parts = form.spotting == Spotting::kNone ? Phrase::kMaxParts : site.is_loose() ? 0 : kOrphanParts;
  matcher_.start(form, phrase_, last, model_.languages().at(form.language));
  matcher_.match(weights, orphan_parts);
  Tally of_site(weights);
  of_site.add(site.features | form.shape);
  float floor = kHopeless / 2 - kMostFromShape - of_site.score();
  for (size_t part = 0; part <= last; ++part) floor = std::max(floor, matcher_.score_from(part) - kBeam);
  const auto& parts = phrase_.parts;
  for (size_t part = 0; part <= last; ++part) {
    if (matcher_.score_from(part) < floor) continue;
    const Taken taken = matcher_.taken_from(part);
    if (site.follows) {
      consider(site, form, {0, last}, taken);
      continue;
    }
    size_t word = part;
    while (!parts[word].starts_word) --word;
    if (word < part && !parts[part].in_bracket) consider(site, form, {part, last}, taken);
    if (parts[word].in_bracket && !(parts[word].gap & kOpening)) continue;
    consider(site, form, {word, last}, taken);
    // Words that give no letter may still open a name that is quoted.
    if (sign_at(text_, site.limits.end) != kQuote && form.spotting != Spotting::kNone) continue;
    size_t quoted = word;
    while (quoted > 0 && !(parts[quoted].gap & kQuote)) --quoted;
    if (quoted < word && sign_before(text_, parts[quoted].range.begin) == kQuote)
      consider(site, form, {quoted, last}, taken);
  }
}

void Judge::propose_ends(const Site& site, const ShortForm& form) {
  if (!site.follows) return propose_starts(site, form, phrase_.size - 1);
  // Ends are tried from where all but one of the letters have been seen in order.
  size_t seen = 0, unit = 0;
  uint64_t letters = 0;
  for (size_t letter = 0; letter < form.size; ++letter) {
    letters |= letter_bit(form.letters[letter].folded);
    size_t at = unit;
    while (at < phrase_.unit_count && phrase_.units[at].folded != form.letters[letter].folded) ++at;
    if (at < phrase_.unit_count && letter + 1 < form.size) unit = at + 1;
    seen += at < phrase_.unit_count || is_digit(form.letters[letter].folded);
  }
  if (seen + (site.is_loose() ? 1 : 2) < form.size) return;
  const size_t earliest = unit && seen == form.size ? phrase_.units[unit - 1].part : 0;
  for (size_t last = earliest, tried = 0; last < phrase_.size; ++last) {
    const Part &part = phrase_.parts[last], &next = phrase_.parts[last + 1];
    const bool at_stop = last + 1 == phrase_.size && phrase_.reaches_stop;
    if (!next.starts_word && !next.in_aside) continue;
    if (part.in_aside || part.is_minor() || (part.in_bracket && !(next.gap & kClosing))) continue;
    const bool at_gap = at_stop || (next.gap & ~kBlank);
    if (!at_gap && form.spotting != Spotting::kNone && !(part.leads & letters) && (last == 0 || part.starts_word))
      continue;
    if (at_stop || tried++ < kMaxEnds) propose_starts(site, form, last);
  }
}

// Initials leave no other reading a chance, so most definitions need no search.
bool Judge::propose_initials(const Site& site, const ShortForm& form) {
  Stretch stretch{0, phrase_.size - 1};
  Taken taken;
  const size_t letters = form.size - (form.letters[form.size - 1].if_dropped == F::kDroppedSuffix);
  const bool is_telling = letters > 2 || (letters == 2 && form.letters[0].folded != form.letters[1].folded);
  if (!is_telling || form.spotting != Spotting::kCapitals || !take_initials(form, phrase_, stretch, taken))
    return false;
  if (site.follows && stretch.first > 0) return false;
  matcher_.start(form, phrase_, stretch.last, model_.languages().at(form.language));
  consider(site, form, stretch, taken);
  return true;
}

// For a form whose letters, as they stand, match poorly.
void Judge::propose_rearranged(const Site& site, const ShortForm& form) {
  Stretch stretch{0, phrase_.size - 1};
  Taken taken;
  if (best_score_ <= kUnshuffled && form.size > 2 && take_shuffled(form, phrase_, stretch, taken) &&
      (!site.follows || stretch.first == 0)) {
    consider(site, form, stretch, taken, true);
  }
  if (const auto multiplied = form.has_symbol ? form.multiplied() : std::nullopt) propose_ends(site, *multiplied);
  if (site.is_loose() || site.follows) return;
  // A piece at one end of the short form may belong at the other: IFN-γ, gamma interferon.
  size_t second_piece = 1, last_piece = form.size - 1;
  while (second_piece < form.size && !form.letters[second_piece].starts_piece) ++second_piece;
  while (last_piece > 0 && !form.letters[last_piece].starts_piece) --last_piece;
  uint64_t leads = 0;
  for (size_t part = 0; part < phrase_.size; ++part)
    leads |= phrase_.parts[part].leads | letter_bit(phrase_.parts[part].symbol);
  const auto rotate_to = [&](size_t piece) {
    const uint64_t wanted = letter_bit(form.letters[0].folded) | letter_bit(form.letters[piece].folded);
    if ((leads & wanted) == wanted) propose_ends(site, form.rotated(piece));
  };
  if (last_piece > 0) rotate_to(last_piece);
  if (second_piece < last_piece) rotate_to(second_piece);
}

void Judge::propose(const Site& site) {
  ShortForm form;
  if (!form.read(model_.languages(), text_, site.acronym)) return;
  plain_.reset();
  if (site.follows) {
    phrase_.read_on(text_, site.limits, form, word_limit(form) + 2);
  } else {
    size_t words = words_for_initials(text_, site.limits.end, form);
    if (words == 0) words = words_to_opener(text_, site.limits.end, form, word_limit(form), site.is_loose());
    if (words == 0) return;
    // One word more than the long form can have is enough to judge its edge.
    phrase_.read_back(text_, site.limits, form, words + 1);
  }
  if (phrase_.size == 0 || propose_initials(site, form)) return;
  propose_ends(site, form);
  if (form.spotting == Spotting::kNone) {
    if (const auto respelled = form.respelled(model_.cues())) propose_ends(site, *respelled);
  }
  if (best_score_ <= kSettled && form.capitals > 0 && form.spotting == Spotting::kCapitals)
    propose_rearranged(site, form);
}

float Judge::share_of_first() const {
  float total = 1 + std::exp(-candidates_[0].score);
  for (size_t index = 1; index < count_; ++index) total += std::exp(candidates_[index].score - candidates_[0].score);
  return 1 / total;
}

// The aligner costs as much as all the rest does for five sites. It is asked where two edges are close, and for any
// doubt about syllables, since only it knows which ones a name keeps.
bool Judge::is_in_doubt(float probability) const {
  if (candidates_[0].spotting == Spotting::kNone)
    return probability > kSyllabicDoubt && probability < 1 - kSyllabicDoubt;
  return count_ > 1 && candidates_[0].score > 0 && candidates_[0].score - candidates_[1].score < kCloseEdges;
}

// Scores the leading candidates again, with the learned aligner and the text around them.
void Judge::review() {
  if (!aligner_) aligner_.emplace(model_.formation());
  count_ = std::min(count_, kMaxReviewed);
  while (count_ > 1 &&
         candidates_[count_ - 1].score < candidates_[0].score - (candidates_[0].spotting == Spotting::kNone ? 4 : 2))
    --count_;
  float costs[kMaxReviewed], lowest = INFINITY;
  for (size_t index = 0; index < count_; ++index) {
    const Candidate& candidate = candidates_[index];
    const auto alignment =
        aligner_->align(tidy(text_, candidate.expansion, candidate.starts, model_.cues()), candidate.acronym.in(text_));
    lowest = std::min(lowest, costs[index] = alignment ? alignment->cost : INFINITY);
  }
  bool recurs = false;
  for (size_t index = 0; index < count_; ++index) {
    Candidate& candidate = candidates_[index];
    Tally tally(model_.weights(candidate.row), examples_ ? &(*examples_)[candidate.example].features : nullptr);
    tally.add(F::kReviewed), tally.add(F::kFirstScore, candidate.score);
    if (std::isinf(costs[index])) {
      tally.add(F::kUnaligned);
    } else {
      tally.add(F::kAlignerCost, std::min(costs[index], 40.0f) / 4);
      tally.add(F::kAlignerLetters, candidate.letters / 4.0f);
      tally.add(F::kAlignerRegret, std::min(costs[index] - lowest, 12.0f) / 4);
    }
    if (index == 0 || !(candidate.acronym == candidates_[index - 1].acronym)) {
      const Range pair{std::min(candidate.acronym.begin, candidate.expansion.begin),
                       std::max(candidate.acronym.end, candidate.expansion.end)};
      recurs = occurs_near(text_, pair, candidate.acronym.in(text_), candidate.spotting != Spotting::kCapitals);
    }
    tally.add(F::kRecurs, recurs ? 0.5f : -0.5f);

    candidate.score = tally.score();
  }
}

const Candidate* Judge::choose(std::string_view text, Span<Site> sites) {
  text_ = text, count_ = 0, best_score_ = kHopeless, ++triggers_;
  for (const Site& site : sites) propose(site);
  if (count_ == 0) return nullptr;
  const auto rank = [&] {
    for (size_t index = 1; index < count_; ++index) {
      const auto next = candidates_.begin() + index;
      std::rotate(std::upper_bound(candidates_.begin(), next, *next, better), next, next + 1);
    }
    return share_of_first();
  };
  float probability = rank();
  if (is_in_doubt(probability)) review(), probability = rank();
  candidates_[0].score = probability;
  return probability >= 0.5f ? &candidates_[0] : nullptr;
}

}  // namespace acrofast::definitions
