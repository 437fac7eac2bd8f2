#pragma once

#include "ai/bots/between_fights.hpp"
#include "ai/bots/fighting.hpp"

namespace npcsim {

/// A bot that kills the monsters it sees, picks up their drops, rests when it must, and roams in between.
struct Hunt {
    static constexpr Behavior behavior = Behavior::hunt;

    static void play(Turn& turn) {
        if (join_party(turn) || keep_fighting(turn) || fight_back(turn) || collect_loot(turn) || rest(turn)) return;
        if (!engage(turn, nearest_prey(turn))) roam_randomly(turn);
    }
};

} // namespace npcsim
