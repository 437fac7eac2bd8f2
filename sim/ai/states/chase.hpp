#pragma once

#include "ai/engagement.hpp"
#include "ai/targets.hpp"
#include "ai/walking.hpp"

namespace npcsim {

struct Chase : StatePart {
    static constexpr State state = State::chase;

    static Exit check(Turn& turn) { return carry_on_fight(turn); }
    static void act(Turn& turn) { run_towards(turn, turn.scene.actor(target_slot(turn)).cell); }
};

} // namespace npcsim
