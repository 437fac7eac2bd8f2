#pragma once

#include "ai/turn.hpp"

namespace npcsim {

/// A living NPC's turn: at most one transition, then its state's action.
void run_machine(Turn& turn);

/// A dead NPC's turn.
void run_death_cycle(Turn& turn);

/// Tells an NPC's AI what has just happened to it.
void notify_npc(Scene& scene, const Notice& notice);

} // namespace npcsim
