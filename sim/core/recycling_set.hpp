#pragma once

#include <set>
#include <vector>

namespace npcsim {

/// Consecutive elements of a set, for a range-based `for`. It spares every engine file the heavy <ranges>.
template <class Element> struct SetRange {
    typename std::set<Element>::const_iterator first;
    typename std::set<Element>::const_iterator last;

    [[nodiscard]] auto begin() const { return first; }
    [[nodiscard]] auto end() const { return last; }
    [[nodiscard]] bool empty() const { return first == last; }
};

/// A sorted set that keeps the nodes of erased elements for later ones, so that it allocates only as it grows.
template <class Element> class RecyclingSet {
public:
    const std::set<Element>& operator*() const { return elements_; }
    const std::set<Element>* operator->() const { return &elements_; }

    void insert(const Element& element) {
        if (spare_.empty() || elements_.contains(element)) {
            elements_.insert(element);
            return;
        }
        spare_.back().value() = element;
        elements_.insert(std::move(spare_.back()));
        spare_.pop_back();
    }
    void erase(const Element& element) {
        if (auto node = elements_.extract(element)) spare_.push_back(std::move(node));
    }
    void erase_if(auto&& unwanted) {
        for (auto next = elements_.begin(); next != elements_.end();) {
            if (const auto place = next++; unwanted(*place)) spare_.push_back(elements_.extract(place));
        }
    }
    void clear() {
        erase_if([](const Element&) { return true; });
    }

private:
    std::set<Element> elements_;
    std::vector<typename std::set<Element>::node_type> spare_;
};

} // namespace npcsim
