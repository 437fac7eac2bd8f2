#include "engine/scene_run.hpp"

#include "ai/decide.hpp"
#include "rules/combat.hpp"
#include "rules/life.hpp"
#include "rules/rewards.hpp"
#include "world/hate.hpp"

namespace npcsim {
namespace {

template <class Intent> void land_all(std::vector<Intent>& intents, auto&& land) {
    for (const Intent& intent : intents) land(intent);
    intents.clear();
}

} // namespace

void SceneRun::run_through(Tick last) {
    for (; scene.now < last; scene.now = scene.now + one_tick) tick();
    tick();
}

void SceneRun::tick() {
    decide_all();
    apply_intents();
    scene.end_tick();
    if (scene.journal.active()) hashes.push_back(scene.journal.hash());
}

// Everybody sees the world as it stood when the tick began.
void SceneRun::decide_all() {
    const std::span<const Slot> visits = schedule_ == Schedule::poll ? scene.by_id() : events_.due(scene);
    scene.stirrings.edited.clear();
    scene.stirrings.placed.clear();
    for (const Slot slot : visits) {
        const Tick wake = decide(scene, slot);
        if (schedule_ == Schedule::events) events_.sleep_until(slot, wake, scene.now);
    }
}

// By kind, then by id.
void SceneRun::apply_intents() {
    Intents& intents = scene.intents;
    const auto is_alive = [&](Slot slot) { return scene.actor(slot).alive(); };
    land_all(intents.new_targets, [&](Slot slot) { show_target(scene, slot); });
    land_all(intents.recoveries, [&](const Recovery& recovery) { land_recovery(scene, recovery); });
    if (!intents.blows.empty()) land_blows(scene);
    land_all(intents.expiries, [&](Slot slot) {
        if (is_alive(slot)) die(scene, slot, no_slot);
    });
    land_all(intents.steps, [&](const Step& step) {
        if (is_alive(step.slot)) relocate(scene, step.slot, step.to);
    });
    land_all(intents.pickups, [&](const Pickup& pickup) { land_pickup(scene, pickup); });
    expire_items(scene);
    land_all(intents.drops, [&](Slot slot) { roll_drops(scene, slot); });
    land_all(intents.recycles, [&](Slot slot) { scene.emit(scene.actor(slot), {.kind = EventKind::recycle}); });
    land_all(intents.births, [&](Slot slot) { give_birth(scene, slot); });
    if (!scene.notices.empty()) deliver_notices(scene);
}

} // namespace npcsim
