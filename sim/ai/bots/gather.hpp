#pragma once

#include "ai/bots/between_fights.hpp"
#include "ai/bots/fighting.hpp"

namespace npcsim {

/// A bot that harvests the nearest gather NPC in sight and picks up the drops. It fights back, and roams in between.
struct Gather {
    static constexpr Behavior behavior = Behavior::gather;

    static void play(Turn& turn) {
        if (keep_fighting(turn) || fight_back(turn) || run_interaction(turn) || collect_loot(turn) || rest(turn))
            return;
        const ActorId node =
            nearest_noncombatant(turn, NpcKind::gather, turn.own("alert_radius", turn.stats.alert_radius));
        if (node != ActorId::none) turn.edit_optional_state().ai_memory.interaction = node;
        if (!run_interaction(turn)) roam_randomly(turn);
    }
};

} // namespace npcsim
