#pragma once

// The states of NPCs that cannot be attacked.

#include "ai/turn.hpp"
#include "rules/interactions/interactions.hpp"

namespace npcsim {

/// A service or gather NPC without a visitor. This state sets no timer.
struct Standby : BaseState {
    static constexpr State state = State::standby;

    static Exit check(Turn& turn) {
        return turn.optional_state().visitors.empty() ? Exit{} : Exit{State::chat, Reason::visited};
    }
};

struct Chat : BaseState {
    static constexpr State state = State::chat;

    static Exit check(Turn& turn) {
        const auto has_left = [&](const Visitor& visitor) {
            turn.watch(visitor.key);
            const ActorHandle handle = turn.scene.find(visitor.key);
            return handle == no_actor || !turn.scene.actor(handle).present() ||
                   !is_in_interaction_range(turn.scene.actor(handle), turn.self);
        };
        const KeyedList<Visitor>& visitors = turn.optional_state().visitors;
        if (std::any_of(visitors.begin(), visitors.end(), has_left))
            turn.edit_optional_state().visitors.erase_if(has_left);
        return turn.optional_state().visitors.empty() ? Exit{State::standby, Reason::visitors_left} : Exit{};
    }

    static void leave(Turn& turn) { turn.edit_optional_state().visitors.clear(); }
};

} // namespace npcsim
