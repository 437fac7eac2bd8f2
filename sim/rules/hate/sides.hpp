#pragma once

// Decides which actors are enemies and which are allies, and finds them.

#include "rules/hate/hate.hpp"

namespace npcsim {

/// For an enemy that `self` may hate: whether both are alive and online, and neither is immune.
inline bool is_valid_enemy(const Actor& self, const Actor& enemy) { return self.can_fight() && enemy.can_fight(); }

/// Whether the longest attack of `self` reaches the enemy, counting both bodies.
inline bool in_attack_range(const Actor& self, const Actor& enemy) {
    return self.role->is_in_range(self.cell, enemy.cell, self.role->reach + enemy.stats().size);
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

/// The actor that gets the credit for what some actor does.
struct Owner {
    ActorId id = ActorId::none;
    const Role* role = nullptr;
};

/// The player at the top of an actor's chain of masters, whether that player is alive, dead or away. An actor without
/// such a player is its own owner.
inline Owner owner_of(const Scene& scene, ActorHandle handle) {
    ActorId master = scene.minions().all().empty() ? ActorId::none : scene.master_of(handle);
    // The loop ends, because loading refuses a circle of masters.
    while (master != ActorId::none) {
        const Spawn* spawn = scene.content.spawn_of(master);
        if (spawn == nullptr) break;
        if (spawn->role->is_player()) return {master, spawn->role};
        master = spawn->master;
    }
    return {scene.actor(handle).id, scene.actor(handle).role};
}

/// The row of the metrics that an attack or a kill counts for. Players never fight each other, so a pet that has
/// turned on a player counts for itself.
inline std::uint32_t subject_for_harm(const Scene& scene, ActorHandle attacker, const Actor& victim) {
    return (victim.role->is_player() ? scene.actor(attacker).role : owner_of(scene, attacker).role)->subject;
}

/// Allies share a faction, but a player in a party goes by the party instead. A player's pets and summons are also
/// allies of the player, of its party and of the party's other pets, unless their factions are enemies.
inline bool is_ally(const Scene& scene, const Actor& self, const Actor& other) {
    if (self.role->party != nullptr ? other.role->party == self.role->party : other.role->side == self.role->side)
        return true;
    if (scene.minions().all().empty() || is_hostile(self, other)) return false;
    const Owner a = owner_of(scene, scene.handle_of(self));
    const Owner b = owner_of(scene, scene.handle_of(other));
    return a.id == b.id || (a.role->party != nullptr && a.role->party == b.role->party);
}

/// Calls `visit(handle, ally)` for each ally within `radius` of `centre`, including `self` and those in safe zones.
void each_ally(const Scene& scene, const Actor& self, Cell centre, int radius, auto&& visit) {
    const auto consider = [&](ActorHandle handle, Cell) {
        const Actor& other = scene.actor(handle);
        if (is_ally(scene, self, other) && !other.role->noncombatant) visit(handle, other);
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

inline void sort_by_id(const Scene& scene, std::span<ActorHandle> handles) {
    std::sort(handles.begin(), handles.end(),
              [&](ActorHandle a, ActorHandle b) { return scene.actor(a).id < scene.actor(b).id; });
}

} // namespace npcsim
