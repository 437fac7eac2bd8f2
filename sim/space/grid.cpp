#include "space/grid.hpp"

#include "core/error.hpp"

#include <mutex>
#include <tuple>
#include <utility>

namespace npcsim {
namespace {

/// A uniformly random cell of `area` for which `fits` is true. Random tries nearly always find one. A full scan bounds
/// the rare case where few cells fit.
std::optional<Cell> random_fitting(const Rect& area, Rolls& rolls, auto&& fits) {
    constexpr int blind_tries = 64;
    for (int attempt = 0; attempt < blind_tries; ++attempt) {
        if (const Cell cell = random_cell(area, rolls); fits(cell)) return cell;
    }
    std::optional<Cell> chosen;
    std::int64_t seen = 0;
    for (int y = area.top; y <= area.bottom; ++y) {
        for (int x = area.left; x <= area.right; ++x) {
            if (fits(cell_at(x, y)) && rolls.below(++seen) == 0) chosen = cell_at(x, y);
        }
    }
    return chosen;
}

} // namespace

struct Grid::LazyDeadEnds {
    std::mutex lock;
    std::optional<DeadEnds> value;
};

Grid::Grid(BitPlane open)
    : rows_(std::move(open)), columns_(rows_.transposed()), regions_(rows_),
      dead_ends_(std::make_shared<LazyDeadEnds>()) {}

const DeadEnds& Grid::dead_ends() const {
    const std::scoped_lock held(dead_ends_->lock);
    return dead_ends_->value ? *dead_ends_->value : dead_ends_->value.emplace(regions_);
}

Grid Grid::open_field(int width, int height) {
    BitPlane open(width, height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; x += 8) {
            open.set_eight(x, y, static_cast<std::uint8_t>((1 << std::min(8, width - x)) - 1));
        }
    }
    return Grid(std::move(open));
}

bool Grid::any_open(const Rect& area) const {
    for (int y = area.top; y <= area.bottom; ++y) {
        if (rows_.count(area.left, area.right, y) > 0) return true;
    }
    return false;
}

std::optional<Cell> Grid::nearest_open(Cell cell) const {
    std::optional<Cell> best;
    const auto rank = [&](Cell other) { return std::tuple(squared_distance(cell, other), other.y, other.x); };
    const auto consider = [&](int x, int y) {
        const Cell other = cell_at(x, y);
        if (bounds().contains(other) && is_open(other) && (!best || rank(other) < rank(*best))) best = other;
    };
    for (int ring = 0; ring < std::max(width(), height()); ++ring) {
        if (best && ring * ring > squared_distance(cell, *best)) break;
        for (int along = -ring; along <= ring; ++along) {
            consider(cell.x + along, cell.y - ring);
            consider(cell.x + along, cell.y + ring);
            consider(cell.x - ring, cell.y + along);
            consider(cell.x + ring, cell.y + along);
        }
    }
    return best;
}

Cell Grid::random_open(const Rect& area, Rolls& rolls) const {
    const auto found = random_fitting(area, rolls, [&](Cell cell) { return is_open(cell); });
    if (!found) throw BrokenInvariant("a spawn's area has an open cell");
    return *found;
}

[[gnu::noinline]] std::optional<Cell> Grid::random_reachable(Cell walker, Cell centre, int radius, const Rect& part,
                                                             Rolls& rolls) const {
    const Rect area = Rect::around(centre, radius, radius).cut_to(part);
    const auto leads_out = [&](Cell step) { return can_step(walker, walker + step); };
    if (area.empty() || std::none_of(steps.begin(), steps.end(), leads_out)) return std::nullopt;
    return random_fitting(area, rolls, [&](Cell cell) {
        return cell != walker && within(centre, cell, radius) && is_open(cell) && connected(walker, cell);
    });
}

} // namespace npcsim
