#pragma once

#include "ai/skills/attacking.hpp"

namespace npcsim {

/// A gun's only state. The gun fires shells whether or not anybody is there.
struct Artillery : BaseState {
    static constexpr State state = State::artillery;

    static void act(Turn& turn) { attack(turn, no_actor); }
};

} // namespace npcsim
