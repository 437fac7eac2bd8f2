#pragma once

#include "core/ids.hpp"
#include "space/cell.hpp"

#include <cstdint>
#include <map>
#include <span>
#include <vector>

namespace npcsim {

/// Finds who is near a cell. Its blocks are sized to hold a few entries each, so six players on a large
/// map are one short list. The order in which it finds them is arbitrary: no result may depend on it.
class SpatialIndex {
public:
    /// An entry's position within its block. The caller keeps it, so that moving needs no search.
    using Position = std::uint32_t;

    SpatialIndex(int width, int height, std::size_t expected_entries);

    void clear() {
        for (std::vector<Entry>& block : blocks_) block.clear();
        ++version_;
    }

    Position insert(Slot slot, ActorId id, Cell cell) {
        std::vector<Entry>& block = blocks_[block_of(cell)];
        block.push_back({cell, id, slot});
        ++version_;
        return static_cast<Position>(block.size() - 1);
    }

    /// Returns the slot that now has `position`: the last of the block, which may be the one erased.
    Slot erase(Cell cell, Position position) {
        std::vector<Entry>& block = blocks_[block_of(cell)];
        const Entry last = block.back();
        block[position] = last;
        block.pop_back();
        ++version_;
        return last.slot;
    }

    /// Moves an entry if it stays within its block, and says whether it did.
    bool shift(Cell from, Cell to, Position position) {
        const std::size_t block = block_of(from);
        if (block != block_of(to)) return false;
        blocks_[block][position].cell = to;
        ++version_;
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

    /// Calls `visit(slot)` for each entry in a rectangle, which may stick out of the map.
    void each_in(const Rect& rectangle, auto&& visit) const {
        const Rect area = rectangle.cut_to(bounds_);
        if (area.empty()) return;
        for (int row = area.top >> shift_; row <= area.bottom >> shift_; ++row) {
            for (int column = area.left >> shift_; column <= area.right >> shift_; ++column) {
                for (const Entry& entry : blocks_[row * columns_ + column]) {
                    if (area.contains(entry.cell)) visit(entry.slot);
                }
            }
        }
    }

    /// The nearest within `radius` of a cell on the map that `accept(slot)` takes; of equally near ones, the
    /// lowest id. Or `no_slot`.
    Slot nearest(Cell centre, int radius, auto&& accept) const {
        Slot best = no_slot;
        std::uint64_t best_rank = static_cast<std::uint64_t>((radius + 1) * (radius + 1)) << 32;
        const auto search = [&](const std::vector<Entry>& block) {
            std::span<const Entry> entries = block;
            if (block.size() >= crowd) [[unlikely]] {
                // Only if the nearest of a crowd will not do are the others looked at.
                const Entry& first = nearest_in_crowd(block, centre);
                if (rank_of(first, centre) >= best_rank) return;
                if (accept(first.slot)) entries = {&first, 1};
            }
            for (const Entry& entry : entries) {
                const std::uint64_t rank = rank_of(entry, centre);
                if (rank >= best_rank || !accept(entry.slot)) continue;
                best_rank = rank;
                best = entry.slot;
            }
        };
        // Its own block first: a find there rules out most of the others.
        const std::size_t own_block = block_of(centre);
        search(blocks_[own_block]);
        if (blocks_.size() == 1) return best;
        const Rect area = Rect::around(centre, radius, radius).cut_to(bounds_);
        for (int row = area.top >> shift_; row <= area.bottom >> shift_; ++row) {
            for (int column = area.left >> shift_; column <= area.right >> shift_; ++column) {
                const std::size_t block = row * columns_ + column;
                if (block == own_block || blocks_[block].empty()) continue;
                const Rect cells{column << shift_, row << shift_, ((column + 1) << shift_) - 1,
                                 ((row + 1) << shift_) - 1};
                if (static_cast<std::uint64_t>(squared_distance(centre, cells.clamp(centre))) <= best_rank >> 32)
                    search(blocks_[block]);
            }
        }
        return best;
    }

private:
    struct Entry {
        Cell cell;
        ActorId id = ActorId::none;
        Slot slot = 0;
    };

    /// Of a crowded block: at least the lowest id on each of its cells, as of `version`.
    struct Front {
        std::uint64_t version = 0;
        std::vector<Entry> entries;
    };
    static constexpr std::size_t crowd = 48;

    static std::uint64_t rank_of(const Entry& entry, Cell centre) {
        return static_cast<std::uint64_t>(squared_distance(centre, entry.cell)) << 32 | number_of(entry.id);
    }
    const Entry& nearest_in_crowd(const std::vector<Entry>& block, Cell centre) const;

    [[nodiscard]] std::size_t block_of(Cell cell) const { return (cell.y >> shift_) * columns_ + (cell.x >> shift_); }

    Rect bounds_;
    int shift_ = 2;
    int columns_ = 1;
    std::vector<std::vector<Entry>> blocks_;
    std::uint64_t version_ = 1;
    mutable std::map<std::size_t, Front> fronts_; // by block; all who search in one tick share them
};

} // namespace npcsim
