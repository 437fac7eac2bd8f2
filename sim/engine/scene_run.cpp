#include "engine/scene_run.hpp"

#include "ai/decide.hpp"
#include "ai/npc/budget.hpp"
#include "engine/apply_intents.hpp"
#include "rules/combat/damage.hpp"
#include "rules/combat/returns.hpp"
#include "rules/combat_slots/combat_slots.hpp"
#include "rules/death/life.hpp"
#include "rules/death/rewards.hpp"
#include "rules/effects/applying.hpp"
#include "rules/effects/displacement.hpp"
#include "rules/hate/hate.hpp"
#include "rules/interactions/interactions.hpp"
#include "rules/skills/skills.hpp"
#include "rules/skills/warmups.hpp"
#include "rules/statuses/statuses.hpp"
#include "rules/summons/summons.hpp"
#include "rules/triggers/actions.hpp"
#include "rules/triggers/triggers.hpp"
#include "script/hooks.hpp"
#include "world/prefetch.hpp"

namespace npcsim {

// One tick of a scene. `World::open_tick` has already run the commands and the arrivals from other scenes.
void SceneRun::tick() {
    end_modifiers(scene);

    // Every actor decides on the world as it stood. Anything that affects another actor becomes an intent.
    decide_all();

    // Intents are applied by kind, and within a kind by actor id.
    Intents& intents = scene.intents;
    apply_all(scene, intents.new_targets, show_target);
    apply_all(scene, intents.recoveries, apply_recovery);
    apply_all(scene, intents.evade_resets, apply_evade_reset);
    apply_all(scene, intents.status_ends, apply_status_end);
    apply_all(scene, intents.channel_ends, apply_channel_end);
    apply_all(scene, intents.warmups, apply_warmup);
    if (!intents.support.empty()) apply_support(scene);
    if (!intents.hits.empty()) apply_hits(scene);
    apply_all(scene, intents.expiries, apply_expiry);
    if (crowd_.has_steps()) crowd_.apply_steps(scene, for_each_);
    apply_all(scene, scene.walks.steps, apply_step);
    apply_all(scene, intents.displacements, apply_displacement);
    apply_all(scene, intents.slot_requests, apply_slot_request);
    apply_all(scene, intents.interactions, apply_interaction);
    apply_all(scene, intents.pickups, apply_pickup);
    expire_items(scene);
    apply_all(scene, intents.drops, roll_drops);
    apply_all(scene, intents.recycles, recycle);
    apply_all(scene, intents.respawns, spawn_actor);
    apply_all(scene, intents.summon_requests, apply_summon_request);
    if (!intents.returns.empty()) apply_returns();

    // Calls for help and scripts react to what happened, and then triggers do.
    if (has_notices_or_effects()) deliver_notices_and_script_calls();
    if (schedule_ == Schedule::poll || scene.trigger_timers.next_due(scene.now) == scene.now) {
        run_triggers(scene);
        if (has_notices_or_effects()) deliver_notices_and_script_calls();
    }
    intents.returns.clear();
    if (has_ended()) {
        for (const ActorHandle handle : scene.by_id()) pay_outstanding_reward(scene, handle);
        scene.emit({.kind = EventKind::outcome, .flag = scene.own_state().outcome == Outcome::win});
    }
    for (; !intents.removals.empty(); intents.removals.erase(intents.removals.begin()))
        scene.remove(*intents.removals.begin());

    hash_and_close();
}

[[gnu::always_inline]] inline void SceneRun::visit(ActorHandle handle) {
    if (parked_.would_park(scene, handle)) return parked_.park(scene, handle, events_);
    if (events_.only_receives(handle) && scene.actor(handle).present()) {
        land_effects(scene, handle);
        return events_.sleep_until(scene, handle, events_.deadline_of(handle));
    }
    const Tick wake = makes_routine_visits_ ? try_routine_visit(scene, handle, scene.walks) : not_routine;
    events_.sleep_until(scene, handle, wake != not_routine ? wake : decide(scene, handle));
}

void SceneRun::decide_all() {
    parked_.release_noticed(scene, events_);
    std::span<const ActorHandle> visits = schedule_ == Schedule::poll ? scene.by_id() : events_.due(scene, for_each_);
    scene.dirty.edited.clear();
    scene.dirty.placed.clear();
    scene.dirty.awaited.clear();
    if (budget_ > 0) ration_decisions(scene, visits, budget_);
    if (schedule_ == Schedule::poll) {
        each_with_lookahead(scene, visits, [&](ActorHandle handle) { decide(scene, handle); });
        return;
    }
    if (const std::size_t parts = part_count(for_each_, visits.size()); parts > 1 && makes_routine_visits_)
        visits = crowd_.make_routine_visits(scene, visits, parts, events_, parked_, for_each_);
    each_with_lookahead(scene, visits, [&](ActorHandle handle) { visit(handle); });
}

// The list of returns is kept until the triggers have seen it.
void SceneRun::apply_returns() {
    std::erase_if(scene.intents.returns, [&](ActorHandle handle) { return !scene.actor(handle).alive(); });
    for (const ActorHandle handle : scene.intents.returns) apply_return(scene, handle);
}

// The loops end, because an action or an effect can cause further ones only by a death or by a chain of limited depth.
void SceneRun::deliver_notices_and_script_calls() {
    Intents& intents = scene.intents;
    do {
        if (intents.has_effects()) [[unlikely]]
            apply_late_effects();
        if (!scene.notices.empty()) deliver_notices(scene);
        while (!scene.script_calls.empty()) {
            run_script_calls(scene);
            apply_all(scene, intents.actions, apply_action);
        }
    } while (intents.has_effects() || !scene.notices.empty());
}

/// Applies what has been rolled since the tick's own effects, such as the reactions to a death.
void SceneRun::apply_late_effects() {
    apply_support(scene);
    apply_hits(scene);
    apply_all(scene, scene.intents.displacements, apply_displacement);
    apply_all(scene, scene.intents.summon_requests, apply_summon_request);
}

[[gnu::always_inline]] inline void SceneRun::hash_and_close() {
    scene.end_tick();
    if (scene.journal.active()) hashes.push_back(scene.journal.hash());
    if (traffic) observe_traffic();
}

void SceneRun::observe_traffic() {
    const auto first = std::partition_point(scene.events.begin(), scene.events.end(),
                                            [&](const Event& event) { return event.tick < scene.now; });
    traffic->observe(scene, {first, scene.events.end()});
}

// Idle ticks are passed over at once, unless something has an entry for each tick.
[[gnu::always_inline]] inline void SceneRun::pass_idle_ticks(Tick last) {
    if (!scene.journal.active() && !traffic) scene.now = last;
    for (hash_and_close(); scene.now < last; hash_and_close()) scene.now = scene.now + one_tick;
}

void SceneRun::run_through(Tick last) {
    if (schedule_ == Schedule::events && budget_ == 0) parked_.begin(scene, last);
    for (;; scene.now = scene.now + one_tick) {
        scene.cancel.throw_if_cancelled();
        const Tick busy = next_busy_tick(last + one_tick);
        if (busy != scene.now) pass_idle_ticks(Tick{busy.n - 1});
        if (busy > last) break;
        scene.now = busy;
        tick();
        if (scene.now >= last || has_ended()) break;
    }
    parked_.finish(scene, events_, hashes);
    if (scene.interpreters != nullptr) scene.interpreter_pool->give_back(std::move(scene.interpreters));
}

Tick SceneRun::next_busy_tick(Tick limit) {
    if (schedule_ != Schedule::events || !scene.script_calls.empty() || !scene.notices.empty()) return scene.now;
    limit = std::min(
        {limit, scene.trigger_timers.next_due(scene.now), next_item_expiry(scene), scene.modified_roles.next_end()});
    if (limit <= scene.now) return scene.now;
    return events_.next_busy_tick(scene, limit);
}

void SceneRun::restart(std::uint64_t seed) {
    scene.restart(seed);
    events_.restart();
    if (traffic) traffic.emplace();
}

} // namespace npcsim
