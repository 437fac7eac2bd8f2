#pragma once

#include "content/trigger.hpp"
#include "space/area_index.hpp"
#include "space/grid.hpp"

#include <algorithm>
#include <memory>

namespace npcsim {

enum class IntervalUnit : std::uint8_t { milliseconds, seconds };
constexpr auto words_for(IntervalUnit) { return words("ms", "s"); }

/// The settings of a scene, and the content that is linked to it. `Scene` holds what changes.
struct ScenePlan : Definition {
    FileName map;
    std::optional<Extent> size;
    FileName pos;
    IntervalUnit pos_interval = IntervalUnit::milliseconds;
    std::vector<Rect> safe;
    std::int32_t line = 1;
    std::int32_t max_objects = 0;
    std::optional<std::int32_t> ai_budget;

    std::uint32_t index = 0;
    std::uint64_t name_hash = 0;
    std::shared_ptr<const Grid> grid;
    std::vector<const Spawn*> spawns; // by id
    std::uint32_t npc_count = 0;
    std::uint32_t player_count = 0;
    std::vector<const Trigger*> triggers;
    AreaIndex<std::size_t> safe_index;
    /// The NPC types whose deaths a trigger counts, sorted.
    std::vector<std::int32_t> counted_types;
    /// Whether a trigger or a script in this scene may win or lose the run.
    bool may_end_run = false;

    static void keys(auto& self, auto&& key) {
        key("map", self.map, "A map in the Moving AI text format, or from Tiled.");
        key("size", self.size, "Without a map: the width and height of an open field.", Range{1, max_map_side});
        key("pos", self.pos, "A refresh-point file, whose records become spawns in this scene.");
        key("pos_interval", self.pos_interval, "The unit of that file's respawn intervals.");
        key("safe", self.safe, "Safe zones, each [x, y, width, height].", Range{0, max_map_side});
        key("line", self.line, "The server line that announcements name.");
        key("max_objects", self.max_objects, "The most NPCs and players that the scene holds. 0: no limit.");
        key("ai_budget", self.ai_budget, "Overrides rules.ai_budget for this scene.");
    }

    [[nodiscard]] bool is_safe(Cell cell) const {
        bool found = false;
        if (!safe.empty()) safe_index.each_at(cell, [&](std::size_t) { found = true; });
        return found;
    }
};

} // namespace npcsim
