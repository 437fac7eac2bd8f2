#pragma once

// The text formats of the Moving AI grid benchmarks: maps, and path queries on them.

#include "settings/diagnostics.hpp"
#include "space/grid.hpp"

namespace npcsim {

/// Throws InputError.
Grid parse_map(std::string bytes, const Origin& origin);

std::string format_map(const Grid& grid);

struct PathQuery {
    Cell from;
    Cell to;
};

/// The queries of a `.scen` file, whose cells must be on `grid`. Throws InputError.
std::vector<PathQuery> parse_queries(std::string bytes, const Grid& grid, const Origin& origin);

} // namespace npcsim
