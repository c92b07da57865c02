// Reads the definitions that a text states. Vector code finds triggers (triggers.h), each gives a few sites (sites.h),
// and only a bounded window around a site is cut into words and judged (judge.h), so time is linear in the text.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "definitions/judge.h"

namespace acrofast {

struct Definition {
  uint32_t acronym_begin, acronym_end, expansion_begin, expansion_end;  // bytes
  std::string acronym, expansion;  // as written, white space collapsed, broken words rejoined
  float score;
};

// Holds scratch space: one for each thread. Cheap to make.
class DefinitionReader {
 public:
  explicit DefinitionReader(const DefinitionModel& model) : model_(model), sites_(model), judge_(model) {}

  // Those with a score of 0.5 or more, in order of acronym_begin. Valid until the next call.
  const std::vector<Definition>& read(std::string_view text);

  // For training: from now on, append every candidate to `examples`.
  void keep_examples(std::vector<definitions::Example>* examples) { judge_.keep_examples(examples); }

 private:
  bool scan(std::string_view text, bool stop_at_marker);
  void judge(std::string_view text, Span<definitions::Site> sites);
  void drop_rivals();
  void drop_labels(std::string_view text);

  const DefinitionModel& model_;
  definitions::SiteFinder sites_;
  definitions::Judge judge_;
  std::vector<Definition> definitions_;
};

}  // namespace acrofast
