#pragma once

// The transitions into and out of a fight, which several states share. They name the classic states, and the state
// machine substitutes the states that the NPC's profile uses.

#include "ai/npc/notices.hpp"
#include "ai/turn.hpp"

namespace npcsim {

/// For an NPC at peace: answers whoever hurt it, an ally or its master. Otherwise an aggressive NPC attacks an enemy in
/// sight.
Exit look_for_fight(Turn& turn);

/// For an NPC in a fight: picks the best target, and returns the state that this calls for, which may be the current
/// one.
Exit continue_fight(Turn& turn);

/// Clears all that the NPC keeps for a fight: its enemies, its flight, its tactics and its path.
void forget_fight(Turn& turn);

/// With `heal_on_return`, requests an evade reset if the NPC is wounded or has a status.
void reset_if_wounded(Turn& turn);

/// Requests the evade reset for an NPC that would return if it were free to act. So an NPC that can reach none of its
/// enemies resets even while it is stunned.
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
    static Exit check(Turn& turn) { return continue_fight(turn); }
};

} // namespace npcsim
