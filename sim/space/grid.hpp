#pragma once

#include "core/dice.hpp"
#include "space/bit_plane.hpp"
#include "space/cell.hpp"
#include "space/dead_ends.hpp"
#include "space/regions.hpp"

#include <memory>
#include <optional>

namespace npcsim {

/// A map: which cells are open, and which of those are connected. A grid never changes, so runs share it.
class Grid {
public:
    explicit Grid(BitPlane open);
    static Grid open_field(int width, int height);

    [[nodiscard]] int width() const { return rows_.width(); }
    [[nodiscard]] int height() const { return rows_.height(); }
    [[nodiscard]] Rect bounds() const { return {0, 0, width() - 1, height() - 1}; }
    [[nodiscard]] const BitPlane& rows() const { return rows_; }
    [[nodiscard]] const BitPlane& columns() const { return columns_; }

    /// The cell must be on the map or next to it.
    [[nodiscard]] bool is_open(Cell cell) const { return rows_.test(cell.x, cell.y); }
    /// Like `is_open`, for a cell that may be anywhere.
    [[nodiscard]] bool has_open(Cell cell) const { return bounds().contains(cell) && is_open(cell); }
    /// Whether an actor may step from an open cell to a neighbouring one. No step cuts a corner.
    [[nodiscard]] bool can_step(Cell from, Cell to) const {
        const int left = std::min(from.x, to.x);
        const std::uint64_t columns = from.x != to.x ? 3 : 1;
        return (rows_.from(left, from.y) & rows_.from(left, to.y) & columns) == columns;
    }
    /// Whether a path joins two open cells.
    [[nodiscard]] bool connected(Cell a, Cell b) const { return regions_.connected(a, b); }
    [[nodiscard]] const Regions& regions() const { return regions_; }
    /// Worked out by the first call, from any thread, because most maps never need them.
    [[nodiscard]] const DeadEnds& dead_ends() const;

    [[nodiscard]] bool any_open(const Rect& area) const;
    /// The open cell nearest to `cell`; a tie goes to the topmost and then the leftmost. Empty if the whole map is
    /// blocked.
    [[nodiscard]] std::optional<Cell> nearest_open(Cell cell) const;
    /// A uniformly random open cell of `area`, which must have one.
    Cell random_open(const Rect& area, Rolls& rolls) const;
    /// A uniformly random cell within `radius` of `centre` that can be reached from `walker`, other than `walker`
    /// itself.
    std::optional<Cell> random_reachable(Cell walker, Cell centre, int radius, Rolls& rolls) const {
        return random_reachable(walker, centre, radius, bounds(), rolls);
    }
    /// The same, limited to `part` of the map.
    std::optional<Cell> random_reachable(Cell walker, Cell centre, int radius, const Rect& part, Rolls& rolls) const;

private:
    BitPlane rows_;
    BitPlane columns_;
    Regions regions_;
    struct LazyDeadEnds;
    std::shared_ptr<LazyDeadEnds> dead_ends_;
};

/// A uniformly random cell of `area`, which must not be empty.
inline Cell random_cell(const Rect& area, Rolls& rolls) {
    const int x = rolls.between(area.left, area.right);
    const int y = rolls.between(area.top, area.bottom);
    return cell_at(x, y);
}

} // namespace npcsim
