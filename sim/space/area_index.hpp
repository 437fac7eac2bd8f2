#pragma once

#include "core/small_vector.hpp"
#include "space/cell.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <tuple>

namespace npcsim {

/// Finds the rectangles that overlap a cell or an area. An item, such as an actor, has at most one rectangle.
///
/// A rectangle is filed under the square that holds its top left corner, in the finest grid whose squares are as large
/// as the rectangle. So a cell can only be in the rectangles of four squares in each grid, whatever their sizes.
template <class Item> class AreaIndex {
public:
    [[nodiscard]] bool empty() const { return few_.empty() && entries_.empty(); }
    void clear() { *this = {}; }

    /// Gives an item a rectangle, in place of any that it had.
    void set(Item item, const Rect& area) {
        erase(item);
        if (few_.size() < most_unfiled) return few_.push_back({item, area});
        const Key key = key_of(area, item);
        levels_ |= 1U << std::get<0>(key);
        entries_.emplace(key, area);
        areas_.emplace(item, area);
    }
    void erase(Item item) {
        few_.erase_if([&](const Unfiled& one) { return one.item == item; });
        if (const auto old = areas_.extract(item)) entries_.erase(key_of(old.mapped(), item));
    }

    /// Calls `visit(item)` for each rectangle that overlaps `area`, in no order. `visit` must not change the index.
    void each_overlapping(const Rect& area, auto&& visit) const {
        for (const Unfiled& one : few_) {
            if (!one.area.cut_to(area).empty()) visit(one.item);
        }
        for (unsigned levels = levels_; levels != 0; levels &= levels - 1) {
            const int level = std::countr_zero(levels);
            for (int row = (area.top >> level) - 1; row <= area.bottom >> level; ++row) {
                const Key end{level, row, (area.right >> level) + 1, Item{}};
                for (auto entry = entries_.lower_bound({level, row, (area.left >> level) - 1, Item{}});
                     entry != entries_.end() && entry->first < end; ++entry) {
                    if (!entry->second.cut_to(area).empty()) visit(std::get<3>(entry->first));
                }
            }
        }
    }
    void each_at(Cell cell, auto&& visit) const { each_overlapping(Rect::around(cell, 0, 0), visit); }

private:
    /// The grid, as the logarithm of its squares' side; the square's row and column; and the item, which is unsigned.
    using Key = std::tuple<int, int, int, Item>;

    static Key key_of(const Rect& area, Item item) {
        constexpr int smallest_side = 8;
        const int level = static_cast<int>(std::bit_width(
            static_cast<unsigned>(std::max({area.right - area.left, area.bottom - area.top, smallest_side - 1}))));
        return {level, area.top >> level, area.left >> level, item};
    }

    /// The first few rectangles are in a plain list, which is quicker to search and allocates nothing.
    struct Unfiled {
        Item item{};
        Rect area{};
    };
    static constexpr std::size_t most_unfiled = 8;

    SmallVector<Unfiled, most_unfiled> few_;
    std::map<Key, Rect> entries_;
    std::map<Item, Rect> areas_;
    unsigned levels_ = 0; // a bit for each grid that has been used
};

} // namespace npcsim
