#pragma once

// How an NPC that fights tactically, or with its best skill, picks the skill to use next.

#include "ai/turn.hpp"

namespace npcsim {

struct Plan {
    const Skill* attack = nullptr;  // the attack that the NPC moves into range for
    const Skill* support = nullptr; // a support skill to use first, from where it stands, or null
    int reach = 0;                  // the range of `attack`, counting both bodies
};

/// Two calls in one turn give the same plan.
Plan make_plan(Turn& turn, ActorHandle enemy);

} // namespace npcsim
