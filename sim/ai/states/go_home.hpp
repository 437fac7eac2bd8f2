#pragma once

#include "ai/turn.hpp"
#include "rules/life.hpp"
#include "world/hate.hpp"

namespace npcsim {

/// Leaves the fight behind: its enemies, its flight and its path.
inline void forget_fight(Turn& turn) {
    forget_enemies(turn.scene, turn.slot);
    forget_old_fight(turn.scene, turn.slot);
    Details& details = turn.edit_details();
    details.give_up_at = {};
    details.wants_to_flee = details.has_fled = false;
    details.path_from = details.path_to = {};
}

/// The state that designers know as "return": it forgets the fight and appears at home.
struct GoHome : StatePart {
    static constexpr State state = State::go_home;

    static void enter(Turn& turn, Reason) {
        forget_fight(turn);
        if (turn.self.cell != turn.self.home) turn.scene.intents.steps.push_back({turn.slot, turn.self.home});
    }

    static Exit check(Turn&) { return {State::wander, Reason::at_home}; }
};

} // namespace npcsim
