#pragma once

#include "ai/engagement.hpp"
#include "ai/walking.hpp"
#include "rules/berths.hpp"
#include "world/sides.hpp"

namespace npcsim {

/// Keeps a defence slot at its master, or without one stays near. With no master about, it stands.
struct Follow : PeacePart {
    static constexpr State state = State::follow;
    static constexpr int gap_without_slot = 2;

    static void act(Turn& turn) {
        const Slot owner = master_slot(turn.scene, turn.slot);
        if (owner == no_slot) return;
        const Actor& master = turn.scene.actor(owner);
        const Berth& berth = turn.extras().berth;
        const int radius = ring_radius(turn.self, master);
        const bool holds_slot = berth.owner == master.id && berth.slot != 0;
        if (!holds_slot && has_free_slot(turn.scene, owner, Claim::Kind::defence_slot)) {
            turn.scene.intents.claims.push_back({Claim::Kind::defence_slot, turn.slot, owner, radius});
        }
        const std::optional<Cell> place =
            holds_slot ? slot_cell(turn.scene, turn.self, master, berth.slot, radius) : std::nullopt;
        if (place) run_towards(turn, *place);
        else if (!within(turn.self.cell, master.cell, radius + gap_without_slot)) run_towards(turn, master.cell);
    }
};

} // namespace npcsim
