// The three sources of candidates. Each returns one blob of Candidate for each of the proposer's parts.
#pragma once

#include <string>
#include <vector>

#include "corpus/linked_shard.h"
#include "propose/candidates.h"
#include "propose/phrase_runs.h"

namespace acrofast {

// Counts the n-grams in one of `parts` parts of the runs, and walks the acronym trie with those that look like phrases.
std::vector<Blob> propose_frequent(const Proposer& proposer, const AcronymDirections& directions,
                                   const std::vector<Bytes>& runs, size_t parts);

// Phrases, however rare, whose initials spell an acronym that the same document uses without defining it.
std::vector<Blob> propose_nearby(const LinkedShard& shard, const Proposer& proposer);

// The acronyms that each of the user's names can form.
std::vector<Blob> propose_named(const Proposer& proposer, const std::vector<std::string>& names);

}  // namespace acrofast
