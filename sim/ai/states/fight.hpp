#pragma once

#include "ai/npc/engagement.hpp"
#include "ai/npc/tactics.hpp"

namespace npcsim {

/// The states of an NPC that is fighting its target. They share their rules, and differ in what keeps the NPC from
/// attacking.
template <State Which> struct FightingIn : FightState {
    static constexpr State state = Which;

    static void act(Turn& turn) { fight_target(turn); }
};

using Attack = FightingIn<State::attack>; // nothing does
using Chase = FightingIn<State::chase>;   // the target is out of range
using Detour = FightingIn<State::detour>; // a wall blocks the line to the target
using Wait = FightingIn<State::wait>;     // the NPC has no attack slot

} // namespace npcsim
