#include "definitions/reader.h"

#include <stdexcept>

#include "base/bits.h"
#include "base/interrupt.h"
#include "definitions/markers.h"
#include "definitions/writing.h"
#include "text/spelling.h"
#include "text/tokenizer.h"

namespace acrofast {

using namespace definitions;

constexpr size_t kEntriesApart = 80;

void DefinitionReader::judge(std::string_view text, Span<Site> sites) {
  const Candidate* chosen = sites.empty() ? nullptr : judge_.choose(text, sites);
  if (!chosen) return;
  const auto narrow = [](size_t offset) { return static_cast<uint32_t>(offset); };
  definitions_.push_back({narrow(chosen->acronym.begin), narrow(chosen->acronym.end), narrow(chosen->expansion.begin),
                          narrow(chosen->expansion.end), tidy(text, chosen->acronym, 0, model_.cues()),
                          tidy(text, chosen->expansion, chosen->starts, model_.cues()), chosen->score});
}

// False if it stopped at a marker.
bool DefinitionReader::scan(std::string_view text, bool stop_at_marker) {
  constexpr size_t kBlock = TriggerScanner::kBlock, kBatch = 128;
  definitions_.clear();
  sites_.start(text);
  const size_t blocks = (text.size() + kBlock - 1) / kBlock;
  Triggers batch[kBatch];
  for (size_t first = 0; first < blocks; first += kBatch) {
    if (first > 0) poll_interrupt();
    const size_t count = std::min(kBatch, blocks - first);
    model_.scanner().scan(text, first, count, batch);
    for (size_t block = 0; block < count; ++block) {
      for (uint64_t bits = batch[block].signs | batch[block].cues; bits; bits &= bits - 1) {
        const int bit = lowest_bit(bits);
        const size_t at = (first + block) * kBlock + static_cast<size_t>(bit);
        if (at >= text.size()) break;
        if (stop_at_marker && text[at] == '[' && marker_end(text, at)) return false;
        judge(text, batch[block].signs >> bit & 1 ? sites_.at_sign(at) : sites_.at_cue(at));
      }
    }
  }
  return true;
}

// Two triggers may claim one short form: the likelier stays.
void DefinitionReader::drop_rivals() {
  const auto earlier = [](const Definition& a, const Definition& b) { return a.acronym_begin < b.acronym_begin; };
  if (!std::is_sorted(definitions_.begin(), definitions_.end(), earlier)) {
    std::stable_sort(definitions_.begin(), definitions_.end(), earlier);
  }
  size_t kept = 0;
  for (Definition& next : definitions_) {
    const bool is_rival = kept > 0 && next.acronym_begin < definitions_[kept - 1].acronym_end;
    if (is_rival && next.score <= definitions_[kept - 1].score) continue;
    Definition& slot = definitions_[is_rival ? kept - 1 : kept++];
    if (&slot != &next) slot = std::move(next);
  }
  definitions_.resize(kept);
}

// "CC: Carol Chen" is a mail header, and "CC: country code" an entry only in a glossary.
void DefinitionReader::drop_labels(std::string_view text) {
  const auto is_entry = [&](const Definition& one) {
    return one.expansion_begin > one.acronym_begin && char_at(text, one.acronym_end) == ':';
  };
  const auto is_label = [&](const Definition& one) {
    const Language* language = is_entry(one) ? model_.languages().of(one.acronym) : nullptr;
    return language && language->labels.contains(folded(model_.languages(), one.acronym));
  };
  const auto is_next_entry = [&](const Definition& one, const Definition& next) {
    return is_entry(one) && is_entry(next) && next.acronym_begin < one.expansion_end + kEntriesApart;
  };
  for (auto first = definitions_.begin(), last = first; first != definitions_.end(); first = last) {
    ++last;
    while (last != definitions_.end() && is_next_entry(last[-1], *last)) ++last;
    if (last - first <= 2 && std::all_of(first, last, is_label)) first->score = last[-1].score = 0;
  }
  const auto is_dropped = [](const Definition& one) { return one.score == 0; };
  definitions_.erase(std::remove_if(definitions_.begin(), definitions_.end(), is_dropped), definitions_.end());
}

const std::vector<Definition>& DefinitionReader::read(std::string_view text) {
  check_text_size(text);
  if (!scan(text, true)) {
    const Unmarked unmarked(text);
    scan(unmarked.text(), false);
    for (Definition& one : definitions_) {
      for (uint32_t* at : {&one.acronym_begin, &one.expansion_begin})
        *at = static_cast<uint32_t>(unmarked.marked_begin(*at));
      for (uint32_t* at : {&one.acronym_end, &one.expansion_end}) *at = static_cast<uint32_t>(unmarked.marked_end(*at));
    }
  }
  drop_rivals();
  drop_labels(text);
  return definitions_;
}

}  // namespace acrofast
