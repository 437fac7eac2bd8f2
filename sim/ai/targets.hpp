#pragma once

// Whom an actor picks. No choice depends on the order of a list or an index:
//  - a taunter comes before all others, while the taunt lasts;
//  - by hate, nearness or weakness: of equals the current target stays; otherwise whoever entered the list first;
//  - nearest on the hate list: by exact distance; of equally near ones, whoever entered first;
//  - nearest in sight: by exact distance; of equally near ones, the lowest id.

#include "ai/turn.hpp"
#include "world/sides.hpp"

namespace npcsim {

/// Keeps the nearest of those offered.
class Nearest {
public:
    explicit Nearest(Cell origin) : origin_(origin) {}

    /// `accept` is only asked about a candidate that would win, as it may be the costly part.
    void offer(Slot slot, Cell cell, std::uint32_t tie_break, auto&& accept) {
        const std::uint64_t rank = static_cast<std::uint64_t>(squared_distance(origin_, cell)) << 32 | tie_break;
        if (rank >= rank_ || !accept()) return;
        rank_ = rank;
        slot_ = slot;
    }

    [[nodiscard]] Slot slot() const { return slot_; }

private:
    Cell origin_;
    std::uint64_t rank_ = ~std::uint64_t{0};
    Slot slot_ = no_slot;
};

/// The nearest enemy on its hate list that `accept` takes, or `no_slot`.
Slot nearest_hated(const Turn& turn, auto&& accept) {
    Nearest nearest(turn.self.cell);
    for (const HateEntry& entry : turn.lists().hate) {
        const Actor& enemy = turn.scene.actor(entry.slot);
        nearest.offer(entry.slot, enemy.cell, entry.order, [&] { return accept(enemy); });
    }
    return nearest.slot();
}

/// The nearest fightable enemy within its `alert_radius` that `accept` takes, or `no_slot`.
Slot nearest_in_sight(const Turn& turn, auto&& accept) {
    const Scene& scene = turn.scene;
    const Actor& self = turn.self;
    const int sight = turn.own("alert_radius", turn.stats.alert_radius);
    const auto will_do = [&](Slot slot) {
        const Actor& other = scene.actor(slot);
        return is_hostile(self, other) && accept(other) && is_fightable(scene, self, other);
    };
    const Slot found = (turn.role.is_player() ? scene.npcs() : scene.players()).nearest(self.cell, sight, will_do);
    if (turn.role.is_player() || !may_fight_npcs(scene, turn.role)) return found;

    Nearest nearest(self.cell);
    for (const Slot slot : {found, scene.npcs().nearest(self.cell, sight, will_do)}) {
        if (slot != no_slot)
            nearest.offer(slot, scene.actor(slot).cell, number_of(scene.actor(slot).id), [] { return true; });
    }
    return nearest.slot();
}

/// The fightable enemy that its profile prefers, or `no_slot`.
Slot choose_target(Turn& turn);

/// Whether a taunt decides its target just now.
inline bool is_taunted(Turn& turn) {
    return turn.self.extras != 0 && !turn.reached(turn.extras().tactics.taunted_until);
}

/// The slot of its target, or `no_slot`.
inline Slot target_slot(const Turn& turn) {
    return turn.self.target == ActorId::none ? no_slot : turn.lists().hate.find(turn.self.target)->slot;
}

/// Whether a range reaches from body to body.
inline bool reaches(const Actor& self, const Actor& other, int range) {
    return within(self.cell, other.cell, range + self.stats().size + other.stats().size);
}

inline bool in_range(const Turn& turn, const Actor& enemy) {
    if (turn.trace) turn.trace.number("cells to the enemy", distance(turn.self.cell, enemy.cell));
    return reaches(turn.self, enemy, turn.own("attack_range", turn.stats.attack_range));
}

} // namespace npcsim
