#pragma once

#include "ai/bots/hunt.hpp"
#include "ai/targets.hpp"

namespace npcsim {

/// A hunter that leads its party, and first attacks any NPC that targets another party member.
struct Tank {
    static constexpr Behavior behavior = Behavior::tank;

    static void play(Turn& turn) {
        const ActorHandle target = target_handle(turn);
        turn.watch(turn.self.target, Aspects::none);
        // The tank's own steps wake it anyway, and those of other players do not matter.
        turn.watch_around(turn.stats.alert_radius, Aspects::none);
        const bool is_needed_here = target != no_actor && attacks_party_member(turn, turn.scene.actor(target));
        if (!is_needed_here && turn.role.fights &&
            engage(turn, nearest_in_sight(turn, [&](const Actor& npc) { return attacks_party_member(turn, npc); })))
            return;
        if (!keep_fighting(turn)) Hunt::play(turn);
    }

private:
    static bool attacks_party_member(const Turn& turn, const Actor& npc) {
        const ActorId victim_id = turn.scene.combat_lists(turn.scene.handle_of(npc)).links.shown_target;
        turn.watch(victim_id, Aspects::none); // a pet may change sides
        const ActorHandle victim = turn.scene.find(victim_id);
        return victim != no_actor && victim != turn.handle && is_ally(turn.scene, turn.self, turn.scene.actor(victim));
    }
};

} // namespace npcsim
