#include "corpus/sample.h"

#include <algorithm>
#include <cmath>

namespace acrofast {
namespace {

struct Stretch {
  uint64_t hash;
  uint32_t begin, end;
};

}  // namespace

Blob sample_stretches(const LinkedShard& shard, uint64_t seed, float rate, uint32_t stretch_tokens) {
  const std::vector<uint8_t>& weights = shard.lexicon().context_words().weights();
  std::vector<Stretch> stretches;
  std::vector<ContextId> words;
  for (const Document& document : shard.documents()) {
    for (uint32_t first = document.begin; first < document.end; first += stretch_tokens) {
      if (draw(~seed, document, first - document.begin) >= rate) continue;
      const auto begin = static_cast<uint32_t>(words.size());
      for (uint32_t at = first; at < std::min(document.end, first + stretch_tokens); ++at) {
        if (const ContextId word = shard.form(at).context; weights[word]) words.push_back(word);
      }
      std::sort(words.begin() + begin, words.end());
      const auto end = static_cast<uint32_t>(words.size());
      if (end - begin >= 2) stretches.push_back({mix(document.hash, first - document.begin), begin, end});
    }
  }
  Blob blob;
  blob.add(stretches).add(words);
  return blob;
}

SampleMatrix merge_stretches(const std::vector<Bytes>& blobs, Span<uint8_t> weights) {
  std::vector<std::pair<uint64_t, Span<ContextId>>> rows;
  for (const Bytes& blob : blobs) {
    BlobReader reader(blob);
    const Span<Stretch> stretches = reader.next<Stretch>();
    const Span<ContextId> words = reader.next<ContextId>();
    for (const Stretch& stretch : stretches) rows.emplace_back(stretch.hash, words.slice(stretch.begin, stretch.end));
  }
  std::sort(rows.begin(), rows.end(), [](const auto& a, const auto& b) { return a.first < b.first; });

  SampleMatrix matrix;
  for (const auto& row : rows) {
    const Span<ContextId> words = row.second;
    const size_t first = matrix.values.size();
    float squares = 0;
    for (size_t at = 0, next = 0; at < words.size(); at = next) {
      while (next < words.size() && words[next] == words[at]) ++next;
      const float value = std::sqrt(static_cast<float>(next - at)) * weights[words[at]];
      matrix.columns.push_back(words[at]);
      matrix.values.push_back(value);
      squares += value * value;
    }
    for (size_t at = first; at < matrix.values.size(); ++at) matrix.values[at] /= std::sqrt(squares);
    matrix.row_ends.push_back(static_cast<int32_t>(matrix.values.size()));
  }
  return matrix;
}

}  // namespace acrofast
