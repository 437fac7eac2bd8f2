#include "rules/statuses/statuses.hpp"

namespace npcsim {
namespace {

void each_instance(const Scene& scene, ActorHandle handle, Effect effect, Tick tick, auto&& visit) {
    for (const StatusInstance& instance : scene.optional_state(handle).statuses) {
        const Status& status = *row_named(scene.content.statuses, instance.key);
        if (instance.until > tick && status.effect == effect) visit(status, instance);
    }
}

std::int64_t percent_at(const Scene& scene, ActorHandle handle, Effect effect, Tick tick) {
    std::int64_t total = 100;
    each_instance(scene, handle, effect, tick, [&](const Status& status, const StatusInstance& instance) {
        const int percent = scene.trace(scene.actor(handle)).setting(status.key, "percent", status.percent);
        for (int stack = std::min<int>(status.max_stacks, static_cast<int>(instance.stacks)); stack > 0; --stack) {
            total = std::min(total * percent / 100, factor_range.max);
        }
    });
    return total;
}

/// Queues one second's damage or healing from a status.
void pulse(Scene& scene, ActorHandle handle, const Status& status, const StatusInstance& instance) {
    const Actor& actor = scene.actor(handle);
    const ActorHandle source = scene.find(instance.source);
    const std::int64_t amount =
        std::int64_t{scene.trace(actor).setting(status.key, "amount", status.amount)} * instance.stacks;
    if (source == no_actor) return;
    if (status.effect == Effect::heal) {
        scene.intents.support_casts.push_back({source, handle, status.name, amount});
    } else if (actor.can_fight() && !scene.actor(source).immune) {
        scene.intents.hits.push_back(
            {source, handle, &scene.content.basic_attack, amount, status.name, Delivery::over_time});
    }
}

/// Runs the pulses that are due, and returns the tick of the next pulse, or `never`.
Tick run_pulses(Scene& scene, ActorHandle handle, StatusInstance& instance) {
    const Status& status = *row_named(scene.content.statuses, instance.key);
    while (status.effect == Effect::damage || status.effect == Effect::heal) {
        const Tick next = instance.since + scene.content.ticks(Millis{(instance.pulses + std::int64_t{1}) * 1000});
        if (next > instance.until) break;
        if (next > scene.now) return next;
        ++instance.pulses;
        pulse(scene, handle, status, instance);
    }
    return never;
}

} // namespace

bool is_under(const Scene& scene, ActorHandle handle, Effect effect) {
    bool found = false;
    each_instance(scene, handle, effect, scene.now, [&](const Status&, const StatusInstance&) { found = true; });
    return found;
}

std::int64_t percent_under(const Scene& scene, ActorHandle handle, Effect effect) {
    return percent_at(scene, handle, effect, scene.now);
}

std::int64_t speed_at(const Scene& scene, ActorHandle handle, Tick tick) {
    return std::max<std::int64_t>(
        percent_at(scene, handle, Effect::slow, tick) * percent_at(scene, handle, Effect::haste, tick) / 100, 1);
}

void retime(Scene& scene, ActorHandle handle, std::int64_t old_speed) {
    const std::int64_t speed = speed_at(scene, handle, scene.now);
    if (speed == old_speed) return;
    Actor& actor = scene.edit_self(handle);
    for (Tick* ready : {&actor.step_ready, &actor.attack_ready}) {
        if (*ready > scene.now)
            *ready = scene.now + Ticks{capped_ticks(((*ready - scene.now).n * old_speed + speed - 1) / speed)};
    }
}

Ticks paced(const Scene& scene, ActorHandle handle, Period period) {
    return scene.content.ticks(Millis{std::int64_t{period.ms} * 100 / speed_at(scene, handle, scene.now)});
}

bool would_add_status(const Scene& scene, ActorHandle handle, const Status& status) {
    const StatusInstance* instance = scene.optional_state(handle).statuses.find(status.name);
    if (instance == nullptr || instance->until <= scene.now) return true;
    return status.stacking == Stacking::stack && instance->stacks < static_cast<std::uint32_t>(status.max_stacks);
}

void apply_status(Scene& scene, ActorHandle handle, const Status& status, ActorHandle source) {
    const Actor& actor = scene.actor(handle);
    const Trace trace = scene.trace(actor);
    const std::int64_t old_speed = speed_at(scene, handle, scene.now);
    OptionalState& optional_state = scene.edit_optional_state(handle);
    StatusInstance& instance = optional_state.statuses.at(status.name);
    if (instance.until <= scene.now) instance = {status.name, scene.now, scene.now};
    else if (trace.setting(status.key, "stacking", status.stacking) == Stacking::ignore) return;

    trace.setting(status.key, "duration_ms", status.duration.ms);
    instance.until = (status.stacking == Stacking::extend ? instance.until : scene.now) + status.duration.ticks;
    instance.stacks =
        status.stacking == Stacking::stack ? std::min<std::uint32_t>(instance.stacks + 1, status.max_stacks) : 1;
    instance.source = scene.actor(source).id;
    if (status.effect == Effect::stun) optional_state.warmup = {};
    retime(scene, handle, old_speed);
    scene.wake(handle);
    scene.emit(actor,
               {.kind = EventKind::status, .other = instance.source, .name = status.name, .amount = instance.stacks});
}

Tick run_statuses(Scene& scene, ActorHandle handle) {
    Tick next = never;
    KeyedList<StatusInstance>& instances = scene.edit_optional_state(handle).statuses;
    for (StatusInstance& instance : instances) next = std::min(next, run_pulses(scene, handle, instance));
    const std::int64_t old_speed = speed_at(scene, handle, Tick{scene.now.n - 1});
    instances.erase_if([&](const StatusInstance& instance) { return instance.until <= scene.now; });
    for (const StatusInstance& instance : instances) next = std::min(next, instance.until);
    retime(scene, handle, old_speed);
    return next;
}

} // namespace npcsim
