#pragma once

#include "ai/bots/habits.hpp"

namespace npcsim {

/// A target dummy.
struct Stand {
    static constexpr Behavior behavior = Behavior::stand;

    static void play(Turn& turn) { take_up(turn, State::stand); }
};

} // namespace npcsim
