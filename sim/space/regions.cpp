#include "space/regions.hpp"

#include <algorithm>
#include <bit>

namespace npcsim {
namespace {

/// The first column from `x` whose bit is `wanted`, or the plane's width.
int find_bit(const BitPlane& plane, int x, int y, bool wanted) {
    for (; x < plane.width(); x += BitPlane::window) {
        const std::uint64_t bits = plane.from(x, y);
        const int skipped = wanted ? std::countr_zero(bits) : std::countr_one(bits);
        if (skipped < BitPlane::window) return std::min(x + skipped, plane.width());
    }
    return plane.width();
}

} // namespace

// A diagonal step needs both cells beside it open, so straight neighbours alone decide what is connected.
Regions::Regions(const BitPlane& open) : first_run_{0} {
    for (int y = 0; y < open.height(); ++y) {
        add_runs(open, y);
        if (y > 0) join_to_row_above(y);
    }
    for (std::uint32_t run = 0; run < runs_.size(); ++run) runs_[run].region = root_of(run);
    if (std::ranges::any_of(runs_, [](const Run& run) { return run.region != 0; })) mark_smaller_regions(open.width());
}

void Regions::mark_smaller_regions(int width) {
    std::vector<std::uint32_t> cells(runs_.size());
    for (const Run& run : runs_) cells[run.region] += run.last - run.first + 1;
    const auto largest = static_cast<std::uint32_t>(std::ranges::max_element(cells) - cells.begin());
    elsewhere_.emplace(width, row_count());
    for (int y = 0; y < row_count(); ++y) {
        for (std::uint32_t run = first_run_[y]; run < first_run_[y + 1]; ++run) {
            for (int x = runs_[run].first; runs_[run].region != largest && x <= runs_[run].last; ++x)
                elsewhere_->set(x, y);
        }
    }
}

void Regions::add_runs(const BitPlane& open, int y) {
    for (int first = find_bit(open, 0, y, true); first < open.width();) {
        const int end = find_bit(open, first, y, false);
        runs_.push_back({static_cast<std::int16_t>(first), static_cast<std::int16_t>(end - 1),
                         static_cast<std::uint32_t>(runs_.size())});
        first = find_bit(open, end, y, true);
    }
    first_run_.push_back(static_cast<std::uint32_t>(runs_.size()));
}

void Regions::join_to_row_above(int y) {
    std::uint32_t above = first_run_[y - 1];
    std::uint32_t here = first_run_[y];
    while (above < first_run_[y] && here < first_run_[y + 1]) {
        if (runs_[above].first <= runs_[here].last && runs_[here].first <= runs_[above].last) {
            const std::uint32_t a = root_of(above);
            const std::uint32_t b = root_of(here);
            runs_[std::max(a, b)].region = std::min(a, b);
        }
        ++(runs_[above].last < runs_[here].last ? above : here);
    }
}

std::uint32_t Regions::root_of(std::uint32_t run) {
    while (runs_[run].region != run) {
        runs_[run].region = runs_[runs_[run].region].region;
        run = runs_[run].region;
    }
    return run;
}

[[gnu::noinline]] std::uint32_t Regions::run_at(Cell cell) const {
    const auto begin = runs_.begin() + first_run_[cell.y];
    const auto end = runs_.begin() + first_run_[cell.y + 1];
    const auto found = std::partition_point(begin, end, [&](const Run& run) { return run.last < cell.x; });
    return static_cast<std::uint32_t>(found - runs_.begin());
}

std::pair<std::uint32_t, std::uint32_t> Regions::runs_touching(std::uint32_t run, int y) const {
    if (y < 0 || y >= row_count()) return {0, 0};
    const std::uint32_t first = run_at(cell_at(runs_[run].first, y));
    std::uint32_t end = first;
    while (end < first_run_[y + 1] && runs_[end].first <= runs_[run].last) ++end;
    return {first, end};
}

} // namespace npcsim
