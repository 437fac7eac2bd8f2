#pragma once

// What bots do between fights. A chore that returns true has taken the turn.

#include "ai/turn.hpp"

namespace npcsim {

/// The nearest monster of its prey that is in sight, or `no_actor`.
ActorHandle nearest_prey(const Turn& turn);

/// Drops fall two ticks after a death. A bot that hurried on would never see them in a crowd.
void expect_drops(Scene& scene, ActorHandle handle, const Actor& victim);

/// Waits for its last kill's drops, and picks up all of its own that it can.
bool collect_loot(Turn& turn);

/// Rests from below `rest_percent` until it is whole.
bool rest(Turn& turn);

/// The nearest NPC of a peaceful kind within `radius` that it can walk to, or `none`.
ActorId nearest_peaceful(const Turn& turn, NpcKind kind, int radius);

/// Goes to the NPC of its errand, if it has one, and visits or harvests it.
bool run_interaction(Turn& turn);

/// Damage starts a harvest afresh.
void interrupt_harvest(Scene& scene, ActorHandle handle);

} // namespace npcsim
