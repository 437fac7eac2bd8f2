#pragma once

#include "ai/npc/engagement.hpp"
#include "ai/npc/leash.hpp"
#include "ai/walking.hpp"
#include "rules/combat_slots/combat_slots.hpp"
#include "rules/hate/sides.hpp"

namespace npcsim {

/// The NPC keeps a defence slot beside its master, or stays near if no slot is free. Without its master it stands
/// still.
struct Follow : PeaceState {
    static constexpr State state = State::follow;

    static void act(Turn& turn) {
        turn.watch(turn.scene.master_of(turn.handle));
        const ActorHandle owner = master_handle(turn.scene, turn.handle);
        if (owner == no_actor) return;
        const Actor& master = turn.scene.actor(owner);
        const CombatSlot& combat_slot = turn.optional_state().combat_slot;
        const int radius = ring_radius(turn.self, master);
        const bool holds_slot = combat_slot.owner == master.id && combat_slot.is_held();
        if (!holds_slot && has_free_slot(turn.scene, owner, SlotRequest::Kind::defence_slot)) {
            turn.scene.intents.slot_requests.push_back({SlotRequest::Kind::defence_slot, turn.handle, owner, radius});
            turn.wake_next_tick();
        }
        const std::optional<Cell> place =
            holds_slot ? slot_cell(turn.scene, turn.self, master, combat_slot.number, radius) : std::nullopt;
        if (place) run_towards(turn, *place);
        else if (!is_near_master(turn.self, master)) run_towards(turn, master.cell);
    }
};

} // namespace npcsim
