#pragma once

#include "ai/engagement.hpp"
#include "ai/tactics.hpp"

namespace npcsim {

/// The states that only tactical fighting has. They differ in why it cannot attack yet, not in what it does.
template <State Which> struct Manoeuvre : FightPart {
    static constexpr State state = Which;

    static void act(Turn& turn) { press_on(turn); }
};

using Detour = Manoeuvre<State::detour>;
using Wait = Manoeuvre<State::wait>;

} // namespace npcsim
