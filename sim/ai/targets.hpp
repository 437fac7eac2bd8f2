#pragma once

// Whom an actor picks. No choice depends on the order of a list or an index:
//  - most hated: on equal hate the current target stays; otherwise whoever entered the list first.
//  - nearest on the hate list: by exact distance; of equally near ones, whoever entered first.
//  - nearest in sight: by exact distance; of equally near ones, the lowest id.

#include "ai/turn.hpp"
#include "rules/enemies.hpp"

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
    const int sight = turn.own("alert_radius", turn.stats.alert_radius);
    return other_side(turn.scene, turn.self).nearest(turn.self.cell, sight, [&](Slot slot) {
        const Actor& enemy = turn.scene.actor(slot);
        return accept(enemy) && is_fightable(turn.scene, turn.self, enemy);
    });
}

/// The fightable enemy with most hate, or `no_slot`.
Slot most_hated(const Turn& turn);

/// The slot of its target, or `no_slot`.
inline Slot target_slot(const Turn& turn) {
    return turn.self.target == ActorId::none ? no_slot : turn.lists().hate.find(turn.self.target)->slot;
}

inline bool in_range(const Turn& turn, const Actor& enemy) {
    if (turn.trace) turn.trace.number("cells to the enemy", distance(turn.self.cell, enemy.cell));
    return within(turn.self.cell, enemy.cell, turn.own("attack_range", turn.stats.attack_range));
}

} // namespace npcsim
