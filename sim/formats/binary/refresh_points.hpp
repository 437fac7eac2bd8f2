#pragma once

// Reads and writes `.pos` files, a server's binary lists of refresh points. docs/formats.md has the layout.

#include "content/scene_plan.hpp"
#include "settings/schema/layer.hpp"

#include <optional>

namespace npcsim {

/// The CSV column for the bytes that a server added to each record.
inline constexpr std::string_view extra_column = "extra_bytes";

struct PointRecord {
    std::int32_t id = 0;
    std::int32_t x = 0;
    std::int32_t y = 0;
    std::int32_t npc = 0;
    std::int32_t interval = 0;
    std::string extra;
};

// These functions throw InputError.
std::vector<PointRecord> read_points(std::string_view bytes, std::optional<std::size_t> record_size,
                                     const Origin& origin);
std::string points_to_csv(const std::vector<PointRecord>& points, IntervalUnit unit);
std::string csv_to_points_file(std::string csv, IntervalUnit unit, const Origin& origin, Diagnostics& diagnostics);

/// Adds a scene's points to a layer of settings, as spawns named by their ids.
void assign_points(const std::vector<PointRecord>& points, const std::string& scene, IntervalUnit unit,
                   const Origin& origin, Layer& layer);

} // namespace npcsim
