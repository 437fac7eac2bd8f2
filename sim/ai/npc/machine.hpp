#pragma once

// The NPC state machine. Each state is a struct in ai/states/.

#include "ai/turn.hpp"

namespace npcsim {

/// A living NPC's turn: at most one transition, and then the action of its state.
void run_machine(Turn& turn);

/// A dead NPC's turn.
void run_death_cycle(Turn& turn);

/// Tells an NPC's AI what has just happened to the NPC.
void notify_npc(Scene& scene, const Notice& notice);

} // namespace npcsim
