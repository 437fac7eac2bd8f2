#pragma once

#include "world/scene.hpp"

namespace npcsim {

/// Adds every actor that starts in this scene.
void populate(Scene& scene);

/// Starts a new life at full HP, with nothing left of the old one.
void give_birth(Scene& scene, Slot slot);

/// The same for a blank actor, whose home is known.
void begin_life(Scene& scene, Slot slot, Cell home);

/// Gives a dead NPC of a refresh point a new life at once, if there is room.
void revive(Scene& scene, Slot slot);

/// `killer` is `no_slot` for the system.
void die(Scene& scene, Slot slot, Slot killer);

/// Moves an actor to another cell.
void relocate(Scene& scene, Slot slot, Cell to);

/// These two do nothing to one that a blow has killed earlier in the tick.
inline void land_expiry(Scene& scene, Slot slot) {
    if (scene.actor(slot).alive()) die(scene, slot, no_slot);
}
inline void land_step(Scene& scene, const Step& step) {
    if (scene.actor(step.slot).alive()) relocate(scene, step.slot, step.to);
}

/// The open cell nearest to any cell.
Cell open_cell_near(const Scene& scene, Cell cell);

/// Restarts the clock of `time_to_kill_ms`, if the NPC is whole and has no enemy.
void forget_old_fight(Scene& scene, Slot slot);

} // namespace npcsim
