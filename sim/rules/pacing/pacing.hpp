#pragma once

// The timing that a real server adds to a fight: its periodic clocks, holds after a hit, and steps that take time.

#include "world/scene.hpp"

namespace npcsim {

/// The first tick from `from` on in which a periodic clock strikes. Its phase is drawn once for the whole run.
Tick next_strike(const Scene& scene, Ticks period, Tick from);

/// The first tick from `from` on in which an actor thinks. Without `think_ms` that is `from` itself.
Tick next_think(const Scene& scene, ActorHandle handle, Tick from);

/// Notes when a life begins, if a rule will count from there.
void note_birth(Scene& scene, ActorHandle handle);

/// Keeps an actor from walking until `length` has passed. It walks on in the tick after that.
void hold_still(Scene& scene, ActorHandle handle, Ticks length);

/// Holds an actor that has just been hit for its `flinch_ms`, unless its last hold ended more recently than that.
void flinch(Scene& scene, ActorHandle handle);

/// Whether the actor has begun a step, and has yet to enter the next cell. It can then neither attack nor cast.
inline bool is_mid_step(const Scene& scene, ActorHandle handle) {
    return scene.actor(handle).optional_state != 0 && scene.optional_state(handle).pacing.step_ends >= scene.now;
}

/// For an actor in mid-step: queues its move if that is due. Returns when it next needs a visit.
Tick run_step(Scene& scene, ActorHandle handle);

} // namespace npcsim
