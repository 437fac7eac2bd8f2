#pragma once

#include "ai/bots/chores.hpp"
#include "ai/bots/habits.hpp"

namespace npcsim {

/// Harvests the nearest gather NPC in sight and picks up what that drops. It fights back, and roams in between.
struct Gather {
    static constexpr Behavior behavior = Behavior::gather;

    static void play(Turn& turn) {
        if (keep_fighting(turn) || fight_back(turn) || run_errand(turn) || collect_loot(turn) || rest(turn)) return;
        const ActorId node = nearest_peaceful(turn, NpcKind::gather, turn.own("alert_radius", turn.stats.alert_radius));
        if (node != ActorId::none) turn.edit_extras().routine.errand = node;
        if (!run_errand(turn)) roam_about(turn);
    }
};

} // namespace npcsim
