#pragma once

#include "core/limits.hpp"
#include "settings/diagnostics.hpp"

#include <fmt/format.h>

namespace npcsim {

/// Adds up the cells of a world's maps before they are built, and holds the total to the limit.
class CellBudget {
public:
    /// Throws InputError once the total is past the limit.
    void spend(std::int64_t cells, std::string_view scene, const Origin& origin) {
        spent_ += cells;
        if (spent_ <= max_world_cells) return;
        fail(origin, fmt::format("scene.{} takes the world's maps past their limit of {} cells in all. Make them "
                                 "smaller, or let scenes share one map file.",
                                 scene, max_world_cells));
    }

private:
    std::int64_t spent_ = 0;
};

} // namespace npcsim
