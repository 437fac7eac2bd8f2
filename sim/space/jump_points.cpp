#include "space/jump_points.hpp"

#include "space/costs.hpp"
#include "space/jump.hpp"

namespace npcsim {

void JumpPoints::aim(const Grid& grid, Cell from, Cell goal) {
    grid_ = &grid;
    goal_ = goal;
    slack_ = 2 * straight_cost + octile_cost(from, goal) / 4;
    // At most two diagonals cross the start, and each of their cells scans in two directions.
    const auto most = static_cast<std::size_t>(4 * std::min(grid.width(), grid.height()) + 16);
    if (found_.size() < most) found_.resize(most);
}

template <int Heading>
[[gnu::always_inline]] inline JumpPoint* JumpPoints::scan_straight(int x, int y, JumpPoint* end) const {
    constexpr Cell step = steps[Heading];
    constexpr bool is_vertical = step.x == 0;
    const Jump stop = is_vertical ? jump<step.y>(grid_->columns(), y, x) : jump<step.x>(grid_->rows(), x, y);
    if (is_vertical ? x == goal_.x : y == goal_.y) [[unlikely]] {
        const int goal_ahead = (goal_.x - x) * step.x + (goal_.y - y) * step.y;
        if (goal_ahead > 0 && goal_ahead <= stop.length) {
            *end = {goal_, Heading};
            return end + 1;
        }
    }
    // The point is always written, and kept only at a corner: on a ragged map a branch here is unpredictable.
    *end = {cell_at(x + step.x * stop.length, y + step.y * stop.length), Heading};
    return end + stop.corners;
}

// The corners seen from a diagonal count as successors of the diagonal's start, which keeps the diagonal's own cells
// off the frontier. The diagonal stops once it strays `slack_` from the best estimate. Otherwise a short path on an
// open map would pay for scanning the whole map.
template <int Heading> [[gnu::noinline]] JumpPoint* JumpPoints::scan_diagonal(Cell from, JumpPoint* end) const {
    constexpr Cell step = steps[Heading];
    const BitPlane& open = grid_->rows();
    std::int64_t allowance = octile_cost(from, goal_) + slack_;
    for (int x = from.x, y = from.y; open.all_four_set(x + std::min<int>(step.x, 0), y + std::min<int>(step.y, 0));) {
        x += step.x;
        y += step.y;
        allowance -= diagonal_cost;
        if (const std::int64_t left = octile_cost(cell_at(x, y), goal_); left == 0 || left > allowance) {
            *end = {cell_at(x, y), Heading};
            return end + 1;
        }
        end = scan_straight<(Heading + 7) % 8>(x, y, end);
        end = scan_straight<(Heading + 1) % 8>(x, y, end);
    }
    return end;
}

template <int Heading> JumpPoint* JumpPoints::follow(Cell from, JumpPoint* end) const {
    if constexpr (is_diagonal(Heading)) {
        end = scan_straight<turned(Heading, -1)>(from.x, from.y, end);
        end = scan_straight<turned(Heading, 1)>(from.x, from.y, end);
        return scan_diagonal<Heading>(from, end);
    } else {
        const auto round_corner = [&]<int Side>() {
            const Cell beside = from + steps[turned(Heading, 2 * Side)];
            if (!grid_->is_open(beside) || grid_->is_open(beside - steps[Heading])) return;
            end = scan_straight<turned(Heading, 2 * Side)>(from.x, from.y, end);
            end = scan_diagonal<turned(Heading, Side)>(from, end);
        };
        round_corner.template operator()<-1>();
        round_corner.template operator()<1>();
        return scan_straight<Heading>(from.x, from.y, end);
    }
}

std::span<const JumpPoint> JumpPoints::after(JumpPoint point) {
    JumpPoint* const first = found_.data();
    const Cell from = point.cell;
    switch (point.heading) {
    case 0: return {first, follow<0>(from, first)};
    case 1: return {first, follow<1>(from, first)};
    case 2: return {first, follow<2>(from, first)};
    case 3: return {first, follow<3>(from, first)};
    case 4: return {first, follow<4>(from, first)};
    case 5: return {first, follow<5>(from, first)};
    case 6: return {first, follow<6>(from, first)};
    case 7: return {first, follow<7>(from, first)};
    default:
        // Following two opposite diagonals also scans all four straight directions.
        return {first, scan_diagonal<3>(from, scan_diagonal<7>(from, follow<1>(from, follow<5>(from, first))))};
    }
}

} // namespace npcsim
