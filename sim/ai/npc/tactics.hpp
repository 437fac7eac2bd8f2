#pragma once

// What an NPC does about its target: move, wait or attack.
//
// Most NPCs run at the target and pick a skill once they are within `attack_range`. An NPC with `Role::plans` picks the
// skill first, and moves into that skill's range. With `fight = "tactical"` it also needs a clear line to the target,
// and for melee one of the limited attack slots round the target.

#include "ai/turn.hpp"

namespace npcsim {

/// For an NPC that plans: which of the states attack, chase, detour and wait it should be in. If there is no cell from
/// which it could attack, it should return.
Exit state_for_plan(Turn& turn, ActorHandle enemy);

/// The action of those four states. It checks the range again, because `min_state_ms` may be holding the NPC in a state
/// that no longer fits.
void fight_target(Turn& turn);

} // namespace npcsim
