#pragma once

#include <cassert>
#include <cstddef>
#include <type_traits>
#include <vector>

namespace acrofast {

// A read-only view of an array that someone else owns.
template <typename T>
class Span {
 public:
  Span() = default;
  Span(const T* data, size_t size) : data_(data), size_(size) {}
  Span(const std::vector<T>& values) : data_(values.data()), size_(values.size()) {}

  const T* data() const { return data_; }
  size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  const T* begin() const { return data_; }
  const T* end() const { return data_ + size_; }
  const T& operator[](size_t at) const {
    assert(at < size_);
    return data_[at];
  }
  const T& front() const { return (*this)[0]; }
  const T& back() const { return (*this)[size_ - 1]; }
  Span slice(size_t from, size_t to) const {
    assert(from <= to && to <= size_);
    return {data_ + from, to - from};
  }

 private:
  const T* data_ = nullptr;
  size_t size_ = 0;
};

}  // namespace acrofast
