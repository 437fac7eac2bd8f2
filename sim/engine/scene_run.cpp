#include "engine/scene_run.hpp"

#include "ai/budget.hpp"
#include "ai/decide.hpp"
#include "ai/triggers.hpp"
#include "engine/landing.hpp"
#include "rules/berths.hpp"
#include "rules/combat.hpp"
#include "rules/deeds.hpp"
#include "rules/errands.hpp"
#include "rules/life.hpp"
#include "rules/rewards.hpp"
#include "rules/skills.hpp"
#include "rules/summons.hpp"
#include "script/hooks.hpp"
#include "world/hate.hpp"
#include "world/lookahead.hpp"

namespace npcsim {

// The world has already opened it, with the commands and the arrivals from other scenes.
void SceneRun::tick() {
    // Everybody sees the world as it stood. What another could feel becomes an intent.
    decide_all();

    // Intents land by kind, then by id.
    Intents& intents = scene.intents;
    land_all(scene, intents.new_targets, show_target);
    land_all(scene, intents.recoveries, land_recovery);
    land_all(scene, intents.renewals, land_renewal);
    land_all(scene, intents.warmups, land_warmup);
    land_all(scene, intents.aids, land_aid);
    if (!intents.blows.empty()) land_blows(scene);
    land_all(scene, intents.expiries, land_expiry);
    land_all(scene, intents.steps, land_step);
    land_all(scene, intents.claims, land_claim);
    land_all(scene, intents.errands, land_errand);
    land_all(scene, intents.pickups, land_pickup);
    expire_items(scene);
    land_all(scene, intents.drops, roll_drops);
    land_all(scene, intents.recycles, recycle);
    land_all(scene, intents.births, give_birth);
    land_all(scene, intents.conjurings, land_conjuring);

    // Calls for help and scripts answer what happened, and then triggers do.
    tell_what_happened();
    if (!scene.plan.triggers.empty()) {
        run_triggers(scene);
        tell_what_happened();
    }
    if (has_ended()) scene.emit({.kind = EventKind::outcome, .flag = scene.own_state().outcome == Outcome::win});
    land_all(scene, intents.removals, [](Scene& its, Slot slot) { its.remove(slot); });

    hash_and_close();
}

void SceneRun::decide_all() {
    const std::span<const Slot> visits = schedule_ == Schedule::poll ? scene.by_id() : events_.due(scene);
    scene.stirrings.edited.clear();
    scene.stirrings.placed.clear();
    if (budget_ > 0) ration_decisions(scene, visits, budget_);
    each_with_lookahead(scene, visits, [&](Slot slot) {
        const Tick wake = decide(scene, slot);
        if (schedule_ == Schedule::events) events_.sleep_until(scene, slot, wake);
    });
}

// A deed can only cue a script by killing its NPC's target, so this comes to an end.
void SceneRun::tell_what_happened() {
    if (!scene.notices.empty()) deliver_notices(scene);
    while (!scene.cues.empty()) {
        run_cues(scene);
        land_all(scene, scene.intents.deeds, carry_out);
    }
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
        if (has_nothing_to_do()) hash_and_close();
        else tick();
        if (scene.now >= last) return;
    }
}

bool SceneRun::has_nothing_to_do() const {
    return schedule_ == Schedule::events && events_.is_idle(scene) && scene.plan.triggers.empty() &&
           scene.cues.empty() && scene.notices.empty() && scene.now < next_item_expiry(scene);
}

void SceneRun::restart(std::uint64_t seed) {
    scene.restart(seed);
    events_.restart();
    if (traffic) traffic.emplace();
}

} // namespace npcsim
