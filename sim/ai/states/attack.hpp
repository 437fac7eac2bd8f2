#pragma once

#include "ai/attacking.hpp"
#include "ai/engagement.hpp"
#include "ai/targets.hpp"

namespace npcsim {

struct Attack : StatePart {
    static constexpr State state = State::attack;

    static Exit check(Turn& turn) { return carry_on_fight(turn); }
    static void act(Turn& turn) { attack(turn, target_slot(turn)); }
};

} // namespace npcsim
