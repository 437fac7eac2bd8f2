#pragma once

// Follows a priority list: on turn, off turn, and at a spawn or a death.

#include "ai/turn.hpp"

namespace npcsim {

/// For a bot: whether it has a target or an attacker, or a member of its party has a target.
bool is_player_in_fight(Turn& turn);

void go_through_priority(Turn& turn, ActorHandle enemy, When moment);

/// Uses the off-turn skills whose entries hold, and then the first entry that holds if it is the actor's turn. A second
/// call in one turn does so again only for another enemy. Returns whether the actor is now busy casting.
inline bool follow_priority(Turn& turn, ActorHandle enemy, When moment = When::fight) {
    if (!turn.loadout().priority.empty() && !turn.is_busy && turn.consulted_for != enemy)
        go_through_priority(turn, enemy, moment);
    return turn.is_busy;
}

/// Goes through the list with new dice, for an actor whose tries are spaced out and so waits for no later turn.
void try_priority_once(Turn& turn, ActorHandle enemy, When moment);

/// Lets a bot that cannot act just now notice which of its entries' conditions hold.
void notice_conditions(Turn& turn);

/// Uses each entry for a spawn or for a death that holds, at once and without a warm-up.
void use_entries_for(Turn& turn, When moment, ActorHandle enemy);

/// The actor's target if it can be attacked, or else `no_actor`.
ActorHandle attackable_target(const Turn& turn);

/// Starts or stops the clock of `fight_ms`.
void time_fight(Turn& turn, bool is_in_fight);

} // namespace npcsim
