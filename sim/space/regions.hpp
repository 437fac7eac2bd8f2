#pragma once

#include "space/bit_plane.hpp"
#include "space/cell.hpp"

#include <cstdint>
#include <vector>

namespace npcsim {

/// The connected components of a map. Labels go on each row's runs of open cells and not on single cells, so they take
/// a small fraction of the map's memory.
class Regions {
public:
    explicit Regions(const BitPlane& open);

    /// Both cells must be open.
    [[nodiscard]] bool connected(Cell a, Cell b) const { return single_ || region_of(a) == region_of(b); }

private:
    struct Run {
        std::int16_t first = 0;
        std::int16_t last = 0;
        std::uint32_t region = 0; // during construction, the parent in a union-find forest
    };

    void add_runs(const BitPlane& open, int y);
    void join_to_row_above(int y);
    std::uint32_t root_of(std::uint32_t run);
    [[nodiscard]] std::uint32_t region_of(Cell cell) const;

    std::vector<Run> runs_;
    std::vector<std::uint32_t> first_run_; // by row, with one more entry after the last row
    bool single_ = true;
};

} // namespace npcsim
