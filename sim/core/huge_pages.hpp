#pragma once

#include <cstddef>
#include <vector>

namespace npcsim {

/// Asks the operating system, if it supports that, to map these bytes with huge pages. Without huge pages, a world of a
/// million actors spends a quarter of its time on address translation.
void prefer_huge_pages(void* start, std::size_t bytes);

template <class T> void reserve_on_huge_pages(std::vector<T>& items, std::size_t count) {
    if (count <= items.capacity()) return;
    items.reserve(count);
    prefer_huge_pages(items.data(), count * sizeof(T));
}

} // namespace npcsim
