#include "world/statuses.hpp"

namespace npcsim {
namespace {

void each_dose(const Scene& scene, Slot slot, Effect effect, Tick tick, auto&& visit) {
    for (const Dose& dose : scene.extras(slot).statuses) {
        const Status& status = *row_named(scene.content.statuses, dose.key);
        if (dose.until > tick && status.effect == effect) visit(status, dose);
    }
}

std::int64_t percent_at(const Scene& scene, Slot slot, Effect effect, Tick tick) {
    std::int64_t total = 100;
    each_dose(scene, slot, effect, tick, [&](const Status& status, const Dose& dose) {
        const int percent = scene.trace(scene.actor(slot)).setting(status.key, "percent", status.percent);
        for (int stack = std::min<int>(status.max_stacks, static_cast<int>(dose.stacks)); stack > 0; --stack) {
            total = std::min(total * percent / 100, factor_range.max);
        }
    });
    return total;
}

} // namespace

bool is_under(const Scene& scene, Slot slot, Effect effect) {
    bool found = false;
    each_dose(scene, slot, effect, scene.now, [&](const Status&, const Dose&) { found = true; });
    return found;
}

std::int64_t percent_under(const Scene& scene, Slot slot, Effect effect) {
    return percent_at(scene, slot, effect, scene.now);
}

std::int64_t speed_at(const Scene& scene, Slot slot, Tick tick) {
    return std::max<std::int64_t>(
        percent_at(scene, slot, Effect::slow, tick) * percent_at(scene, slot, Effect::haste, tick) / 100, 1);
}

void retime(Scene& scene, Slot slot, std::int64_t old_speed) {
    const std::int64_t speed = speed_at(scene, slot, scene.now);
    if (speed == old_speed) return;
    Actor& actor = scene.edit_self(slot);
    for (Tick* ready : {&actor.step_ready, &actor.attack_ready}) {
        if (*ready > scene.now)
            *ready = scene.now + Ticks{capped_ticks(((*ready - scene.now).n * old_speed + speed - 1) / speed)};
    }
}

Ticks paced(const Scene& scene, Slot slot, Period period) {
    return scene.content.ticks(Millis{std::int64_t{period.ms} * 100 / speed_at(scene, slot, scene.now)});
}

bool would_take(const Scene& scene, Slot slot, const Status& status) {
    const Dose* dose = scene.extras(slot).statuses.find(status.name);
    if (dose == nullptr || dose->until <= scene.now) return true;
    return status.stacking == Stacking::stack && dose->stacks < static_cast<std::uint32_t>(status.max_stacks);
}

void inflict(Scene& scene, Slot slot, const Status& status, Slot source) {
    const Actor& actor = scene.actor(slot);
    const Trace trace = scene.trace(actor);
    const std::int64_t old_speed = speed_at(scene, slot, scene.now);
    Extras& extras = scene.edit_extras(slot);
    Dose& dose = extras.statuses.at(status.name);
    if (dose.until <= scene.now) dose = {status.name, scene.now, scene.now};
    else if (trace.setting(status.key, "stacking", status.stacking) == Stacking::ignore) return;

    trace.setting(status.key, "duration_ms", status.duration.ms);
    dose.until = (status.stacking == Stacking::extend ? dose.until : scene.now) + status.duration.ticks;
    dose.stacks = status.stacking == Stacking::stack ? std::min<std::uint32_t>(dose.stacks + 1, status.max_stacks) : 1;
    dose.source = scene.actor(source).id;
    if (status.effect == Effect::stun) extras.warmup = {};
    retime(scene, slot, old_speed);
    scene.wake(slot);
    scene.emit(actor, {.kind = EventKind::status, .other = dose.source, .name = status.name, .amount = dose.stacks});
}

} // namespace npcsim
