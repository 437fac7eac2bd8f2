#pragma once

#include "rules/formulas/context.hpp"
#include "rules/statuses/statuses.hpp"
#include "rules/timers.hpp"

namespace npcsim {

/// One actor's visit in the first half of a tick.
///
/// A turn may write the actor's own timers, state and lists. Anything that another actor could read or feel goes into
/// `scene.intents`. A visit that finds nothing to do must write nothing, because `poll` makes visits that `events`
/// skips, and both schedules must give the same hash.
///
/// No state has to work out when it next needs a visit. The turn notes every deadline that a state tests or sets
/// through it, and the earliest becomes `wake`. The schedule also wakes an actor when its enemies move. A decision that
/// reads anything else of another actor must `watch` it.
struct Turn {
    Turn(Scene& actor_scene, ActorHandle actor_handle) : Turn(actor_scene, actor_handle, actor_scene.walks) {}
    Turn(Scene& actor_scene, ActorHandle actor_handle, Walks& thread_walks)
        : scene(actor_scene), walks(thread_walks), handle(actor_handle), self(actor_scene.edit_self(actor_handle)),
          role(*self.role), stats(*role.stats), now(actor_scene.now), trace(actor_scene.trace(self)) {}

    Scene& scene;
    Walks& walks;
    const ActorHandle handle;
    Actor& self;
    const Role& role;
    const Stats& stats;
    const Tick now;
    const Trace trace;
    Tick wake = never;
    /// The actor has begun a warm-up or a channel in this turn, and so does nothing more.
    bool is_busy = false;
    /// With `rules.exact_timers`: by how many microseconds rounding to ticks has delayed the attack of this turn.
    std::int32_t late_us = 0;
    /// The enemy for which the priority list has been gone through in this turn, if it has.
    std::optional<ActorHandle> consulted_for;

    /// Whether a deadline has come. If not, the actor will be woken at the deadline.
    bool reached(Tick deadline) {
        if (deadline <= now) return true;
        wake_at(deadline);
        return false;
    }
    /// Returns the tick that is `span` from now, and has the actor woken then.
    Tick after(Ticks span) { return wake_at(now + span); }
    Tick wake_at(Tick deadline) {
        wake = std::min(wake, deadline);
        return deadline;
    }
    void wake_next_tick() { wake_at(now + one_tick); }

    /// Has the actor woken when a topic changes.
    void watch(Topic topic) const { add_watch(topic, Aspects::all); }
    /// Has the actor woken when another actor moves or changes. The other need not be in the scene.
    void watch(ActorId other, Aspects aspects = Aspects::all) const {
        if (other != ActorId::none) add_watch(Topic::actor(other), aspects);
    }
    /// Has the actor woken when anybody within `radius` moves or changes, itself included.
    void watch_around(int radius, Aspects aspects = Aspects::all) const {
        add_watch(Rect::around(self.cell, radius, radius), aspects);
    }

    [[nodiscard]] const NpcType& npc() const { return *role.npc; }
    [[nodiscard]] const Loadout& loadout() const { return *role.loadout; }
    [[nodiscard]] const Profile& ai() const { return *role.ai; }
    [[nodiscard]] const ColdState& cold_state() const { return scene.cold_state(handle); }
    [[nodiscard]] const CombatLists& combat_lists() const { return scene.combat_lists(handle); }
    [[nodiscard]] ColdState& edit_cold_state() const { return scene.edit_cold_state(handle); }
    [[nodiscard]] const OptionalState& optional_state() const { return scene.optional_state(handle); }
    /// A new plan, clock or memory may change the next decision, so this also asks for the next tick.
    OptionalState& edit_optional_state() {
        wake_next_tick();
        return scene.edit_optional_state(handle);
    }
    [[nodiscard]] bool ignores(const Actor& other) const {
        return combat_lists().ignore_list.find(other.id) != nullptr;
    }
    /// The time of a step or an attack, with the actor's statuses.
    [[nodiscard]] Ticks pace(Period period, const char* fact = "ms for a step with statuses") const {
        if (self.optional_state == 0 || !scene.content.scales_speed) return period.ticks;
        return scene.content.ticks(Millis{paced_us(scene, handle, period, fact) / 1000});
    }

    /// Starts one of the actor's repeating timers again, and returns its new deadline, at which the actor is woken.
    Tick repeat(Tick old_deadline, Period period, std::int32_t Remainders::*timer) {
        return scene.content.rules.exact_timers ? repeat_exactly(old_deadline, microseconds(period.ms), timer)
                                                : after(period.ticks);
    }
    /// The same for a timer that slow and haste affect.
    Tick repeat_paced(Tick old_deadline, Period period, std::int32_t Remainders::*timer, const char* fact) {
        if (!scene.content.rules.exact_timers) [[likely]]
            return after(pace(period, fact));
        return repeat_exactly(old_deadline, paced_us(scene, handle, period, fact), timer);
    }

    /// The context for a formula that a decision rests on. The actor is woken when the result may change.
    [[nodiscard]] FormulaContext context(const Skill* skill, ActorHandle target) {
        return {.scene = scene,
                .self = handle,
                .target = target,
                .skill = skill,
                .dice = attack_dice(scene, handle),
                .trace = trace,
                .waiter = {{Watcher::Kind::actor, handle}, &wake}};
    }
    [[nodiscard]] bool has_enemy() const { return self.combat_lists != 0 && !combat_lists().hate.empty(); }

    /// Returns a setting of the actor's NPC type or player group, and reports it to the trace.
    template <class T> T own(const char* key, T value) const {
        if (trace) [[unlikely]]
            trace.setting(role.definition->key, key, value);
        return value;
    }
    const Period& own(const char* key, const Period& period) const {
        own(key, period.ms);
        return period;
    }

    /// Returns a setting of the NPC's profile, and reports it to the trace.
    template <class T> T profile(const char* key, T value) const { return trace.setting(role.ai->key, key, value); }

    [[nodiscard]] Rolls rolls(Purpose purpose) const { return scene.dice.rolls(self.id, purpose, now.n); }

private:
    [[gnu::noinline]] Tick repeat_exactly(Tick old_deadline, std::int64_t length_us, std::int32_t Remainders::*timer) {
        std::int32_t remainder = optional_state().remainders.*timer;
        const Tick deadline = restart_timer(scene.content, now, old_deadline, length_us, remainder);
        if (remainder != optional_state().remainders.*timer)
            scene.edit_optional_state(handle).remainders.*timer = remainder;
        return wake_at(deadline);
    }

    /// An actor that is due in the next tick anyway needs no watch.
    template <class Watched> void add_watch(const Watched& watched, Aspects aspects) const {
        if (wake != now + one_tick) scene.watches.add({Watcher::Kind::actor, handle}, watched, now, aspects);
    }
};

/// A state's request for a transition. Only the state machine acts on it.
struct Exit {
    State to = State::none;
    Reason reason = Reason::none;

    explicit operator bool() const { return to != State::none; }
};

/// What the state machine must know about a state, to make an NPC dormant or to hold it for `min_state_ms`.
enum class StateGroup : std::uint8_t { peace, fight, other };

/// The default handlers of a state. The machine calls them when the state starts, to check its transitions, to act,
/// when the state ends, and when something happens to the NPC.
struct BaseState {
    static constexpr StateGroup group = StateGroup::other;
    static void enter(Turn&, Reason) {}
    static Exit check(Turn&) { return {}; }
    static void act(Turn&) {}
    static void leave(Turn&) {}
    static void on_notice(Scene&, const Notice&) {}
};

} // namespace npcsim
