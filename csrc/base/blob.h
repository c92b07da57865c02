// Byte strings that carry arrays from one stage of a build to the next. Both ends run the same code.
#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/span.h"
#include "base/strings.h"

namespace acrofast {

// Must start on a multiple of 8.
using Bytes = Span<uint8_t>;

// Leaves new elements unset: clearing a buffer that is about to be filled would double its cost.
template <typename T>
struct UnsetAllocator : std::allocator<T> {
  template <typename U>
  struct rebind {
    using other = UnsetAllocator<U>;
  };
  template <typename U, typename... Arguments>
  void construct(U* place, Arguments&&... arguments) {
    if constexpr (sizeof...(arguments) == 0) {
      ::new (static_cast<void*>(place)) U;
    } else {
      ::new (static_cast<void*>(place)) U(std::forward<Arguments>(arguments)...);
    }
  }
};

template <typename T>
using Buffer = std::vector<T, UnsetAllocator<T>>;

class Blob {
 public:
  void reserve(size_t bytes) { bytes_.reserve(bytes); }

  // Room for `count` values, to be filled before the blob grows past what was reserved.
  template <typename T>
  T* add_array(size_t count) {
    static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= 8);
    const size_t start = bytes_.size(), end = start + room_for<T>(count);
    const uint64_t header = count, padding = 0;
    bytes_.resize(end);
    std::memcpy(&bytes_[end - 8], &padding, 8);
    std::memcpy(&bytes_[start], &header, 8);
    return reinterpret_cast<T*>(bytes_.data() + start + 8);
  }

  template <typename Values>
  Blob& add(const Values& values) {
    using T = std::remove_cv_t<std::remove_pointer_t<decltype(values.data())>>;
    T* room = add_array<T>(values.size());
    if (values.size()) std::memcpy(room, values.data(), values.size() * sizeof(T));
    return *this;
  }

  Blob& add_strings(const StringList& strings) { return add(strings.ends()).add(strings.bytes()); }

  template <typename T>
  static size_t room_for(size_t count) {
    return 8 + (count * sizeof(T) + 7) / 8 * 8;
  }

  Bytes bytes() const { return {bytes_.data(), bytes_.size()}; }

 private:
  Buffer<uint8_t> bytes_;
};

// A StringList inside a blob.
class StringsView {
 public:
  StringsView() = default;
  StringsView(Span<uint32_t> ends, Span<char> bytes) : ends_(ends), bytes_(bytes) {}

  std::string_view operator[](size_t id) const { return {bytes_.data() + ends_[id], ends_[id + 1] - ends_[id]}; }
  size_t size() const { return ends_.empty() ? 0 : ends_.size() - 1; }

 private:
  Span<uint32_t> ends_;
  Span<char> bytes_;
};

// Reads arrays back in the order they were added, without copying.
class BlobReader {
 public:
  explicit BlobReader(Bytes bytes) : rest_(bytes) {}

  template <typename T>
  Span<T> next() {
    const uint64_t count = rest_.size() >= 8 ? load<uint64_t>(rest_.data()) : UINT64_MAX;
    if (count > rest_.size() || Blob::room_for<T>(count) > rest_.size()) {
      throw std::invalid_argument("a scratch file of the build is cut short");
    }
    const Span<T> values(reinterpret_cast<const T*>(rest_.data() + 8), count);
    rest_ = rest_.slice(Blob::room_for<T>(count), rest_.size());
    return values;
  }

  StringsView next_strings() {
    const Span<uint32_t> ends = next<uint32_t>();
    return {ends, next<char>()};
  }

 private:
  Bytes rest_;
};

// The first array of every blob, joined.
template <typename T>
std::vector<T> concatenate(const std::vector<Bytes>& blobs) {
  std::vector<T> values;
  for (const Bytes& blob : blobs) {
    const Span<T> part = BlobReader(blob).next<T>();
    values.insert(values.end(), part.begin(), part.end());
  }
  return values;
}

// One blob for each part.
template <typename T>
std::vector<Blob> to_blobs(const std::vector<std::vector<T>>& parts) {
  std::vector<Blob> blobs(parts.size());
  for (size_t part = 0; part < parts.size(); ++part) blobs[part].add(parts[part]);
  return blobs;
}

// Which of `parts` a hash belongs to. It uses the top bits, which leaves the low ones for tables within a part.
inline uint32_t part_of(uint64_t hash, size_t parts) { return static_cast<uint32_t>((hash >> 32) * parts >> 32); }

}  // namespace acrofast
