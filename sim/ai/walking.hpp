#pragma once

#include "ai/turn.hpp"

namespace npcsim {

/// Faces a cell and means to be there when the tick is over.
inline void step_to(Turn& turn, Cell cell) {
    turn.self.facing = direction_to(turn.self.cell, cell);
    turn.scene.intents.steps.push_back({turn.slot, cell});
}

/// One step along the shortest path, if the last step's time is over. The path is kept until the goal
/// moves or the actor finds itself off it. Without a path, it stays.
void step_towards(Turn& turn, Cell goal, Period pace);

inline void run_towards(Turn& turn, Cell goal) { step_towards(turn, goal, turn.own("run_ms", turn.stats.run)); }

} // namespace npcsim
