#pragma once

// How an NPC that fights tactically, or with its best skill, picks the skill to use next.

#include "ai/skills/selector.hpp"

namespace npcsim {

struct Plan {
    const Skill* attack = nullptr; // the attack that the NPC moves into range for
    Choice support{};              // a support skill to use first, from where it stands, if any
    int reach = 0;                 // the range of `attack`, counting both bodies
};

/// Two calls in one turn give the same plan.
Plan make_plan(Turn& turn, ActorHandle enemy);

} // namespace npcsim
