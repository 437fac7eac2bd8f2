#include "space/foot_search.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace npcsim {
namespace {

/// A breadth-first search that takes a whole row of cells at a time, as the bits of a word.
class FootSearch {
public:
    using Row = std::uint64_t;
    static constexpr int side = 2 * foot_search_radius + 1;
    static_assert(side <= BitPlane::window);

    FootSearch(const Grid& grid, Cell from)
        : grid_(grid), from_(from), left_(from.x - foot_search_radius), top_(from.y - foot_search_radius - 1) {}

    /// `accepted(first, candidates)` returns the bits of `candidates` that pass. Bit 0 is the cell `first`.
    std::optional<Cell> find(auto&& accepted) {
        constexpr Row start = Row{1} << foot_search_radius;
        if (accepted(cell_at(left_, from_.y), start) != 0) return from_;
        for (int y = std::max(top_ + 1, 0); y <= std::min(top_ + side, grid_.height() - 1); ++y)
            open_[y - top_] = grid_.rows().from(left_, y) & ((Row{1} << side) - 1);
        Front front{{}, foot_search_radius + 1, foot_search_radius + 1};
        front.rows[front.first] = layers_[0][front.first] = start & open_[front.first];
        for (int distance = 1;; ++distance) {
            spread(front, [&](int row) { return ~(layers_[0][row] | layers_[1][row] | layers_[2][row]); });
            if (front.first > front.last) return std::nullopt;
            Row any = 0;
            for (int row = front.first; row <= front.last; ++row) {
                layers_[distance % 3][row] |= front.rows[row];
                goals_[row] = front.rows[row] != 0 ? accepted(cell_at(left_, top_ + row), front.rows[row]) : 0;
                any |= goals_[row];
            }
            if (any != 0) return first_goal({goals_, front.first, front.last}, distance);
        }
    }

private:
    /// The first and the last row stay empty, so that each row of the window has two neighbours.
    using Plane = std::array<Row, side + 2>;

    struct Front {
        Plane rows{};
        int first = 0; // the rows outside these two are empty
        int last = 0;
    };

    static Row sideways(Row row) { return row << 1 | row >> 1; }

    /// Moves a front one step on, to the cells that `allowed(row)` has. No step cuts a corner.
    void spread(Front& front, auto&& allowed) const {
        Row above = 0;
        const int last = std::min(front.last + 1, side);
        int row = std::max(front.first - 1, 1);
        std::tie(front.first, front.last) = std::pair(side + 1, 0);
        for (; row <= last; ++row) {
            const Row down = above & open_[row];
            const Row up = front.rows[row + 1] & open_[row];
            above = front.rows[row];
            front.rows[row] =
                (sideways(above) | down | up | (sideways(down) & open_[row - 1]) | (sideways(up) & open_[row + 1])) &
                open_[row] & allowed(row);
            if (front.rows[row] != 0) std::tie(front.first, front.last) = std::pair(std::min(front.first, row), row);
        }
    }

    /// Marks the cells on the shortest ways to the goals, and then takes the first step along them each time.
    Cell first_goal(Front front, int distance) {
        Plane on_a_way = front.rows;
        for (int back = distance - 1; back > 0; --back) {
            spread(front, [&](int row) { return layers_[back % 3][row]; });
            for (int row = front.first; row <= front.last; ++row) on_a_way[row] |= front.rows[row];
        }
        Cell here = from_;
        for (int step = 1; step <= distance; ++step) {
            for (const int direction : {0, 2, 4, 6, 1, 3, 5, 7}) {
                const Cell next = here + steps[direction];
                const Row cells = on_a_way[next.y - top_] & layers_[step % 3][next.y - top_];
                if (next.x < left_ || (cells >> (next.x - left_) & 1) == 0 || !grid_.can_step(here, next)) continue;
                here = next;
                break;
            }
        }
        return here;
    }

    const Grid& grid_;
    Cell from_;
    int left_;
    int top_;
    Plane open_{};
    Plane goals_{};
    /// The cells that have been reached, by their distance modulo 3, which is enough to tell a cell's neighbours apart.
    std::array<Plane, 3> layers_{};
};

using FootRow = FootSearch::Row;

FootRow cells_that(auto&& passes, Cell first, FootRow candidates) {
    FootRow passed = 0;
    for (; candidates != 0; candidates &= candidates - 1) {
        const int bit = std::countr_zero(candidates);
        if (passes(first + cell_at(bit, 0))) passed |= FootRow{1} << bit;
    }
    return passed;
}

FootRow cells_under(const Shape& shape, Cell first) {
    const int dy = first.y - shape.centre().y;
    const int room = (shape.radius() + 1) * (shape.radius() + 1) - 1 - dy * dy;
    if (room < 0) return 0;
    const auto reach = static_cast<int>(square_root(room));
    const int from = std::max(shape.centre().x - reach - first.x, 0);
    const int to = std::min(shape.centre().x + reach - first.x, FootSearch::side - 1);
    const FootRow disc = from <= to ? (FootRow{2} << to) - (FootRow{1} << from) : 0;
    return shape.is_disc() ? disc : cells_that([&](Cell cell) { return shape.covers(cell); }, first, disc);
}

bool covers_whole(const Shape& shape, const Rect& area) {
    return shape.is_disc() && shape.covers(cell_at(area.left, area.top)) &&
           shape.covers(cell_at(area.right, area.top)) && shape.covers(cell_at(area.left, area.bottom)) &&
           shape.covers(cell_at(area.right, area.bottom));
}

} // namespace

std::optional<Cell> nearest_on_foot(const Grid& grid, Cell from, const std::function<bool(Cell)>& accept) {
    return FootSearch(grid, from).find([&](Cell first, FootRow cells) { return cells_that(accept, first, cells); });
}

std::optional<Cell> nearest_outside(const Grid& grid, Cell from, std::span<const Shape> shapes) {
    const Rect window = Rect::around(from, foot_search_radius, foot_search_radius);
    const Rect on_map = window.cut_to(grid.bounds());
    if (std::any_of(shapes.begin(), shapes.end(), [&](const Shape& one) { return covers_whole(one, on_map); }))
        return std::nullopt;
    // A row is worked out when the search first gets there. Its bit 63 is never covered, so a known row is not 0.
    std::array<FootRow, FootSearch::side> outside{};
    return FootSearch(grid, from).find([&](Cell first, FootRow cells) {
        FootRow& row = outside[first.y - window.top];
        if (row == 0) {
            row = ~row;
            for (const Shape& shape : shapes) row &= ~cells_under(shape, first);
        }
        return row & cells;
    });
}

} // namespace npcsim
