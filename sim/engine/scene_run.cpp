#include "engine/scene_run.hpp"

#include "ai/budget.hpp"
#include "ai/decide.hpp"
#include "ai/triggers.hpp"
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
namespace {

// Of the intents that come in crowds.
Slot slot_of(Slot slot) { return slot; }
Slot slot_of(const Step& step) { return step.slot; }

template <class Intent> void land_all(Scene& scene, std::vector<Intent>& intents, auto&& land) {
    if (intents.empty()) return;
    if constexpr (requires { slot_of(intents.front()); }) {
        each_with_lookahead<Intent>(
            scene, intents, [](const Intent& intent) { return slot_of(intent); },
            [&](const Intent& intent) { land(scene, intent); });
    } else {
        for (const Intent& intent : intents) land(scene, intent);
    }
    intents.clear();
}

void land_expiry(Scene& scene, Slot slot) {
    if (scene.actor(slot).alive()) die(scene, slot, no_slot);
}

void land_step(Scene& scene, const Step& step) {
    if (scene.actor(step.slot).alive()) relocate(scene, step.slot, step.to);
}

} // namespace

void SceneRun::restart(std::uint64_t seed) {
    scene.restart(seed);
    events_.restart();
    if (traffic) traffic.emplace();
}

void SceneRun::run_through(Tick last) {
    for (tick(); scene.now < last; tick()) scene.now = scene.now + one_tick;
}

bool SceneRun::has_nothing_to_do() const {
    return schedule_ == Schedule::events && events_.is_idle(scene) && scene.plan.triggers.empty() &&
           scene.cues.empty() && scene.notices.empty() && scene.now < next_item_expiry(scene);
}

void SceneRun::tick() {
    if (!has_nothing_to_do()) {
        decide_all();
        apply_intents();
        react();
    }
    scene.end_tick();
    if (scene.journal.active()) hashes.push_back(scene.journal.hash());
    if (traffic) observe_traffic();
}

// Everybody sees the world as it stood when the tick began.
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

// By kind, then by id.
void SceneRun::apply_intents() {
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
}

void SceneRun::react() {
    tell_what_happened();
    if (!scene.plan.triggers.empty()) {
        run_triggers(scene);
        tell_what_happened();
    }
    if (has_ended()) scene.emit({.kind = EventKind::outcome, .flag = scene.own_state().outcome == Outcome::win});
    land_all(scene, scene.intents.removals, [](Scene& its, Slot slot) { its.remove(slot); });
}

// A deed can only cue a script by killing its NPC's target, so this comes to an end.
void SceneRun::tell_what_happened() {
    if (!scene.notices.empty()) deliver_notices(scene);
    while (!scene.cues.empty()) {
        run_cues(scene);
        land_all(scene, scene.intents.deeds, carry_out);
    }
}

void SceneRun::observe_traffic() {
    const auto first = std::partition_point(scene.events.begin(), scene.events.end(),
                                            [&](const Event& event) { return event.tick < scene.now; });
    traffic->observe(scene, {first, scene.events.end()});
}

} // namespace npcsim
