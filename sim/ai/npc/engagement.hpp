#pragma once

// The ways into and out of a fight, which several states share. They name the classic states, for which the
// machine puts in the parts of the NPC's profile.

#include "ai/npc/notices.hpp"
#include "ai/turn.hpp"

namespace npcsim {

/// At peace: answers whoever hurt it or its own, or else, if aggressive, picks on an enemy in sight.
Exit look_for_fight(Turn& turn);

/// In a fight: takes the best target, and says which state that calls for. It may be the present one.
Exit carry_on_fight(Turn& turn);

/// Leaves the fight behind: its enemies, its flight, its tactics and its path.
void forget_fight(Turn& turn);

/// With `heal_on_return`, it is made whole.
void reset_if_wounded(Turn& turn);

/// The same for one that would return if it were free to, so that no stun holds it for an enemy out of reach.
void reset_if_no_enemy_reachable(Turn& turn);

/// A state in which an NPC may be drawn into a fight, or is in one.
struct AlertState : BaseState {
    static void on_notice(Scene& scene, const Notice& notice) { react_to_notice(scene, notice); }
};

struct PeaceState : AlertState {
    static constexpr StateGroup group = StateGroup::peace;
    static Exit check(Turn& turn) { return look_for_fight(turn); }
};

struct FightState : AlertState {
    static constexpr StateGroup group = StateGroup::fight;
    static Exit check(Turn& turn) { return carry_on_fight(turn); }
};

} // namespace npcsim
