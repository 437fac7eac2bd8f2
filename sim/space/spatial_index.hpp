#pragma once

#include "space/index_block.hpp"

#include <map>
#include <vector>

namespace npcsim {

/// Finds who is near a cell. Its blocks are sized to hold a scan's worth of entries each, so six players on a large
/// map are one block. The order in which it finds them is arbitrary: no result may depend on it.
class SpatialIndex {
public:
    /// An entry's position within its block. The caller keeps it, so that moving needs no search.
    using Position = std::uint32_t;

    SpatialIndex(int width, int height, std::size_t expected_entries);

    void clear() {
        for (IndexBlock& block : blocks_) block.clear();
        ++version_;
    }

    Position insert(ActorHandle handle, ActorId id, Cell cell) {
        IndexBlock& block = blocks_[block_of(cell)];
        block.push_back({cell, id, handle});
        ++version_;
        return block.size() - 1;
    }

    /// Returns the slot that now has `position`: the last of the block, which may be the one erased.
    ActorHandle erase(Cell cell, Position position) {
        ++version_;
        return blocks_[block_of(cell)].erase(position);
    }

    /// Moves an entry if it stays within its block, and says whether it did.
    bool shift(Cell from, Cell to, Position position) {
        if (((from.x ^ to.x) | (from.y ^ to.y)) >> shift_ != 0) return false;
        blocks_[block_of(to)].move(position, to);
        ++version_;
        return true;
    }

    [[nodiscard]] const IndexBlock& block_at(Cell cell) const { return blocks_[block_of(cell)]; }

    /// Calls `visit(slot, cell)` for each entry within `radius` of `centre`, which may be off the map by `max_radius`.
    [[gnu::always_inline]] void each_within(Cell centre, int radius, auto&& visit) const {
        each_block_in(Rect::around(centre, radius, radius), [&](const IndexBlock& block) {
            block.each_nearer_than(centre, (radius + 1) * (radius + 1),
                                   [&](const Entry& entry) { visit(entry.handle, entry.cell); });
        });
    }

    /// Calls `visit(slot)` for each entry in a rectangle, which may stick out of the map.
    void each_in(const Rect& area, auto&& visit) const {
        each_block_in(area, [&](const IndexBlock& block) {
            for (Position position = 0; position < block.size(); ++position) {
                if (area.contains(block[position].cell)) visit(block[position].handle);
            }
        });
    }

    /// The nearest within `radius` of a cell on the map that `accept(slot)` takes; of equally near ones, the
    /// lowest id. Or `no_actor`.
    ActorHandle nearest(Cell centre, int radius, auto&& accept) const {
        ActorHandle best = no_actor;
        std::uint64_t best_rank = (static_cast<std::uint64_t>((radius + 1) * (radius + 1)) << 32) - 1;
        const auto offer = [&](const Entry& entry) {
            const std::uint64_t rank = rank_of(entry, centre);
            if (rank > best_rank) return true;
            if (!accept(entry.handle)) return false;
            best_rank = rank;
            best = entry.handle;
            return true;
        };
        const auto search = [&](const IndexBlock& block) {
            // Only if the nearest of a crowd will not do are the others looked at.
            if (block.size() >= crowd_ && offer(nearest_in_crowd(block, centre))) return;
            block.each_nearer_than(centre, static_cast<int>(best_rank >> 32) + 1, offer);
        };
        // Its own block first: a find there rules out most of the others.
        const IndexBlock& own = block_at(centre);
        search(own);
        if (is_one_block_) return best;
        if (best != no_actor) radius = std::min(radius, steps_at_most(static_cast<int>(best_rank >> 32)));
        each_block_in(Rect::around(centre, radius, radius), [&](const IndexBlock& block) {
            if (&block != &own) search(block);
        });
        return best;
    }

private:
    using Entry = IndexBlock::Entry;

    /// Of a crowded block: at least the lowest id on each of its cells, as of `version`.
    struct Front {
        std::uint64_t version = 0;
        std::vector<Entry> entries;
    };

    static std::uint64_t rank_of(const Entry& entry, Cell centre) {
        return static_cast<std::uint64_t>(squared_distance(centre, entry.cell)) << 32 | number_of(entry.id);
    }

    /// No less than the root of a squared distance, and under twice as much.
    static int steps_at_most(int squared) { return 1 << (std::bit_width(static_cast<unsigned>(squared)) + 1) / 2; }

    [[gnu::always_inline]] void each_block_in(const Rect& rectangle, auto&& visit) const {
        if (is_one_block_) return visit(blocks_.front());
        const Rect area = rectangle.cut_to(bounds_);
        if (area.empty()) return;
        for (int row = area.top >> shift_; row <= area.bottom >> shift_; ++row) {
            for (int column = area.left >> shift_; column <= area.right >> shift_; ++column)
                visit(blocks_[row * columns_ + column]);
        }
    }

    const Entry& nearest_in_crowd(const IndexBlock& block, Cell centre) const;
    [[nodiscard]] std::size_t block_of(Cell cell) const { return (cell.y >> shift_) * columns_ + (cell.x >> shift_); }

    Rect bounds_;
    int shift_ = 2;
    int columns_ = 1;
    bool is_one_block_ = true;
    std::size_t crowd_ = 0; // so many in one block are likely to share cells
    std::vector<IndexBlock> blocks_;
    std::uint64_t version_ = 1;
    mutable std::map<std::size_t, Front> fronts_; // by block; all who search in one tick share them
};

} // namespace npcsim
