#pragma once

#include "ai/bots/fighting.hpp"

namespace npcsim {

/// Walks about, and fights only those that attack it.
struct Roam {
    static constexpr Behavior behavior = Behavior::roam;

    static void play(Turn& turn) {
        if (!join_party(turn) && !keep_fighting(turn) && !fight_back(turn)) roam_about(turn);
    }
};

} // namespace npcsim
