#pragma once

#include <set>

namespace npcsim {

/// Consecutive elements of a set, for a range-based `for`. It spares every engine file the heavy <ranges>.
template <class Element> struct SetRange {
    typename std::set<Element>::const_iterator first;
    typename std::set<Element>::const_iterator last;

    [[nodiscard]] auto begin() const { return first; }
    [[nodiscard]] auto end() const { return last; }
    [[nodiscard]] bool empty() const { return first == last; }
};

} // namespace npcsim
