#pragma once

// Decides which actors are enemies and which are allies, and finds them.

#include "rules/hate/hate.hpp"

namespace npcsim {

/// For an enemy that `self` may hate: whether both are alive and online, and neither is immune.
inline bool is_valid_enemy(const Actor& self, const Actor& enemy) { return self.can_fight() && enemy.can_fight(); }

/// Whether the longest attack of `self` reaches the enemy, counting both bodies.
inline bool in_attack_range(const Actor& self, const Actor& enemy) {
    return within(self.cell, enemy.cell, self.role->reach + enemy.stats().size);
}

inline bool can_reach(const Scene& scene, const Actor& self, Cell cell) {
    return self.stats().run && scene.grid.connected(self.cell, cell);
}

/// Whether the enemy is valid, and either in range or reachable on foot.
inline bool is_fightable(const Scene& scene, const Actor& self, const Actor& enemy) {
    return is_valid_enemy(self, enemy) && (in_attack_range(self, enemy) || can_reach(scene, self, enemy.cell));
}

/// Whether any NPC of the scene can be an enemy of this role. Players fight only NPCs.
inline bool may_fight_npcs(const Scene& scene, const Role& role) {
    return role.is_player() || (role.enemies & scene.wake_filter().npc_sides) != 0;
}

/// Calls `visit(handle, enemy)`, in no order, for each hostile actor within `radius` of `centre` that can fight.
void each_enemy(const Scene& scene, const Actor& self, Cell centre, int radius, auto&& visit) {
    const auto consider = [&](ActorHandle handle, Cell) {
        if (const Actor& other = scene.actor(handle); other.can_fight() && is_hostile(self, other))
            visit(handle, other);
    };
    if (!self.role->is_player()) scene.players().each_within(centre, radius, consider);
    if (may_fight_npcs(scene, *self.role)) scene.npcs().each_within(centre, radius, consider);
}

/// Like `each_enemy`, but finds nobody unless `self` can fight too.
void each_valid_enemy(const Scene& scene, const Actor& self, Cell centre, int radius, auto&& visit) {
    if (self.can_fight()) each_enemy(scene, self, centre, radius, visit);
}

/// Allies share a faction. For a player in a party, only the party's members are allies.
inline bool is_ally(const Actor& self, const Actor& other) {
    return self.role->party != nullptr ? other.role->party == self.role->party : other.role->side == self.role->side;
}

/// Calls `visit(handle, ally)` for each ally within `radius` of `centre`, including `self` and those in safe zones.
void each_ally(const Scene& scene, const Actor& self, Cell centre, int radius, auto&& visit) {
    const auto consider = [&](ActorHandle handle, Cell) {
        const Actor& other = scene.actor(handle);
        if (is_ally(self, other) && !other.role->noncombatant) visit(handle, other);
    };
    scene.players().each_within(centre, radius, consider);
    scene.npcs().each_within(centre, radius, consider);
}

/// The actor's master if that is in the scene, alive and online, or else `no_actor`.
inline ActorHandle master_handle(const Scene& scene, ActorHandle handle) {
    const ActorId master = scene.master_of(handle);
    const ActorHandle found = master == ActorId::none ? no_actor : scene.find(master);
    return found != no_actor && scene.actor(found).present() ? found : no_actor;
}

/// The actor that gets the credit for what this one does: the player for a player's pet or summon, or else the actor.
inline const Actor& earner(const Scene& scene, ActorHandle handle) {
    const ActorHandle master = scene.minions().all().empty() ? no_actor : master_handle(scene, handle);
    return scene.actor(master != no_actor && scene.actor(master).role->is_player() ? master : handle);
}

inline void sort_by_id(const Scene& scene, std::vector<ActorHandle>& handles) {
    std::sort(handles.begin(), handles.end(),
              [&](ActorHandle a, ActorHandle b) { return scene.actor(a).id < scene.actor(b).id; });
}

} // namespace npcsim
