// Finds actors that are walled in. A region is a set of open cells that are all connected with each other, and a pocket
// is a region with under half of its map's open cells.

#include "settings/lint/design_review.hpp"

#include <fmt/format.h>

#include <tuple>

namespace npcsim {
namespace {

/// Calls `visit(first cell, length)` for each horizontal run of open cells in `area`. The cells of a run are connected.
void each_open_run(const Grid& grid, const Rect& area, auto&& visit) {
    for (int y = area.top; y <= area.bottom; ++y) {
        for (int x = area.left; x <= area.right; ++x) {
            const int first = x;
            while (x <= area.right && grid.is_open(cell_at(x, y))) ++x;
            if (x > first) visit(cell_at(first, y), x - first);
        }
    }
}

/// What is known of one map's regions. Scenes that share the map share this too.
class MapRegions {
public:
    /// The regions that an area's open cells lie in.
    struct Covered {
        Cell first_cell;
        std::set<std::uint32_t> regions;
    };

    MapRegions(const Grid& grid, const std::vector<Command>& commands) : grid_(grid), commands_(commands) {
        each_open_run(grid, grid.bounds(), [&](Cell first, int length) {
            open_cells_ += length;
            sizes_[grid.regions().region_of(first)] += length;
        });
    }

    [[nodiscard]] bool is_one_region() const { return sizes_.size() <= 1; }
    [[nodiscard]] std::int64_t size_of(std::uint32_t region) const { return sizes_.at(region); }
    [[nodiscard]] bool is_pocket(std::uint32_t region) const { return size_of(region) * 2 < open_cells_; }

    /// Many spawns may have one large area, so each area is examined once.
    const Covered& covered_by(const Rect& area) {
        const auto [entry, is_new] = areas_.try_emplace({area.left, area.top, area.right, area.bottom});
        Covered& covered = entry->second;
        if (!is_new) return covered;
        each_open_run(grid_, area, [&](Cell first, int) {
            if (covered.regions.empty()) covered.first_cell = first;
            covered.regions.insert(grid_.regions().region_of(first));
        });
        return covered;
    }

    /// A teleport need not name its scene, so its cell counts on every map.
    bool is_teleport_target(std::uint32_t region) {
        if (teleport_targets_) return teleport_targets_->contains(region);
        std::set<std::uint32_t>& targets = teleport_targets_.emplace();
        for (const Command& command : commands_) {
            if (command.action == Action::teleport && command.to && grid_.has_open(*command.to))
                targets.insert(grid_.regions().region_of(*command.to));
        }
        return targets.contains(region);
    }

private:
    const Grid& grid_;
    const std::vector<Command>& commands_;
    std::int64_t open_cells_ = 0;
    std::map<std::uint32_t, std::int64_t> sizes_;
    std::map<std::tuple<int, int, int, int>, Covered> areas_;
    std::optional<std::set<std::uint32_t>> teleport_targets_;
};

/// Returns the regions in which a scene's players, or else its NPCs, may start.
std::set<std::uint32_t> starting_regions(const ScenePlan& scene, MapRegions& map, bool of_players) {
    std::set<std::uint32_t> regions;
    std::set<const MapRegions::Covered*> added;
    for (const Spawn* spawn : scene.spawns) {
        if (spawn->role->is_player() != of_players) continue;
        const MapRegions::Covered& covered = map.covered_by(spawn->area);
        if (added.insert(&covered).second) regions.insert(covered.regions.begin(), covered.regions.end());
    }
    return regions;
}

void review_scene_pockets(const Settings& settings, const ScenePlan& scene, MapRegions& map, Diagnostics& diagnostics) {
    const std::set<std::uint32_t> with_players = starting_regions(scene, map, true);
    const std::set<std::uint32_t> with_npcs = starting_regions(scene, map, false);
    std::map<std::uint32_t, Cell> landmarks; // every warning names a pocket by the same cell
    for (const Spawn* spawn : scene.spawns) {
        if (spawn->role->shells) continue; // a gun is walled in on purpose
        const MapRegions::Covered& covered = map.covered_by(spawn->area);
        if (covered.regions.size() != 1 || !map.is_pocket(*covered.regions.begin())) continue;
        const std::uint32_t region = *covered.regions.begin();
        const Cell cell = landmarks.try_emplace(region, covered.first_cell).first->second;
        const bool is_player = spawn->role->is_player();
        if (is_player ? with_npcs.contains(region) : with_players.contains(region) || map.is_teleport_target(region))
            continue;
        const std::int64_t size = map.size_of(region);
        diagnostics.warn("spawns are in sealed pockets", origin_in(settings, spawn->key, "at"),
                         fmt::format("{} is in a sealed pocket of {} cell{} at ({}, {}), which no {} can walk to. Move "
                                     "it, or open a way in.",
                                     spawn->key, size, size == 1 ? "" : "s", cell.x, cell.y,
                                     is_player ? "NPC" : "player"));
    }
}

} // namespace

void review_pockets(const Scenario& scenario, Diagnostics& diagnostics) {
    std::map<const Grid*, MapRegions> maps;
    for (const ScenePlan& scene : scenario.content->scenes) {
        if (scene.spawns.empty()) continue;
        MapRegions& map = maps.try_emplace(scene.grid.get(), *scene.grid, scenario.content->commands).first->second;
        if (!map.is_one_region()) review_scene_pockets(scenario.settings, scene, map, diagnostics);
    }
}

} // namespace npcsim
