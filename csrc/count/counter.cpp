#include "count/counter.h"

#include <algorithm>

#include "corpus/vocabulary.h"
#include "count/ngram_walk.h"
#include "text/spelling.h"

namespace acrofast {

constexpr size_t kAhead = 12;

WordList::WordList(const Languages& languages, const std::vector<Bytes>& vocabulary, bool fold_case,
                   uint64_t min_count) {
  StringTable words;
  std::vector<uint64_t> counts;
  std::vector<uint32_t> word_of_form;
  for (const Bytes& blob : vocabulary) {
    const VocabularyPart part(blob);
    for (size_t index = 0; index < part.forms.size(); ++index) {
      const uint32_t word = fold_case ? words.add(folded(languages, part.forms[index])) : words.add(part.forms[index]);
      word_of_form.push_back(word);
      counts.resize(words.size());
      counts[word] += part.form_counts[index].count;
    }
  }
  std::vector<uint32_t> frequent, ids(words.size());
  for (uint32_t word = 0; word < words.size(); ++word) {
    if (counts[word] >= min_count) frequent.push_back(word);
  }
  if (frequent.size() >= kWordMask) throw LimitError("there are more than 67 million distinct words: raise min_count");
  std::sort(frequent.begin(), frequent.end(), [&](uint32_t a, uint32_t b) { return words[a] < words[b]; });
  words_.add("");
  counts_.push_back(0);
  for (const uint32_t word : frequent) {
    ids[word] = words_.add(words[word]);
    counts_.push_back(counts[word]);
  }
  // Most forms are of rare words, and every shard's lookups are quicker without them.
  auto word = word_of_form.begin();
  for (const Bytes& blob : vocabulary) {
    const VocabularyPart part(blob);
    for (size_t index = 0; index < part.forms.size(); ++index, ++word) {
      if (!ids[*word]) continue;
      forms_.add(part.forms[index]);
      id_of_form_.push_back(ids[*word]);
    }
  }
}

uint32_t WordList::id_of(std::string_view form) const {
  const uint32_t index = forms_.find(form);
  return index == kNone ? 0 : id_of_form_[index];
}

std::vector<Blob> write_word_runs(const Shard& shard, const WordList& words, NgramRange range, size_t parts) {
  std::vector<uint32_t> id_of(shard.forms.size());
  for (size_t form = 1; form < id_of.size(); ++form) id_of[form] = words.id_of(shard.forms[form]);

  // Each word that no n-gram goes on from is flagged, so that a run is a plain copy.
  struct Start {
    uint32_t position, bucket;
  };
  std::vector<uint32_t> ids(shard.tokens.size() + kLongestNgram);
  Buffer<Start> starts(shard.tokens.size());
  size_t count = 0;
  const Gap widest_gap = range.within_phrases ? Gap::kComma : Gap::kParagraph;
  for (const Document& document : shard.documents) {
    uint32_t next = 0;
    for (uint32_t at = document.end; at-- > document.begin;) {
      const uint32_t word = id_of[shard.tokens[at].form()];
      ids[at] = word | (next == 0) * kLastWord;
      starts[count] = {at, bucket_of(word, next, parts)};
      count += (word != 0) & (next != 0);
      next = (shard.tokens[at].gap() <= widest_gap) * word;
    }
  }
  starts.resize(count);

  RunWriter writer(parts);
  const auto width = static_cast<uint32_t>(range.longest);
  for (const Start start : starts) writer.expect(start.bucket, width);
  writer.allocate();
  for (size_t index = 0; index < count; ++index) {
    if (index + kAhead < count) writer.prefetch_place(starts[index + kAhead].bucket);
    std::memcpy(writer.place(starts[index].bucket, width), &ids[starts[index].position],
                kLongestNgram * sizeof(uint32_t));
  }
  return writer.finish();
}

std::vector<NgramTable> count_runs(const std::vector<Bytes>& runs, NgramRange range, uint64_t min_count) {
  std::vector<NgramTable> tables(range.longest + 1);
  NgramWalk walk(min_count, range.longest);
  std::vector<Run> bucket_runs;
  for (size_t bucket = 0; bucket < kBucketsPerPart; ++bucket) {
    read_bucket(runs, bucket, 0, bucket_runs, [&](Run) { return range.longest; });
    walk.walk(bucket_runs, [&](Span<Run> same, size_t n) {
      if (n < range.shortest) return;
      for (size_t index = 0; index < n; ++index) tables[n].words.push_back(same[0][index] & kWordMask);
      tables[n].counts.push_back(same.size());
    });
  }
  return tables;
}

}  // namespace acrofast
