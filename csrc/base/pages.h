#pragma once

#include <cstdint>
#include <vector>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace acrofast {

// Fills a new vector that is read at random. On small pages, finding the page costs more than reading from it.
template <typename T>
void assign_on_huge_pages(std::vector<T>& table, size_t size, const T& value = T{}) {
  table.clear();
  table.reserve(size);
#ifdef MADV_HUGEPAGE
  constexpr uintptr_t kHugePage = 2 << 20;
  const auto start = reinterpret_cast<uintptr_t>(table.data());
  const uintptr_t first = (start + kHugePage - 1) & ~(kHugePage - 1),
                  last = (start + size * sizeof(T)) & ~(kHugePage - 1);
  if (first < last) madvise(reinterpret_cast<void*>(first), last - first, MADV_HUGEPAGE);
#endif
  table.assign(size, value);
}

}  // namespace acrofast
