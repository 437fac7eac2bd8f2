#pragma once

#include "ai/npc/engagement.hpp"
#include "ai/npc/tactics.hpp"

namespace npcsim {

/// The states that only tactical fighting has. They differ in why the NPC cannot attack yet, and not in what it does.
template <State Which> struct TacticalState : FightState {
    static constexpr State state = Which;

    static void act(Turn& turn) { pursue_target(turn); }
};

using Detour = TacticalState<State::detour>;
using Wait = TacticalState<State::wait>;

} // namespace npcsim
