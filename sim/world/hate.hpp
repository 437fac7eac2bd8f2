#pragma once

// Who hates whom.
//
// Invariants:
//  - Everybody on a hate list is alive, online and in the same scene.
//  - An actor's target is on its hate list.
//  - A is on B's list exactly when B is among A's `haters`. Likewise `shunned` and `shunners`.
//  - A list has no size limit, and hate saturates.
//
// The order of selection is in ai/targets.hpp.

#include "world/scene.hpp"

namespace npcsim {

void add_hate(Scene& scene, Slot hater, Slot enemy, std::int64_t amount);

/// Empties an actor's hate list and drops its target.
void forget_enemies(Scene& scene, Slot slot);

/// Cuts every tie of hate to and from an actor that dies or departs.
void leave_fights(Scene& scene, Slot slot);

/// After a failed chase: the NPC starts no fight with this player until they move, respawn or hurt it.
void shun(Scene& scene, Slot npc, Slot player);
void stop_shunning(Scene& scene, Slot npc, Slot player);
void clear_shunners(Scene& scene, Slot player);

/// Lets others see the target that an actor chose in the first half of the tick.
void show_target(Scene& scene, Slot slot);

} // namespace npcsim
