#pragma once

#include "ai/attacking.hpp"
#include "ai/npc/engagement.hpp"
#include "ai/npc/tactics.hpp"
#include "ai/targets.hpp"

namespace npcsim {

struct Attack : FightState {
    static constexpr State state = State::attack;

    static void act(Turn& turn) {
        if (turn.role.classic) attack(turn, target_handle(turn));
        else pursue_target(turn);
    }
};

} // namespace npcsim
