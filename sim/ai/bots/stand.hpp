#pragma once

#include "ai/bots/fighting.hpp"

namespace npcsim {

/// A bot that does nothing: a target dummy.
struct Stand {
    static constexpr Behavior behavior = Behavior::stand;

    static void play(Turn& turn) { set_activity(turn, State::stand); }
};

} // namespace npcsim
