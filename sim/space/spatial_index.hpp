#pragma once

#include "core/ids.hpp"
#include "space/cell.hpp"

#include <cstdint>
#include <vector>

namespace npcsim {

/// Finds who is near a cell. Its blocks are sized to hold a few entries each, so six players on a large
/// map are one short list. The order in which it finds them is arbitrary: no result may depend on it.
class SpatialIndex {
public:
    /// An entry's position within its block. The caller keeps it, so that moving needs no search.
    using Position = std::uint32_t;

    SpatialIndex(int width, int height, std::size_t expected_entries);

    Position insert(Slot slot, Cell cell) {
        std::vector<Entry>& block = blocks_[block_of(cell)];
        block.push_back({cell, slot});
        return static_cast<Position>(block.size() - 1);
    }

    /// Returns the slot that now has `position`: the last of the block, which may be the one erased.
    Slot erase(Cell cell, Position position) {
        std::vector<Entry>& block = blocks_[block_of(cell)];
        const Entry last = block.back();
        block[position] = last;
        block.pop_back();
        return last.slot;
    }

    /// Moves an entry if it stays within its block, and says whether it did.
    bool shift(Cell from, Cell to, Position position) {
        const std::size_t block = block_of(from);
        if (block != block_of(to)) return false;
        blocks_[block][position].cell = to;
        return true;
    }

    /// Calls `visit(slot, cell)` for each entry within `radius` of `centre`, which may be off the map.
    void each_within(Cell centre, int radius, auto&& visit) const {
        const Rect area = Rect::around(centre, radius, radius).cut_to(bounds_);
        if (area.empty()) return;
        const int limit = (radius + 1) * (radius + 1);
        for (int row = area.top >> shift_; row <= area.bottom >> shift_; ++row) {
            for (int column = area.left >> shift_; column <= area.right >> shift_; ++column) {
                for (const Entry& entry : blocks_[row * columns_ + column]) {
                    if (squared_distance(centre, entry.cell) < limit) visit(entry.slot, entry.cell);
                }
            }
        }
    }

    void clear();

private:
    struct Entry {
        Cell cell;
        Slot slot = 0;
    };

    [[nodiscard]] std::size_t block_of(Cell cell) const { return (cell.y >> shift_) * columns_ + (cell.x >> shift_); }

    Rect bounds_;
    int shift_ = 3;
    int columns_ = 1;
    std::vector<std::vector<Entry>> blocks_;
};

} // namespace npcsim
