#pragma once

// The engine starts no threads. Its caller lends it some, as a function.

#include <algorithm>
#include <cstddef>
#include <functional>
#include <span>

namespace npcsim {

/// Calls `work(i)` for each i below `count`, in any order and on any threads.
using ForEach = std::function<void(std::size_t count, const std::function<void(std::size_t)>& work)>;

/// Calls `for_each`, or if that is empty, runs the work in order on this thread.
inline void for_each_index(const ForEach& for_each, std::size_t count, const std::function<void(std::size_t)>& work) {
    if (for_each && count > 1) return for_each(count, work);
    for (std::size_t i = 0; i < count; ++i) work(i);
}

/// Into how many parts to cut the work on so many actors. A part must outweigh the cost of waking a thread.
inline std::size_t part_count(const ForEach& for_each, std::size_t actors) {
    constexpr std::size_t fewest_actors = 512;
    constexpr std::size_t most_parts = 32;
    return actors < 2 * fewest_actors || !for_each ? 1 : std::min(actors / fewest_actors, most_parts);
}

template <class Item> std::span<const Item> part_of(std::span<const Item> items, std::size_t part, std::size_t parts) {
    const std::size_t first = items.size() * part / parts;
    return items.subspan(first, items.size() * (part + 1) / parts - first);
}

} // namespace npcsim
