// Blobs cross the boundary as buffers, without a copy in either direction.
#pragma once

#include "base/blob.h"
#include "bindings/bindings.h"
#include "corpus/lexicon.h"
#include "topics/passages.h"

namespace acrofast::bindings {

using BlobArray = py::array_t<uint8_t, py::array::c_style>;

inline Bytes bytes_of(const BlobArray& array) {
  if (reinterpret_cast<uintptr_t>(array.data()) % 8) throw py::value_error("a blob must start on a multiple of 8");
  return {array.data(), static_cast<size_t>(array.size())};
}

inline std::vector<Bytes> bytes_of(const std::vector<BlobArray>& arrays) {
  std::vector<Bytes> views;
  for (const BlobArray& array : arrays) views.push_back(bytes_of(array));
  return views;
}

inline BlobArray to_python(Blob&& blob) {
  auto* owned = new Blob(std::move(blob));
  const py::capsule owner(owned, [](void* held) { delete static_cast<Blob*>(held); });
  return BlobArray(static_cast<py::ssize_t>(owned->bytes().size()), owned->bytes().data(), owner);
}

inline py::list to_python(std::vector<Blob>&& blobs) {
  py::list arrays;
  for (Blob& blob : blobs) arrays.append(to_python(std::move(blob)));
  return arrays;
}

// Runs `work` without the GIL and hands over the blob or blobs that it makes.
template <typename Work>
auto make_blobs(Work&& work) {
  return to_python(without_gil(work));
}

// An array of bytes, as rows of a struct.
template <typename Row, typename Byte>
Span<Row> rows_of(const py::array_t<Byte, py::array::c_style>& bytes) {
  static_assert(sizeof(Byte) == 1);
  if (bytes.size() % sizeof(Row) || (bytes.size() && reinterpret_cast<uintptr_t>(bytes.data()) % alignof(Row))) {
    throw py::value_error("an array is not made of whole, aligned rows");
  }
  return {reinterpret_cast<const Row*>(bytes.data()), static_cast<size_t>(bytes.size()) / sizeof(Row)};
}

using TopicArray = py::array_t<int8_t, py::array::c_style>;

inline TopicModel topics_of(const Lexicon& lexicon, const TopicArray& vectors) {
  const TopicModel model{rows_of<TopicVector>(vectors), lexicon.context_words().weights()};
  if (model.vectors.size() != model.weights.size()) throw py::value_error("the topics are of other words");
  return model;
}

}  // namespace acrofast::bindings
