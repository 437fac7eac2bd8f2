#pragma once

#include "world/scene.hpp"

namespace npcsim {

/// Adds every actor that starts in this scene.
void populate(Scene& scene);

/// Starts a new life at full HP, with nothing left of the old one.
void spawn_actor(Scene& scene, ActorHandle handle);

/// The same for a blank actor, whose home is known.
void begin_life(Scene& scene, ActorHandle handle, Cell home);

/// Gives a dead NPC of a refresh point a new life at once, if there is room.
void revive(Scene& scene, ActorHandle handle);

/// `killer` is `no_actor` for the system.
void die(Scene& scene, ActorHandle handle, ActorHandle killer);

/// Moves an actor to another cell.
void relocate(Scene& scene, ActorHandle handle, Cell to);

/// These two do nothing to one that a blow has killed earlier in the tick.
inline void apply_expiry(Scene& scene, ActorHandle handle) {
    if (scene.actor(handle).alive()) die(scene, handle, no_actor);
}
inline void apply_step(Scene& scene, const Step& step) {
    if (scene.actor(step.handle).alive()) relocate(scene, step.handle, step.to);
}

/// The open cell nearest to any cell.
Cell open_cell_near(const Scene& scene, Cell cell);

/// Restarts the clock of `time_to_kill_ms`, if the NPC is whole and has no enemy.
void forget_old_fight(Scene& scene, ActorHandle handle);

} // namespace npcsim
