#pragma once

// Who hates whom.
//
// Invariants:
//  - Everybody on a hate list is alive, online and in the same scene.
//  - Everybody on a hate list is of an enemy faction.
//  - An actor's target is on its hate list.
//  - A is on B's list exactly when B is among A's `haters`. Likewise `ignore_list` and `ignored_by`.
//  - A list has no size limit, and hate saturates.
//
// The order of selection is in ai/targets.hpp.

#include "world/scene.hpp"

namespace npcsim {

inline bool is_hostile(const Actor& a, const Actor& b) { return (a.role->enemies & b.role->side) != 0; }

/// Whether it is an NPC that keeps a hate list just now. One that is walking home is deaf.
inline bool takes_hate(const Actor& actor) {
    return !actor.role->is_player() && !actor.role->shells && !actor.role->noncombatant &&
           actor.state != State::walk_home;
}

void add_hate(Scene& scene, ActorHandle hater, ActorHandle enemy, std::int64_t amount);

/// For hate from afar, which either of the two may be past. If the hater takes it, it wakes, and this is true.
bool try_add_hate(Scene& scene, ActorHandle hater, ActorHandle enemy, std::int64_t amount);

/// Gives up its place about its target or its master.
void release_combat_slot(Scene& scene, ActorHandle handle);

/// Empties an actor's hate list and drops its target.
void forget_enemies(Scene& scene, ActorHandle handle);

/// Takes an actor off everybody's hate list.
void remove_from_hate_lists(Scene& scene, ActorHandle handle);

/// Cuts every tie of hate, and frees every slot, to and from an actor that dies or departs.
void leave_fights(Scene& scene, ActorHandle handle);

/// After a failed chase: the NPC starts no fight with this player until they move, respawn or hurt it.
void start_ignoring(Scene& scene, ActorHandle npc, ActorHandle player);
void stop_ignoring(Scene& scene, ActorHandle npc, ActorHandle player);
void clear_ignored_by(Scene& scene, ActorHandle player);

/// Puts an actor's lists back as they were, with the ties that go with them.
void restore_combat_lists(Scene& scene, ActorHandle handle, const CombatListState& saved);

/// Lets others see the target that an actor chose in the first half of the tick.
void show_target(Scene& scene, ActorHandle handle);

} // namespace npcsim
