#pragma once

#include "space/grid.hpp"

#include <span>
#include <vector>

namespace npcsim {

/// A cell where a shortest path may turn. The path to it from its parent is diagonal first, then straight.
struct JumpPoint {
    Cell cell;
    std::uint32_t heading = 0; // the direction of that path's last step
};

/// Finds the jump points that follow a cell on the way to one goal.
class JumpPoints {
public:
    /// The heading of a search's start cell, from which all directions are scanned.
    static constexpr std::uint32_t no_heading = direction_count;

    void aim(const Grid& grid, Cell from, Cell goal);
    /// The jump points that follow `point`. The result is valid until the next call.
    std::span<const JumpPoint> after(JumpPoint point);

private:
    // Each of these writes the jump points that it finds from `end` on, and returns the new end. The heading is a
    // template parameter because that halves the instructions of a scan.
    template <int Heading> JumpPoint* follow(Cell from, JumpPoint* end) const;
    template <int Heading> JumpPoint* scan_straight(int x, int y, JumpPoint* end) const;
    template <int Heading> JumpPoint* scan_diagonal(Cell from, JumpPoint* end) const;
    [[nodiscard]] int diagonal_steps_within_slack(int ahead_x, int ahead_y) const;

    const Grid* grid_ = nullptr;
    Cell goal_;
    std::int64_t slack_ = 0;
    std::vector<JumpPoint> found_;
};

} // namespace npcsim
