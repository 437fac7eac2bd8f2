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
    apply_all(scene, intents.steps, apply_step);
    apply_all(scene, intents.displacements, apply_displacement);
    apply_all(scene, intents.slot_requests, apply_slot_request);
    apply_all(scene, intents.interactions, apply_interaction);
    apply_all(scene, intents.pickups, apply_pickup);
    expire_items(scene);
    apply_all(scene, intents.drops, roll_drops);
    apply_all(scene, intents.recycles, recycle);
    apply_all(scene, intents.respawns, spawn_actor);
    apply_all(scene, intents.summon_requests, apply_summon_request);
    // The list of returns is kept until the triggers have seen it.
    std::erase_if(intents.returns, [&](ActorHandle handle) { return !scene.actor(handle).alive(); });
    for (const ActorHandle handle : intents.returns) apply_return(scene, handle);

    // Calls for help and scripts react to what happened, and then triggers do.
    deliver_notices_and_script_calls();
    if (!scene.plan.triggers.empty()) {
        run_triggers(scene);
        deliver_notices_and_script_calls();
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

void SceneRun::decide_all() {
    const std::span<const ActorHandle> visits = schedule_ == Schedule::poll ? scene.by_id() : events_.due(scene);
    scene.dirty.edited.clear();
    scene.dirty.placed.clear();
    scene.dirty.awaited.clear();
    if (budget_ > 0) ration_decisions(scene, visits, budget_);
    each_with_lookahead(scene, visits, [&](ActorHandle handle) {
        const Tick wake = decide(scene, handle);
        if (schedule_ == Schedule::events) events_.sleep_until(scene, handle, wake);
    });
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

void SceneRun::run_through(Tick last) {
    for (;; scene.now = scene.now + one_tick) {
        scene.cancel.throw_if_cancelled();
        const Tick busy = next_busy_tick(last + one_tick);
        if (busy == scene.now) {
            tick();
        } else {
            // Idle ticks are passed over at once, unless something has an entry for each tick.
            if (!scene.journal.active() && !traffic) scene.now = Tick{busy.n - 1};
            hash_and_close();
            for (; scene.now.n + 1 < busy.n; hash_and_close()) scene.now = scene.now + one_tick;
        }
        if (scene.now >= last || has_ended()) break;
    }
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
