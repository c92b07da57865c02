// The shuffle behind exact n-gram counts. Each place in the text becomes a run: the words from there on, as far as an
// n-gram may reach. Runs go to a bucket by their first two words, so all the occurrences of an n-gram of two words or
// more meet in one bucket, which is small enough to be counted in cache. A part is a group of buckets.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/blob.h"
#include "base/interrupt.h"

namespace acrofast {

// A run is `header` values of the caller's, then its words. A word's id is in its low bits, and the bits between that
// and kLastWord are the caller's too.
constexpr uint32_t kWordBits = 26, kWordMask = (1u << kWordBits) - 1, kLastWord = 1u << 31;
constexpr size_t kBucketsPerPart = 16;
// A writer may copy this many values past the end of a run, so that every copy has one size.
constexpr size_t kRunSlack = 16;

// `second` is 0 for a run of one word.
inline uint32_t bucket_of(uint32_t first, uint32_t second, size_t parts) {
  return part_of((uint64_t{first} << 32 | second) * 0x9e3779b97f4a7c15 ^ uint64_t{first} * 0xd6e8feb86659fd93,
                 parts * kBucketsPerPart);
}

// Writes runs straight into their final place: announce every run with expect(), then allocate(), then place() each.
class RunWriter {
 public:
  explicit RunWriter(size_t parts) : sizes_(parts * kBucketsPerPart), next_(sizes_.size()), blobs_(parts) {}

  void expect(uint32_t bucket, uint32_t size) { sizes_[bucket] += size; }

  void allocate() {
    for (size_t part = 0; part < blobs_.size(); ++part) {
      const Span<uint32_t> sizes(&sizes_[part * kBucketsPerPart], kBucketsPerPart);
      size_t total = 0;
      for (const uint32_t size : sizes) total += size + kRunSlack;
      blobs_[part].reserve(Blob::room_for<uint32_t>(kBucketsPerPart) + Blob::room_for<uint32_t>(total));
      uint32_t* values = blobs_[part].add(sizes).add_array<uint32_t>(total);
      for (size_t bucket = 0; bucket < kBucketsPerPart; values += sizes[bucket++] + kRunSlack) {
        std::fill_n(values + sizes[bucket], kRunSlack, 0);
        next_[part * kBucketsPerPart + bucket] = values;
      }
    }
  }

  void prefetch_place(uint32_t bucket) const { prefetch(next_[bucket] + kRunSlack); }
  uint32_t* place(uint32_t bucket, uint32_t size) { return (next_[bucket] += size) - size; }

  std::vector<Blob> finish() { return std::move(blobs_); }

 private:
  std::vector<uint32_t> sizes_;
  std::vector<uint32_t*> next_;
  std::vector<Blob> blobs_;
};

// Points at a run's first word.
using Run = const uint32_t*;

// The runs of one bucket of a part, from every shard's blob. Those of one document stay next to each other.
// `length_of(run)` is the number of its words; keeping that in the header saves a search for the last.
template <typename LengthOf>
void read_bucket(const std::vector<Bytes>& blobs, size_t bucket, size_t header, std::vector<Run>& runs,
                 LengthOf length_of) {
  poll_interrupt();
  runs.clear();
  for (const Bytes& blob : blobs) {
    BlobReader reader(blob);
    const Span<uint32_t> sizes = reader.next<uint32_t>();
    const uint32_t* at = reader.next<uint32_t>().data();
    for (size_t earlier = 0; earlier < bucket; ++earlier) at += sizes[earlier] + kRunSlack;
    for (const uint32_t* end = at + sizes[bucket]; at < end;) {
      runs.push_back(at += header);
      prefetch(at + 128);
      at += length_of(at);
    }
  }
}

inline void read_bucket(const std::vector<Bytes>& blobs, size_t bucket, size_t header, std::vector<Run>& runs) {
  read_bucket(blobs, bucket, header, runs, [](Run run) {
    size_t length = 1;
    while (!(run[length - 1] & kLastWord)) ++length;
    return length;
  });
}

}  // namespace acrofast
