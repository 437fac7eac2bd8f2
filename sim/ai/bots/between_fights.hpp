#pragma once

// What bots do between fights. A function that returns true has used up the turn.

#include "ai/turn.hpp"

namespace npcsim {

/// The nearest monster in sight that is of a type in the group's `prey`, or `no_actor`.
ActorHandle nearest_prey(const Turn& turn);

/// Makes a bot wait for a kill's drops, which fall two ticks after the death. In a crowd, a bot that moved on at once
/// would never see them.
void expect_drops(Scene& scene, ActorHandle handle, const Actor& victim);

/// Waits for the last kill's drops, and picks up all the reachable drops that the bot owns.
bool collect_loot(Turn& turn);

/// Rests from below `rest_percent` until the bot is at full HP.
bool rest(Turn& turn);

/// The nearest service or gather NPC within `radius` that the bot can walk to, or `none`.
ActorId nearest_noncombatant(const Turn& turn, NpcKind kind, int radius);

/// Walks to the NPC of the bot's current interaction, if it has one, and visits or harvests that NPC.
bool run_interaction(Turn& turn);

/// Restarts a harvest, because the player has taken damage.
void interrupt_harvest(Scene& scene, ActorHandle handle);

} // namespace npcsim
