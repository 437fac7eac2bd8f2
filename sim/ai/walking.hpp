#pragma once

#include "ai/turn.hpp"

namespace npcsim {

/// Faces a cell and means to be there when the tick is over.
inline void step_to(Turn& turn, Cell cell, Direction facing) {
    turn.self.facing = facing;
    turn.scene.intents.steps.push_back({turn.handle, cell});
}

inline bool is_rooted(const Turn& turn) {
    return turn.self.optional_state != 0 && is_under(turn.scene, turn.handle, Effect::root);
}

inline bool is_ready_to_step(Turn& turn) { return turn.reached(turn.self.step_ready) && !is_rooted(turn); }

/// To a neighbouring cell.
inline void take_step(Turn& turn, Cell cell, Period pace) {
    turn.self.step_ready = turn.after(turn.pace(pace));
    step_to(turn, cell, direction_of(cell - turn.self.cell));
}

/// When an NPC that has just arrived goes on: after its last step's time and its `stand_ms`.
Tick end_of_pause(Turn& turn);

/// Walks towards its present waypoint. Returns false if it is there, or cannot get there.
bool walk_to_waypoint(Turn& turn);

/// Returns false, and stays with the present one, if there is no other that it could walk to.
bool turn_to_next_waypoint(Turn& turn);

/// One step along the shortest path, if the last step's time is over. The path is kept until the goal
/// moves or the actor finds itself off it. Without a path, it stays.
void step_towards(Turn& turn, Cell goal, Period pace);

inline void run_towards(Turn& turn, Cell goal) { step_towards(turn, goal, turn.own("run_ms", turn.stats.run)); }

} // namespace npcsim
