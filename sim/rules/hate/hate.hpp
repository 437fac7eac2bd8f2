#pragma once

// Hate lists and ignore lists.
//
// Invariants:
// - Every actor on a hate list is alive, online and in the same scene.
// - Every actor on a hate list is of an enemy faction.
// - An actor's target is on its hate list.
// - A is on B's hate list exactly when B is among A's `haters`. The same holds for `ignore_list` and `ignored_by`.
// - A list has no size limit, and hate saturates.
//
// ai/targets.hpp gives the order in which targets are selected.

#include "world/scene.hpp"

namespace npcsim {

/// Whether an actor is in a fight, as the metrics count it.
inline bool has_enemy_or_hater(const Scene& scene, ActorHandle handle) {
    const CombatLists& lists = scene.combat_lists(handle);
    return !lists.hate.empty() || !lists.links.haters.empty();
}

inline bool is_hostile(const Actor& a, const Actor& b) { return (a.role->enemies & b.role->side) != 0; }

/// Whether the actor is an NPC that accepts hate just now. An NPC that is walking home does not.
inline bool takes_hate(const Actor& actor) {
    return !actor.role->is_player() && !actor.role->shells && !actor.role->noncombatant &&
           actor.state != State::walk_home;
}

void add_hate(Scene& scene, ActorHandle hater, ActorHandle enemy, std::int64_t amount);

/// Adds hate from an indirect cause, where either actor may no longer be able to fight the other. Returns whether the
/// hater accepted the hate, in which case it is woken.
bool try_add_hate(Scene& scene, ActorHandle hater, ActorHandle enemy, std::int64_t amount);

/// Gives up the actor's place beside its target or its master.
void release_combat_slot(Scene& scene, ActorHandle handle);
/// Also frees the slots that others hold round the actor.
void release_all_combat_slots(Scene& scene, ActorHandle handle);

/// Empties an actor's hate list and drops its target.
void forget_enemies(Scene& scene, ActorHandle handle);

/// Takes an actor off everybody's hate list.
void remove_from_hate_lists(Scene& scene, ActorHandle handle);

/// Removes all hate, ignore entries and combat slots to and from an actor that dies or leaves.
void leave_fights(Scene& scene, ActorHandle handle);

/// After a failed chase, the NPC starts no fight with this player until the player moves, respawns or hurts the NPC.
void start_ignoring(Scene& scene, ActorHandle npc, ActorHandle player);
void stop_ignoring(Scene& scene, ActorHandle npc, ActorHandle player);
void clear_ignored_by(Scene& scene, ActorHandle player);

/// Restores an actor's saved lists, and the other actors' links to it.
void restore_combat_lists(Scene& scene, ActorHandle handle, const CombatListState& saved);

/// Lets other actors see the target that this one chose in the first half of the tick.
void show_target(Scene& scene, ActorHandle handle);

} // namespace npcsim
