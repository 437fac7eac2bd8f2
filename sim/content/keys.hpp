#pragma once

// Everything that a designer can set is listed once, beside the member that holds it:
//
//     static void keys(auto& self, auto&& key) { key("hp", self.hp, "Maximum hit points.", at_least(1)); }
//
// The member's type and initial value are the key's type and default. The loader, `--set`, the CSV columns and the
// reference page all come from these lists (see settings/schema/).

#include "space/cell.hpp"

#include <cstdint>
#include <limits>
#include <string>

namespace npcsim {

inline constexpr std::int32_t max_number = std::numeric_limits<std::int32_t>::max();

struct Range {
    std::int64_t min = 0;
    std::int64_t max = max_number;
};

constexpr Range at_least(std::int64_t min) { return {min, max_number}; }
inline constexpr Range radius_range{0, max_radius};
inline constexpr Range share_range{0, 100};
inline constexpr Range factor_range{0, 1'000'000};
inline constexpr Range coordinate_range{0, max_map_side - 1};

/// A width and a height, or two radii. A designer may write one number for both.
struct Extent {
    std::int32_t x = 0;
    std::int32_t y = 0;
};

/// A path, relative to the file that names it.
struct FileName {
    std::string path;
};

/// What a key says to name an NPC type: its id, which is a whole number or a text.
struct TypeId {
    std::string row;
};

/// The base of every named row of a table.
struct Definition {
    std::string row; // "1001"
    std::string key; // "npc.1001"
};

} // namespace npcsim
