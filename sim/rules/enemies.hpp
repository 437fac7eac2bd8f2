#pragma once

#include "world/scene.hpp"

namespace npcsim {

/// Both are alive and online, and neither is in a safe zone.
inline bool is_valid_enemy(const Actor& self, const Actor& enemy) { return self.exposed() && enemy.exposed(); }

inline bool in_attack_range(const Actor& self, const Actor& enemy) {
    return within(self.cell, enemy.cell, self.stats().attack_range);
}

inline bool can_reach(const Scene& scene, const Actor& self, Cell cell) {
    return self.stats().run && scene.grid.connected(self.cell, cell);
}

/// Valid, and either in range or reachable on foot.
inline bool is_fightable(const Scene& scene, const Actor& self, const Actor& enemy) {
    return is_valid_enemy(self, enemy) && (in_attack_range(self, enemy) || can_reach(scene, self, enemy.cell));
}

inline const SpatialIndex& other_side(const Scene& scene, const Actor& self) {
    return self.role->is_player() ? scene.npcs() : scene.players();
}

/// Calls `visit(slot, enemy)` for each valid enemy within `radius` of `centre`, in no order.
void each_valid_enemy(const Scene& scene, const Actor& self, Cell centre, int radius, auto&& visit) {
    if (!self.exposed()) return;
    other_side(scene, self).each_within(centre, radius, [&](Slot slot, Cell) {
        if (const Actor& enemy = scene.actor(slot); enemy.exposed()) visit(slot, enemy);
    });
}

} // namespace npcsim
