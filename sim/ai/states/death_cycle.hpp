#pragma once

// The states from an NPC's death to its next life. Each takes one tick.

#include "ai/turn.hpp"
#include "rules/death/life.hpp"
#include "rules/death/rewards.hpp"

namespace npcsim {

struct DeathAction : BaseState {
    static constexpr State state = State::death_action;

    static void enter(Turn& turn, Reason) {
        share_experience(turn.scene, turn.handle);
        turn.scene.queue_script_call({Hook::dead, turn.handle, turn.cold_state().killer});
    }
    static Exit check(Turn&) { return {State::drop, Reason::next_step}; }
};

struct Drop : BaseState {
    static constexpr State state = State::drop;

    static void enter(Turn& turn, Reason) {
        if (turn.cold_state().killer != ActorId::none) turn.scene.intents.drops.push_back(turn.handle);
    }
    static Exit check(Turn&) { return {State::check_recycle, Reason::next_step}; }
};

struct CheckRecycle : BaseState {
    static constexpr State state = State::check_recycle;

    static void enter(Turn& turn, Reason) {
        if (!turn.cold_state().spawn->respawn || turn.optional_state().identity.despawned ||
            !turn.own("map_boss", turn.npc().map_boss))
            return;
        turn.scene.emit(
            turn.self,
            {.kind = EventKind::announce, .amount = respawn_time(turn.scene, turn.handle).ms / 60'000, .flag = true});
    }
    static Exit check(Turn& turn) {
        if (turn.optional_state().identity.despawned) return {State::recycle, Reason::despawned};
        if (!turn.cold_state().spawn->respawn) return {State::recycle, Reason::no_respawn};
        return {State::wait_relive, Reason::will_respawn};
    }
};

/// An NPC of a refresh point keeps its record, so that a `spawn` command can bring it back with fresh dice. A dynamic
/// actor stays as a corpse for a while, and is then removed.
struct Recycle : BaseState {
    static constexpr State state = State::recycle;

    static void enter(Turn& turn, Reason) {
        turn.scene.recount(turn.handle);
        if (!is_dynamic(turn.self.id)) turn.scene.intents.recycles.push_back(turn.handle);
    }

    static void act(Turn& turn) {
        if (!is_dynamic(turn.self.id)) return;
        const Identity& identity = turn.optional_state().identity;
        if (identity.corpse_removed) {
            if (turn.reached(turn.self.due)) turn.scene.intents.recycles.push_back(turn.handle);
            return;
        }
        const Rules& rules = turn.scene.content.rules;
        const Ticks corpse_time{static_cast<std::uint32_t>(
            turn.trace.setting(rules.key, "summon_corpse_ticks", rules.summon_corpse_ticks))};
        const bool is_over = identity.despawned || identity.wave != turn.scene.own_state().wave;
        if (is_over || turn.reached(turn.self.since + corpse_time)) turn.scene.intents.recycles.push_back(turn.handle);
    }
};

struct WaitRelive : BaseState {
    static constexpr State state = State::wait_relive;

    static void enter(Turn& turn, Reason) { turn.self.due = turn.now + respawn_time(turn.scene, turn.handle).ticks; }
    static Exit check(Turn& turn) {
        return turn.optional_state().identity.despawned ? Exit{State::recycle, Reason::despawned} : Exit{};
    }

    static void act(Turn& turn) {
        if (turn.reached(turn.self.due)) turn.scene.intents.respawns.push_back(turn.handle);
    }
};

} // namespace npcsim
