#include "settings/lint/design_review.hpp"

#include <fmt/format.h>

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

/// A set of open cells that are all connected with each other.
struct Room {
    Cell cell;
    std::int64_t size = 0;
    bool is_pocket = false; // the room has under half of the map's open cells
    bool has_players = false;
    bool has_npcs = false;
};

class RoomFinder {
public:
    RoomFinder(const Content& content, const ScenePlan& scene) : content_(content), scene_(scene), grid_(*scene.grid) {}

    /// Returns the room that holds all of an area's open cells, or nothing if they lie in several rooms.
    std::optional<Room> room_of(const Rect& area) {
        std::optional<Cell> first;
        bool is_one_room = true;
        each_open_run(grid_, area, [&](Cell cell, int) {
            if (!first) first = cell;
            is_one_room = is_one_room && grid_.connected(*first, cell);
        });
        if (!first || !is_one_room) return std::nullopt;
        for (const Room& room : rooms_) {
            if (grid_.connected(room.cell, *first)) return room;
        }
        return rooms_.emplace_back(measure_room(*first));
    }

private:
    [[nodiscard]] Room measure_room(Cell cell) const {
        Room room{cell};
        std::int64_t open = 0;
        each_open_run(grid_, grid_.bounds(), [&](Cell first, int length) {
            open += length;
            if (grid_.connected(cell, first)) room.size += length;
        });
        room.is_pocket = room.size * 2 < open;
        if (!room.is_pocket) return room;
        for (const Spawn* spawn : scene_.spawns) {
            bool& has_such_actors = spawn->role->is_player() ? room.has_players : room.has_npcs;
            each_open_run(grid_, spawn->area,
                          [&](Cell first, int) { has_such_actors = has_such_actors || grid_.connected(cell, first); });
        }
        for (const Command& command : content_.commands) {
            const bool may_land_here = command.action == Action::teleport && command.to && grid_.has_open(*command.to);
            room.has_players = room.has_players || (may_land_here && grid_.connected(cell, *command.to));
        }
        return room;
    }

    const Content& content_;
    const ScenePlan& scene_;
    const Grid& grid_;
    std::vector<Room> rooms_;
};

} // namespace

void review_pockets(const Scenario& scenario, Diagnostics& diagnostics) {
    for (const ScenePlan& scene : scenario.content->scenes) {
        RoomFinder finder(*scenario.content, scene);
        for (const Spawn* spawn : scene.spawns) {
            if (spawn->role->shells) continue; // a gun is walled in on purpose
            const std::optional<Room> room = finder.room_of(spawn->area);
            const bool is_player = spawn->role->is_player();
            if (!room || !room->is_pocket || (is_player ? room->has_npcs : room->has_players)) continue;
            diagnostics.warn(
                "spawns are in sealed pockets", origin_in(scenario.settings, spawn->key, "at"),
                fmt::format(
                    "{} is in a sealed pocket of {} cell{} at ({}, {}), which no {} can walk to. Move it, or open "
                    "a way in.",
                    spawn->key, room->size, room->size == 1 ? "" : "s", room->cell.x, room->cell.y,
                    is_player ? "NPC" : "player"));
        }
    }
}

} // namespace npcsim
