#include "world/statuses.hpp"

namespace npcsim {
namespace {

void each_dose(const Scene& scene, Slot slot, Effect effect, auto&& visit) {
    for (const Dose& dose : scene.extras(slot).statuses) {
        const Status& status = *row_named(scene.content.statuses, dose.key);
        if (dose.until > scene.now && status.effect == effect) visit(status, dose);
    }
}

} // namespace

bool is_under(const Scene& scene, Slot slot, Effect effect) {
    bool found = false;
    each_dose(scene, slot, effect, [&](const Status&, const Dose&) { found = true; });
    return found;
}

std::int64_t percent_under(const Scene& scene, Slot slot, Effect effect) {
    std::int64_t total = 100;
    each_dose(scene, slot, effect, [&](const Status& status, const Dose& dose) {
        const int percent = scene.trace(scene.actor(slot)).setting(status.key, "percent", status.percent);
        for (int stack = std::min<int>(status.max_stacks, static_cast<int>(dose.stacks)); stack > 0; --stack) {
            total = std::min(total * percent / 100, factor_range.max);
        }
    });
    return total;
}

Ticks paced(const Scene& scene, Slot slot, Period period) {
    const std::int64_t speed =
        percent_under(scene, slot, Effect::slow) * percent_under(scene, slot, Effect::haste) / 100;
    return scene.content.ticks(Millis{std::int64_t{period.ms} * 100 / std::max<std::int64_t>(speed, 1)});
}

bool would_take(const Scene& scene, Slot slot, const Status& status) {
    const Dose* dose = scene.extras(slot).statuses.find(status.name);
    if (dose == nullptr || dose->until <= scene.now) return true;
    return status.stacking == Stacking::stack && dose->stacks < static_cast<std::uint32_t>(status.max_stacks);
}

void inflict(Scene& scene, Slot slot, const Status& status, Slot source) {
    const Actor& actor = scene.actor(slot);
    const Trace trace = scene.trace(actor);
    Extras& extras = scene.edit_extras(slot);
    Dose& dose = extras.statuses.at(status.name);
    if (dose.until <= scene.now) dose = {status.name, scene.now, scene.now};
    else if (trace.setting(status.key, "stacking", status.stacking) == Stacking::ignore) return;

    trace.setting(status.key, "duration_ms", status.duration.ms);
    dose.until = (status.stacking == Stacking::extend ? dose.until : scene.now) + status.duration.ticks;
    dose.stacks = status.stacking == Stacking::stack ? std::min<std::uint32_t>(dose.stacks + 1, status.max_stacks) : 1;
    dose.source = scene.actor(source).id;
    if (status.effect == Effect::stun) extras.warmup = {};
    scene.wake(slot);
    scene.emit(actor, {.kind = EventKind::status, .other = dose.source, .name = status.name, .amount = dose.stacks});
}

} // namespace npcsim
