#pragma once

#include "ai/attacking.hpp"
#include "ai/engagement.hpp"
#include "ai/tactics.hpp"
#include "ai/targets.hpp"

namespace npcsim {

struct Attack : FightPart {
    static constexpr State state = State::attack;

    static void act(Turn& turn) {
        if (turn.role.classic) attack(turn, target_slot(turn));
        else press_on(turn);
    }
};

} // namespace npcsim
