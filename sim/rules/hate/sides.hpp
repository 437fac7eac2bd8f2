#pragma once

// Who is an enemy, and who an ally.

#include "rules/hate/hate.hpp"

namespace npcsim {

/// Of one that it may hate: both are alive and online, and neither is sheltered.
inline bool is_valid_enemy(const Actor& self, const Actor& enemy) { return self.can_fight() && enemy.can_fight(); }

/// Whether its longest attack reaches, counting both bodies.
inline bool in_attack_range(const Actor& self, const Actor& enemy) {
    return within(self.cell, enemy.cell, self.role->reach + enemy.stats().size);
}

inline bool can_reach(const Scene& scene, const Actor& self, Cell cell) {
    return self.stats().run && scene.grid.connected(self.cell, cell);
}

/// Valid, and either in range or reachable on foot.
inline bool is_fightable(const Scene& scene, const Actor& self, const Actor& enemy) {
    return is_valid_enemy(self, enemy) && (in_attack_range(self, enemy) || can_reach(scene, self, enemy.cell));
}

/// Players only fight NPCs.
inline bool may_fight_npcs(const Scene& scene, const Role& role) {
    return role.is_player() || (role.enemies & scene.wake_filter().npc_sides) != 0;
}

/// Calls `visit(slot, enemy)` for each exposed actor of an enemy faction within `radius` of `centre`, in no order.
void each_enemy(const Scene& scene, const Actor& self, Cell centre, int radius, auto&& visit) {
    const auto consider = [&](ActorHandle handle, Cell) {
        if (const Actor& other = scene.actor(handle); other.can_fight() && is_hostile(self, other))
            visit(handle, other);
    };
    if (!self.role->is_player()) scene.players().each_within(centre, radius, consider);
    if (may_fight_npcs(scene, *self.role)) scene.npcs().each_within(centre, radius, consider);
}

/// The same, if it is exposed itself.
void each_valid_enemy(const Scene& scene, const Actor& self, Cell centre, int radius, auto&& visit) {
    if (self.can_fight()) each_enemy(scene, self, centre, radius, visit);
}

/// Of its own faction; or for a player in a party, of that party.
inline bool is_ally(const Actor& self, const Actor& other) {
    return self.role->party != nullptr ? other.role->party == self.role->party : other.role->side == self.role->side;
}

/// Likewise for its allies, itself included, sheltered or not.
void each_ally(const Scene& scene, const Actor& self, Cell centre, int radius, auto&& visit) {
    const auto consider = [&](ActorHandle handle, Cell) {
        const Actor& other = scene.actor(handle);
        if (is_ally(self, other) && !other.role->noncombatant) visit(handle, other);
    };
    scene.players().each_within(centre, radius, consider);
    scene.npcs().each_within(centre, radius, consider);
}

/// Its master, if that is here, alive and online. Otherwise `no_actor`.
inline ActorHandle master_handle(const Scene& scene, ActorHandle handle) {
    const ActorId master = scene.master_of(handle);
    const ActorHandle found = master == ActorId::none ? no_actor : scene.find(master);
    return found != no_actor && scene.actor(found).present() ? found : no_actor;
}

/// Who earns what it does: for a player's pet or summon the player, and otherwise itself.
inline const Actor& earner(const Scene& scene, ActorHandle handle) {
    const ActorHandle master = scene.minions().all().empty() ? no_actor : master_handle(scene, handle);
    return scene.actor(master != no_actor && scene.actor(master).role->is_player() ? master : handle);
}

inline void sort_by_id(const Scene& scene, std::vector<ActorHandle>& handles) {
    std::sort(handles.begin(), handles.end(),
              [&](ActorHandle a, ActorHandle b) { return scene.actor(a).id < scene.actor(b).id; });
}

} // namespace npcsim
