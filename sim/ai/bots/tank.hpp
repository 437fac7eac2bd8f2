#pragma once

#include "ai/bots/hunt.hpp"
#include "ai/targets.hpp"

namespace npcsim {

/// A hunter that leads its party, and first attacks any NPC that targets another party member.
struct Tank {
    static constexpr Behavior behavior = Behavior::tank;

    static void play(Turn& turn) {
        const ActorHandle target = target_handle(turn);
        const bool is_needed_here = target != no_actor && attacks_party_member(turn, turn.scene.actor(target));
        if (!is_needed_here && turn.stats.attack_max > 0 &&
            engage(turn, nearest_in_sight(turn, [&](const Actor& npc) { return attacks_party_member(turn, npc); })))
            return;
        if (!keep_fighting(turn)) Hunt::play(turn);
    }

private:
    static bool attacks_party_member(const Turn& turn, const Actor& npc) {
        const ActorHandle victim = turn.scene.find(turn.scene.combat_lists(turn.scene.find(npc.id)).links.shown_target);
        return victim != no_actor && victim != turn.handle && is_ally(turn.scene, turn.self, turn.scene.actor(victim));
    }
};

} // namespace npcsim
