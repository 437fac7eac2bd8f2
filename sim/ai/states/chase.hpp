#pragma once

#include "ai/engagement.hpp"
#include "ai/tactics.hpp"
#include "ai/targets.hpp"
#include "ai/walking.hpp"

namespace npcsim {

struct Chase : FightPart {
    static constexpr State state = State::chase;

    static void act(Turn& turn) {
        if (turn.role.classic) run_towards(turn, turn.scene.actor(target_slot(turn)).cell);
        else press_on(turn);
    }
};

} // namespace npcsim
