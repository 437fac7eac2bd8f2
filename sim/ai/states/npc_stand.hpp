#pragma once

#include "ai/npc/engagement.hpp"

namespace npcsim {

/// The state that designers know as "stand". With `peace = "stroll"`, the NPC leaves it at `due` to roam.
struct NpcStand : PeaceState {
    static constexpr State state = State::npc_stand;

    static void enter(Turn& turn, Reason) {
        if (turn.ai().peace != Peace::stroll) return;
        const std::int64_t most = turn.profile("stroll_variance_ms", turn.ai().stroll_variance.ms);
        const std::int64_t extra = turn.trace.die("extra ms to stand", turn.rolls(Purpose::wander).below(most + 1));
        turn.self.due = turn.now + turn.scene.content.ticks(Millis{turn.own("stand_ms", turn.stats.stand).ms + extra});
    }

    static Exit check(Turn& turn) {
        if (const Exit fight = look_for_fight(turn)) return fight;
        const bool strolls = turn.self.due && turn.stats.walk && turn.stats.wander_radius > 0;
        return strolls && turn.reached(turn.self.due) ? Exit{State::npc_roam, Reason::next_step} : Exit{};
    }
};

} // namespace npcsim
