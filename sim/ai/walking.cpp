#include "ai/walking.hpp"

#include <algorithm>

namespace npcsim {
namespace {

/// Whether the actor stands on the path that its state names. If so, the cache knows where.
bool is_on_path(const Turn& turn, PathCache& path) {
    const Details& details = turn.details();
    if (path.cells.empty() || path.cells.front() != details.path_from || path.cells.back() != details.path_to) {
        if (!turn.scene.grid.bounds().contains(details.path_from)) return false;
        turn.scene.path_finder.find(turn.scene.grid, details.path_from, details.path_to, path.cells);
    }
    if (path.position >= path.cells.size() || path.cells[path.position] != turn.self.cell) {
        const auto here = std::find(path.cells.begin(), path.cells.end(), turn.self.cell);
        path.position = static_cast<std::size_t>(here - path.cells.begin());
    }
    return path.position < path.cells.size();
}

} // namespace

void step_towards(Turn& turn, Cell goal, Period pace) {
    if (!pace || goal == turn.self.cell || !turn.reached(turn.self.step_ready)) return;
    PathCache& path = turn.scene.links(turn.slot).path;
    if (turn.details().path_to != goal || !is_on_path(turn, path)) {
        if (!turn.scene.path_finder.find(turn.scene.grid, turn.self.cell, goal, path.cells)) return;
        path.position = 0;
        Details& details = turn.edit_details();
        details.path_from = turn.self.cell;
        details.path_to = goal;
    }
    turn.self.step_ready = turn.after(pace.ticks);
    step_to(turn, path.cells[++path.position]);
}

} // namespace npcsim
