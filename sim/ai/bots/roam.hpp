#pragma once

#include "ai/bots/fighting.hpp"

namespace npcsim {

/// A bot that walks about, and fights only the NPCs that attack it.
struct Roam {
    static constexpr Behavior behavior = Behavior::roam;

    static void play(Turn& turn) {
        if (!join_party(turn) && !keep_fighting(turn) && !fight_back(turn)) roam_randomly(turn);
    }
};

} // namespace npcsim
