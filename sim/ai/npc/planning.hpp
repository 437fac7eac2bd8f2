#pragma once

// How an NPC that fights tactically, or by its best skill, picks the skill to go by.

#include "ai/turn.hpp"

namespace npcsim {

struct Plan {
    const Skill* attack = nullptr;  // what it gets into range for
    const Skill* support = nullptr; // what to use first, wherever it is; or null
    int reach = 0;                  // of `attack`, with both bodies
};

/// Asking twice in a turn gives the same answer.
Plan make_plan(Turn& turn, ActorHandle enemy);

} // namespace npcsim
