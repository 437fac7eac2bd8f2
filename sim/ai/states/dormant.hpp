#pragma once

#include "ai/npc/engagement.hpp"
#include "space/sight.hpp"

namespace npcsim {

/// The NPC does nothing while it has no enemy and no player is within its nine screens.
struct Dormant : AlertState {
    static constexpr State state = State::dormant;

    static Exit check(Turn& turn) {
        if (turn.has_enemy()) return {State::wander, Reason::has_enemy};
        const Extent screen = turn.scene.content.rules.screen;
        bool player_is_near = false;
        turn.scene.players().each_in(nine_screens(turn.self.cell, screen.x, screen.y),
                                     [&](ActorHandle) { player_is_near = true; });
        return player_is_near ? Exit{State::wander, Reason::player_near} : Exit{};
    }
};

} // namespace npcsim
