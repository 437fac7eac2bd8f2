#pragma once

// What bots are made of. A habit that returns true has taken the turn.

#include "ai/turn.hpp"

namespace npcsim {

/// A player's state is a label for what it is doing, and its memory of that. It makes no event.
void set_activity(Turn& turn, State activity);

/// Makes this NPC the only one on the player's list, and its target.
void set_target(Scene& scene, ActorHandle player, ActorHandle npc);

/// Starts a fight with `enemy` after its `reaction_ms`, unless that is `no_actor`.
bool engage(Turn& turn, ActorHandle enemy);

/// Stays on its target while that is fightable and in sight, or attacking it.
bool keep_fighting(Turn& turn);

/// Takes the target that its party shares: that of the first member who has one, tanks first.
bool join_party(Turn& turn);

/// The nearest NPC that is attacking it and that it can fight, or `no_actor`.
ActorHandle nearest_attacker(const Turn& turn);

/// Whether something has called for an answer, without a break, for its `reaction_ms`.
bool has_reacted(Turn& turn, bool is_called_for);

/// Goes for the nearest NPC that is attacking it.
bool fight_back(Turn& turn);

/// Walks to one random reachable cell after another.
void roam_about(Turn& turn);

} // namespace npcsim
