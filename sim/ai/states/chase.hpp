#pragma once

#include "ai/npc/engagement.hpp"
#include "ai/npc/tactics.hpp"
#include "ai/targets.hpp"
#include "ai/walking.hpp"

namespace npcsim {

struct Chase : FightState {
    static constexpr State state = State::chase;

    static void act(Turn& turn) {
        if (turn.role.classic) run_towards(turn, turn.scene.actor(target_handle(turn)).cell);
        else pursue_target(turn);
    }
};

} // namespace npcsim
