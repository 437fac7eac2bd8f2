#pragma once

#include <cstddef>
#include <vector>

namespace npcsim {

/// Asks the system, where it can be asked, to map these bytes with huge pages. Without them a world of a million
/// spends a quarter of its time on looking up addresses.
void prefer_huge_pages(void* start, std::size_t bytes);

template <class T> void reserve_on_huge_pages(std::vector<T>& items, std::size_t count) {
    if (count <= items.capacity()) return;
    items.reserve(count);
    prefer_huge_pages(items.data(), count * sizeof(T));
}

} // namespace npcsim
