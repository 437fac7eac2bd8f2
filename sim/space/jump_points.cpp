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

/// The number of steps after which a diagonal is at the goal, or has added more than `slack_` to the estimate. The goal
/// is so many cells ahead in x and in y.
[[gnu::always_inline]] inline int JumpPoints::diagonal_steps_within_slack(int ahead_x, int ahead_y) const {
    const int less = std::min(ahead_x, ahead_y);
    const int more = std::max(ahead_x, ahead_y);
    if (less == more && less > 0) return less;
    // A step adds nothing until the diagonal is level with the goal. It adds more once the goal is straight to its
    // side, and the most once it has passed the goal in both directions.
    constexpr std::int64_t difference = diagonal_cost - straight_cost;
    int taken = std::max(less, 0);
    std::int64_t slack = slack_;
    const auto runs_out_by = [&](int end, std::int64_t each) {
        const std::int64_t count = std::max(end - taken, 0);
        const bool runs_out = count * each > slack;
        taken += static_cast<int>(runs_out ? slack / each + 1 : count);
        slack -= count * each;
        return runs_out;
    };
    const int sum = less + more;
    static_cast<void>(runs_out_by(sum >> 1, 2 * difference) || runs_out_by((sum + 1) >> 1, diagonal_cost) ||
                      runs_out_by(more, 2 * straight_cost) || runs_out_by(4 * max_map_side, 2 * diagonal_cost));
    return taken;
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
    if (!can_step_diagonally<step.x, step.y>(grid_->rows(), from.x, from.y)) return end;
    const int steps_allowed = diagonal_steps_within_slack((goal_.x - from.x) * step.x, (goal_.y - from.y) * step.y);
    const int last_x = from.x + step.x * steps_allowed;
    for (int x = from.x + step.x, y = from.y + step.y;; x += step.x, y += step.y) {
        if (x == last_x) {
            *end = {cell_at(x, y), Heading};
            return end + 1;
        }
        const bool goes_on = can_step_diagonally<step.x, step.y>(grid_->rows(), x, y);
        end = scan_straight<(Heading + 7) % 8>(x, y, end);
        end = scan_straight<(Heading + 1) % 8>(x, y, end);
        if (!goes_on) return end;
    }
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
