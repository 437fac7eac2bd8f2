#pragma once

#include "rules/statuses/statuses.hpp"

namespace npcsim {

/// One actor's visit in the first half of a tick.
///
/// It may write the actor's own timers, state and lists. What another actor could read or feel goes into
/// `scene.intents`. A visit that finds nothing to do must write nothing: `poll` makes visits that `events`
/// skips, and both must end on one hash.
///
/// No state has to work out when it next needs a visit. Every deadline that it asks about or sets through
/// the turn is noted, and the earliest becomes `wake`.
struct Turn {
    Turn(Scene& its_scene, ActorHandle its_handle)
        : scene(its_scene), handle(its_handle), self(its_scene.edit_self(its_handle)), role(*self.role),
          stats(*role.stats), now(its_scene.now), trace(its_scene.trace(self)) {}

    Scene& scene;
    const ActorHandle handle;
    Actor& self;
    const Role& role;
    const Stats& stats;
    const Tick now;
    const Trace trace;
    Tick wake = never;

    /// Whether a deadline has come. If not, the actor is woken for it.
    bool reached(Tick deadline) {
        if (deadline <= now) return true;
        wake_at(deadline);
        return false;
    }
    /// A deadline that the actor is woken for.
    Tick after(Ticks span) { return wake_at(now + span); }
    Tick wake_at(Tick deadline) {
        wake = std::min(wake, deadline);
        return deadline;
    }
    void wake_next_tick() { wake_at(now + one_tick); }

    [[nodiscard]] const NpcType& npc() const { return *role.npc; }
    [[nodiscard]] const Profile& ai() const { return *role.ai; }
    [[nodiscard]] const ColdState& cold_state() const { return scene.cold_state(handle); }
    [[nodiscard]] const CombatLists& combat_lists() const { return scene.combat_lists(handle); }
    [[nodiscard]] ColdState& edit_cold_state() const { return scene.edit_cold_state(handle); }
    [[nodiscard]] const OptionalState& optional_state() const { return scene.optional_state(handle); }
    [[nodiscard]] OptionalState& edit_optional_state() const { return scene.edit_optional_state(handle); }
    [[nodiscard]] bool ignores(const Actor& other) const {
        return combat_lists().ignore_list.find(other.id) != nullptr;
    }
    /// The time of a step or an attack, with its statuses.
    [[nodiscard]] Ticks pace(Period period) const {
        return self.optional_state == 0 ? period.ticks : paced(scene, handle, period);
    }
    [[nodiscard]] bool has_enemy() const { return self.combat_lists != 0 && !combat_lists().hate.empty(); }

    /// Reads one of its type's or group's settings, and tells the tracer.
    template <class T> T own(const char* key, T value) const {
        if (trace) [[unlikely]]
            trace.setting(role.definition->key, key, value);
        return value;
    }
    const Period& own(const char* key, const Period& period) const {
        own(key, period.ms);
        return period;
    }

    /// Likewise for its profile's.
    template <class T> T profile(const char* key, T value) const { return trace.setting(role.ai->key, key, value); }

    [[nodiscard]] Rolls rolls(Purpose purpose) const { return scene.dice.rolls(self.id, purpose, now.n); }
};

/// A state's wish to leave. Only the machine acts on it.
struct Exit {
    State to = State::none;
    Reason reason = Reason::none;

    explicit operator bool() const { return to != State::none; }
};

/// What the machine needs to know of a state, to put an NPC to sleep or to hold it there.
enum class StateGroup : std::uint8_t { peace, fight, other };

/// A state is told when it starts, when to check its transitions, when to act, when it ends, and what happened to
/// the NPC. This is what it does unless it says otherwise.
struct BaseState {
    static constexpr StateGroup group = StateGroup::other;
    static void enter(Turn&, Reason) {}
    static Exit check(Turn&) { return {}; }
    static void act(Turn&) {}
    static void leave(Turn&) {}
    static void on_notice(Scene&, const Notice&) {}
};

} // namespace npcsim
