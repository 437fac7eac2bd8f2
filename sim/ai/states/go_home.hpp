#pragma once

// The two states that designers know as "return". With `heal_on_return` an NPC is restored to full HP in every tick of
// these states, so that nobody can wear it down on the way.

#include "ai/npc/engagement.hpp"
#include "ai/npc/leash.hpp"
#include "ai/walking.hpp"

namespace npcsim {

inline void appear_at(Turn& turn, Cell cell) {
    if (turn.self.cell != cell) turn.walks.steps.push_back({turn.handle, cell});
}

/// An NPC that goes home because its role has changed is not leaving a fight, so that does not count as a return.
inline void begin_return(Turn& turn, Reason reason) {
    forget_fight(turn);
    if (reason != Reason::changed) turn.scene.intents.returns.push_back(turn.handle);
}

/// The NPC forgets the fight and appears at home.
struct GoHome : AlertState {
    static constexpr State state = State::go_home;

    static void enter(Turn& turn, Reason reason) {
        appear_at(turn, place_to_return_to(turn));
        begin_return(turn, reason);
    }

    static Exit check(Turn&) { return {State::wander, Reason::at_home}; }
    static void act(Turn& turn) { reset_if_wounded(turn); }
    static void leave(Turn& turn) { reset_if_wounded(turn); }
};

/// The NPC forgets the fight and hurries home, ignoring all attacks and calls.
struct WalkHome : BaseState {
    static constexpr State state = State::walk_home;
    static constexpr int times_walking_speed = 5;

    static void enter(Turn& turn, Reason reason) {
        turn.edit_cold_state().aim = place_to_return_to(turn);
        begin_return(turn, reason);
    }

    static Exit check(Turn& turn) {
        return turn.self.cell == turn.cold_state().aim ? Exit{State::wander, Reason::at_home} : Exit{};
    }

    static void act(Turn& turn) {
        reset_if_wounded(turn);
        // A follower looks where its master is before each step, since the master's moves do not wake it.
        if (turn.ai().peace == Peace::follow && is_ready_to_step(turn)) {
            if (const std::optional<Cell> place = place_by_master(turn)) turn.edit_cold_state().aim = *place;
            turn.wake_next_tick();
        }
        const Cell home = turn.cold_state().aim;
        const int walk_ms = turn.own("walk_ms", turn.stats.walk.ms);
        if (walk_ms == 0 || !turn.scene.grid.connected(turn.self.cell, home)) return appear_at(turn, home);
        const int step_ms = std::max(walk_ms / times_walking_speed, 1);
        step_towards(turn, home, {step_ms, turn.scene.content.ticks(Millis{step_ms})});
    }

    static void leave(Turn& turn) { reset_if_wounded(turn); }
};

} // namespace npcsim
