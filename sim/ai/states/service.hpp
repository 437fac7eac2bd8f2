#pragma once

// The states of those that cannot be attacked.

#include "ai/turn.hpp"
#include "rules/errands.hpp"

namespace npcsim {

/// A service or gather NPC with nobody to attend to. It sets no timer.
struct Standby : StatePart {
    static constexpr State state = State::standby;

    static Exit check(Turn& turn) { return turn.extras().guests.empty() ? Exit{} : Exit{State::chat, Reason::visited}; }
};

struct Chat : StatePart {
    static constexpr State state = State::chat;

    static Exit check(Turn& turn) {
        turn.wake_next_tick();
        turn.edit_extras().guests.erase_if([&](const auto& guest) {
            const Slot slot = turn.scene.find(guest.key);
            return slot == no_slot || !turn.scene.actor(slot).present() ||
                   !is_at_hand(turn.scene.actor(slot), turn.self);
        });
        return turn.extras().guests.empty() ? Exit{State::standby, Reason::guests_left} : Exit{};
    }

    static void leave(Turn& turn) { turn.edit_extras().guests.clear(); }
};

} // namespace npcsim
