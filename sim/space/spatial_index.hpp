#pragma once

#include "space/index_block.hpp"

#include <map>
#include <vector>

namespace npcsim {

/// Finds the actors near a cell. The map is cut into blocks that each hold about one scan's worth of entries, so six
/// players on a large map share one block. Entries are found in an arbitrary order, and no result may depend on it.
class SpatialIndex {
public:
    /// An entry's position within its block. The caller stores it, so that moving an entry needs no search.
    using Position = std::uint32_t;

    SpatialIndex(int width, int height, std::size_t expected_entries);

    void clear() {
        for (IndexBlock& block : blocks_) block.clear();
        size_ = 0;
        ++version_;
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    /// Whether the index holds so many more entries than it expected that a new one would be faster.
    [[nodiscard]] bool is_overfull() const { return size_ > most_entries_; }

    Position insert(ActorHandle handle, ActorId id, Cell cell) {
        IndexBlock& block = blocks_[block_of(cell)];
        block.push_back({cell, id, handle});
        ++size_;
        ++version_;
        return block.size() - 1;
    }

    /// Returns the handle of the entry that moves to `position`: the block's last, which may be the erased one.
    ActorHandle erase(Cell cell, Position position) {
        --size_;
        ++version_;
        return blocks_[block_of(cell)].erase(position);
    }

    /// Moves an entry if it stays within its block, and returns whether it did. Several threads may each move entries
    /// of their own. Call `note_shifts` before the next search.
    bool shift(Cell from, Cell to, Position position) {
        if (((from.x ^ to.x) | (from.y ^ to.y)) >> shift_ != 0) return false;
        blocks_[block_of(to)].move(position, to);
        return true;
    }
    void note_shifts() { ++version_; }

    [[nodiscard]] const IndexBlock& block_at(Cell cell) const { return blocks_[block_of(cell)]; }

    /// Calls `visit(handle, cell)` for each entry within `radius` of `centre`. The centre may be up to `max_radius` off
    /// the map.
    [[gnu::always_inline]] void each_within(Cell centre, int radius, auto&& visit) const {
        each_block_in(Rect::around(centre, radius, radius), [&](const IndexBlock& block) {
            block.each_nearer_than(centre, (radius + 1) * (radius + 1),
                                   [&](const Entry& entry) { visit(entry.handle, entry.cell); });
        });
    }

    [[gnu::always_inline]] [[nodiscard]] bool any_within(Cell centre, int radius) const {
        bool found = false;
        each_block_in(Rect::around(centre, radius, radius), [&](const IndexBlock& block) {
            found = found || block.any_nearer_than(centre, (radius + 1) * (radius + 1));
        });
        return found;
    }

    /// Calls `visit(handle)` for each entry in a rectangle, which may stick out of the map.
    void each_in(const Rect& area, auto&& visit) const {
        each_block_in(area, [&](const IndexBlock& block) {
            for (Position position = 0; position < block.size(); ++position) {
                if (area.contains(block[position].cell)) visit(block[position].handle);
            }
        });
    }

    /// The nearest entry within `radius` for which `accept(handle)` is true, or `no_actor`. A tie goes to the lowest
    /// id. The centre must be on the map.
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
            // In a crowded block, the other entries are scanned only if the nearest is rejected.
            if (block.size() >= crowd_ && offer(nearest_in_crowd(block, centre))) return;
            block.each_nearer_than(centre, static_cast<int>(best_rank >> 32) + 1, offer);
        };
        // The centre's own block goes first, because a match there rules out most other blocks.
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

    /// A cache for a crowded block, valid as of `version`. It holds at least the lowest id on each occupied cell.
    struct CrowdCache {
        std::uint64_t version = 0;
        std::vector<Entry> entries;
    };

    static std::uint64_t rank_of(const Entry& entry, Cell centre) {
        return static_cast<std::uint64_t>(squared_distance(centre, entry.cell)) << 32 | number_of(entry.id);
    }

    /// An upper bound on the square root of a squared distance, less than twice the root.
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
    std::size_t size_ = 0;
    std::size_t most_entries_ = 0;
    int shift_ = 2;
    int columns_ = 1;
    bool is_one_block_ = true;
    std::size_t crowd_ = 0; // a block with this many entries is likely to have several on a cell
    std::vector<IndexBlock> blocks_;
    std::uint64_t version_ = 1;
    mutable std::map<std::size_t, CrowdCache> crowd_caches_; // by block; all searches of one tick share them
};

} // namespace npcsim
