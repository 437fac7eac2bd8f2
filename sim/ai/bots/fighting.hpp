#pragma once

// The fighting behaviours that bots are built from. A function that returns true has used up the turn.

#include "ai/turn.hpp"

namespace npcsim {

/// Sets a player's state, which labels and remembers what the player is doing. No event is emitted.
void set_activity(Turn& turn, State activity);

/// Makes this NPC the player's target, and the only entry on the player's hate list.
void set_target(Scene& scene, ActorHandle player, ActorHandle npc);

/// Starts a fight with `enemy` after the bot's `reaction_ms`. Does nothing if `enemy` is `no_actor`.
bool engage(Turn& turn, ActorHandle enemy);

/// Keeps fighting the target while it is fightable, and either in sight or attacking the bot.
bool keep_fighting(Turn& turn);

/// Takes the party's shared target: that of the first member who has one, tanks first.
bool join_party(Turn& turn);

/// The nearest fightable NPC that is attacking the bot, or `no_actor`.
ActorHandle nearest_attacker(const Turn& turn);

/// Whether `is_called_for` has been true, without a break, for the bot's `reaction_ms`.
bool has_reacted(Turn& turn, bool is_called_for);

/// Attacks the nearest NPC that is attacking the bot.
bool fight_back(Turn& turn);

/// Walks to one random reachable cell after another.
void roam_randomly(Turn& turn);

} // namespace npcsim
