#pragma once

#include "space/bit_plane.hpp"
#include "space/cell.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace npcsim {

/// The connected components of a map. Labels go on each row's runs of open cells and not on single cells, so they take
/// a small fraction of the map's memory.
class Regions {
public:
    explicit Regions(const BitPlane& open);

    /// Both cells must be open.
    [[nodiscard]] bool connected(Cell a, Cell b) const {
        return !elsewhere_ || !(elsewhere_->test(a.x, a.y) || elsewhere_->test(b.x, b.y)) ||
               region_of(a) == region_of(b);
    }
    /// Returns a number that an open cell shares with exactly the cells that it is connected to.
    [[nodiscard]] std::uint32_t region_of(Cell cell) const { return runs_[run_at(cell)].region; }

    // The runs are numbered row by row, from the left.
    [[nodiscard]] std::uint32_t run_count() const { return static_cast<std::uint32_t>(runs_.size()); }
    [[nodiscard]] int row_count() const { return static_cast<int>(first_run_.size()) - 1; }
    [[nodiscard]] std::uint32_t first_run_of(int y) const { return first_run_[y]; }
    /// The run that holds an open cell. For a blocked cell, the next run.
    [[nodiscard]] std::uint32_t run_at(Cell cell) const;
    /// The first and the last column that two runs share.
    [[nodiscard]] std::pair<int, int> shared_columns(std::uint32_t a, std::uint32_t b) const {
        return {std::max(runs_[a].first, runs_[b].first), std::min(runs_[a].last, runs_[b].last)};
    }
    /// The first run of row `y` that shares a column with `run`, and the one after the last. The row may be off the
    /// map.
    [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> runs_touching(std::uint32_t run, int y) const;

private:
    struct Run {
        std::int16_t first = 0;
        std::int16_t last = 0;
        std::uint32_t region = 0; // during construction, the parent in a union-find forest
    };

    void add_runs(const BitPlane& open, int y);
    void join_to_row_above(int y);
    void mark_smaller_regions(int width);
    std::uint32_t root_of(std::uint32_t run);

    std::vector<Run> runs_;
    std::vector<std::uint32_t> first_run_; // by row, with one more entry after the last row
    /// The open cells outside the largest region, if there are any. Most questions are settled by this alone.
    std::optional<BitPlane> elsewhere_;
};

} // namespace npcsim
