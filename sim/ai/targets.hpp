#pragma once

// Target selection. No choice depends on the order of a list or an index:
// - A taunter comes before all others, while the taunt lasts.
// - By hate, nearness or weakness: a tie goes to the current target, or else to the enemy that entered the list first.
// - Nearest on the hate list: by exact distance. A tie goes to the enemy that entered the list first.
// - Nearest in sight: by exact distance. A tie goes to the lowest id.

#include "ai/turn.hpp"
#include "rules/hate/sides.hpp"

namespace npcsim {

/// Finds the nearest of the candidates that it is offered.
class Nearest {
public:
    explicit Nearest(Cell origin) : origin_(origin) {}

    /// `accept` may be costly, so it is called only for a candidate that would win.
    void offer(ActorHandle handle, Cell cell, std::uint32_t tie_break, auto&& accept) {
        const std::uint64_t rank = static_cast<std::uint64_t>(squared_distance(origin_, cell)) << 32 | tie_break;
        if (rank >= rank_ || !accept()) return;
        rank_ = rank;
        handle_ = handle;
    }

    [[nodiscard]] ActorHandle handle() const { return handle_; }

private:
    Cell origin_;
    std::uint64_t rank_ = ~std::uint64_t{0};
    ActorHandle handle_ = no_actor;
};

/// The nearest enemy on the actor's hate list for which `accept` is true, or `no_actor`.
ActorHandle nearest_hated(const Turn& turn, auto&& accept) {
    Nearest nearest(turn.self.cell);
    for (const HateEntry& entry : turn.combat_lists().hate) {
        const Actor& enemy = turn.scene.actor(entry.handle);
        nearest.offer(entry.handle, enemy.cell, entry.order, [&] { return accept(enemy); });
    }
    return nearest.handle();
}

/// The nearest fightable enemy within the actor's `alert_radius` for which `accept` is true, or `no_actor`.
ActorHandle nearest_in_sight(const Turn& turn, auto&& accept) {
    const Scene& scene = turn.scene;
    const Actor& self = turn.self;
    const int sight = turn.own("alert_radius", turn.stats.alert_radius);
    const auto is_eligible = [&](ActorHandle handle) {
        const Actor& other = scene.actor(handle);
        return is_hostile(self, other) && accept(other) && is_fightable(scene, self, other);
    };
    const ActorHandle found =
        (turn.role.is_player() ? scene.npcs() : scene.players()).nearest(self.cell, sight, is_eligible);
    if (turn.role.is_player() || !may_fight_npcs(scene, turn.role)) return found;

    Nearest nearest(self.cell);
    for (const ActorHandle handle : {found, scene.npcs().nearest(self.cell, sight, is_eligible)}) {
        if (handle != no_actor)
            nearest.offer(handle, scene.actor(handle).cell, number_of(scene.actor(handle).id), [] { return true; });
    }
    return nearest.handle();
}

/// The fightable enemy that the NPC's profile prefers, or `no_actor`.
ActorHandle choose_target(Turn& turn);

/// Whether a taunt decides the NPC's target just now.
inline bool is_taunted(Turn& turn) {
    return turn.self.optional_state != 0 && !turn.reached(turn.optional_state().tactics.taunted_until);
}

/// The handle of the actor's target, or `no_actor`.
inline ActorHandle target_handle(const Turn& turn) {
    return turn.self.target == ActorId::none ? no_actor : turn.combat_lists().hate.find(turn.self.target)->handle;
}

/// Whether `range` covers the gap between two actors' bodies.
inline bool reaches(const Actor& self, const Actor& other, int range) {
    return self.role->is_in_range(self.cell, other.cell, range + self.stats().size + other.stats().size);
}

inline bool in_range(const Turn& turn, const Actor& enemy) {
    if (turn.trace) turn.trace.number("cells to the enemy", distance(turn.self.cell, enemy.cell));
    const int range = turn.own("attack_range", turn.stats.attack_range);
    if (turn.trace && turn.stats.size + enemy.stats().size > 0)
        turn.trace.number("cells of reach with both bodies", range + turn.stats.size + enemy.stats().size);
    return reaches(turn.self, enemy, range);
}

} // namespace npcsim
