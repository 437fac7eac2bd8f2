#pragma once

#include "space/bit_plane.hpp"
#include "space/cell.hpp"

#include <cstdint>
#include <vector>

namespace npcsim {

/// Which open cells can be walked between. It labels each row's runs of open cells rather than the
/// cells, so it costs a small fraction of the map.
class Regions {
public:
    explicit Regions(const BitPlane& open);

    /// Both cells must be open.
    [[nodiscard]] bool connected(Cell a, Cell b) const { return single_ || region_of(a) == region_of(b); }

private:
    struct Run {
        std::int16_t first = 0;
        std::int16_t last = 0;
        std::uint32_t region = 0; // while building: the parent in a union-find forest
    };

    void add_runs(const BitPlane& open, int y);
    void join_to_row_above(int y);
    std::uint32_t root_of(std::uint32_t run);
    [[nodiscard]] std::uint32_t region_of(Cell cell) const;

    std::vector<Run> runs_;
    std::vector<std::uint32_t> first_run_; // by row, and one past the last
    bool single_ = true;
};

} // namespace npcsim
