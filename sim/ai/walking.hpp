#pragma once

// How NPCs and players take steps, follow paths and walk between waypoints.

#include "ai/turn.hpp"

namespace npcsim {

/// Turns the actor, and queues its move to `cell` for the second half of the tick.
inline void step_to(Turn& turn, Cell cell, Direction facing) {
    turn.self.facing = facing;
    turn.walks.steps.push_back({turn.handle, cell});
}

inline bool is_rooted(const Turn& turn) {
    return turn.self.optional_state != 0 && is_blocked(turn.scene, turn.handle, Blocked::move);
}

inline bool is_ready_to_step(Turn& turn) { return turn.reached(turn.self.step_ready) && !is_rooted(turn); }

/// `take_step` for a scenario with `rules.steps`, `rules.diagonal_percent` or `skill_every_steps`.
void take_paced_step(Turn& turn, Cell cell, Period pace);

/// Steps to a neighbouring cell, and starts the step timer.
inline void take_step(Turn& turn, Cell cell, Period pace) {
    if (turn.scene.content.paces_steps) [[unlikely]]
        return take_paced_step(turn, cell, pace);
    turn.self.step_ready =
        turn.repeat_paced(turn.self.step_ready, pace, &Remainders::step, "ms for a step with statuses");
    step_to(turn, cell, direction_of(cell - turn.self.cell));
}

/// When an NPC that has just arrived moves on: after the time of its last step and its `stand_ms`.
Tick end_of_pause(Turn& turn);

/// Walks towards the current waypoint. Returns false if the actor is there, or cannot get there.
bool walk_to_waypoint(Turn& turn);

/// Selects the next waypoint that the actor can walk to. Returns false, and keeps the current one, if there is no
/// other.
bool turn_to_next_waypoint(Turn& turn);

/// Takes one step along the shortest path, if the step timer is ready. The path is kept until the goal moves or the
/// actor is off the path. Without a path, the actor stays where it is.
void step_towards(Turn& turn, Cell goal, Period pace);

inline void run_towards(Turn& turn, Cell goal) { step_towards(turn, goal, turn.own("run_ms", turn.stats.run)); }

} // namespace npcsim
