#pragma once

// Spawning, moving and dying.

#include "world/scene.hpp"

namespace npcsim {

/// Adds every actor that starts in this scene.
void populate(Scene& scene);

/// Starts an actor's next life at full HP, with nothing left of the old life.
void spawn_actor(Scene& scene, ActorHandle handle);

/// Starts the life of a blank actor at `home`.
void begin_life(Scene& scene, ActorHandle handle, Cell home);

/// Respawns a dead NPC of a refresh point at once, if the scene has room.
void revive(Scene& scene, ActorHandle handle);

/// Kills an actor. `killer` is `no_actor` if the system kills it.
void die(Scene& scene, ActorHandle handle, ActorHandle killer);

/// How long a dead actor waits for its respawn, if it has one. A formula gives the same time throughout one death.
Period respawn_time(Scene& scene, ActorHandle handle);

/// Moves an actor to another cell.
void relocate(Scene& scene, ActorHandle handle, Cell to);

/// These two do nothing to an actor that a hit has killed earlier in the tick.
inline void apply_expiry(Scene& scene, ActorHandle handle) {
    if (scene.actor(handle).alive()) die(scene, handle, no_actor);
}
inline void apply_step(Scene& scene, const Step& step) {
    if (scene.actor(step.handle).alive()) relocate(scene, step.handle, step.to);
}

/// The open cell nearest to `cell`, which may be off the map.
Cell open_cell_near(const Scene& scene, Cell cell);

/// Restarts the clock of `time_to_kill_ms`, if the NPC is at full HP and has no enemy.
void forget_old_fight(Scene& scene, ActorHandle handle);

} // namespace npcsim
