#pragma once

// How NPCs and players begin a skill or a basic attack.

#include "ai/skills/selector.hpp"

namespace npcsim {

/// Whether the actor has an attack or a support skill, and it is the actor's turn. The timer survives every change of
/// state, so stepping out of range and back earns no free attack.
inline bool attack_is_ready(Turn& turn) {
    return (turn.role.fights || turn.role.has_support_skill) && turn.reached(turn.self.attack_ready);
}

/// Whether the actor has a basic attack that no status blocks, and the attack's timer is ready.
bool basic_attack_is_ready(Turn& turn);

/// Whether a player can carry out an order to use a skill now.
bool can_use_as_ordered(Turn& turn, const Skill& skill, ActorHandle target);

/// Numbers the actor's next turn, which gives its priority entries new dice.
void start_next_turn(Turn& turn);

/// Starts a skill's warm-up or channel, or releases the skill at once if it has neither.
void launch(Turn& turn, const Skill& skill, Cell cell, ActorHandle target, bool ordered = false);

/// Faces `cell`, starts the timers, pays the cost, and launches the skill.
void use_skill(Turn& turn, const Skill& skill, Cell cell, ActorHandle target);

/// Uses what the selector has chosen. A gun aims an attack without a target by itself.
void use(Turn& turn, const Choice& choice);

/// Releases a skill without a warm-up. A living actor pays for it, and waits out its `recover_ms` if it has one.
void use_at_once(Turn& turn, const Choice& choice);

/// Makes the basic attack if it is ready, and returns whether it was.
bool make_basic_attack(Turn& turn, ActorHandle victim);

/// For an actor within `attack_range`: goes by its priority list, or else draws one of its `skills`, or else makes the
/// basic attack.
void attack(Turn& turn, ActorHandle victim);

} // namespace npcsim
