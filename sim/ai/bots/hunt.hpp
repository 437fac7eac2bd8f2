#pragma once

#include "ai/bots/between_fights.hpp"
#include "ai/bots/fighting.hpp"

namespace npcsim {

/// Kills what it sees, picks up what that drops, rests when it must, and roams in between.
struct Hunt {
    static constexpr Behavior behavior = Behavior::hunt;

    static void play(Turn& turn) {
        if (join_party(turn) || keep_fighting(turn) || fight_back(turn) || collect_loot(turn) || rest(turn)) return;
        if (!engage(turn, nearest_prey(turn))) roam_about(turn);
    }
};

} // namespace npcsim
