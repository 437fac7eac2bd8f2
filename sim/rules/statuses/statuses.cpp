#include "rules/statuses/statuses.hpp"

#include "rules/statuses/over_time.hpp"

#include <boost/multiprecision/cpp_int.hpp>

namespace npcsim {
namespace {

/// Speeds are in billionths, so that rounding them shifts no timer.
constexpr std::int64_t normal_speed = 1'000'000'000;
constexpr std::int64_t lowest_speed = normal_speed / 100;

void each_instance(const Scene& scene, ActorHandle handle, Effect effect, Tick tick, auto&& visit) {
    for (const StatusInstance& instance : scene.optional_state(handle).statuses) {
        const Status& status = *scene.content.named<Status>(instance.key);
        if (instance.until > tick && status.effect == effect) visit(status, instance);
    }
}

/// The exact product of the percentages of some stacks.
class PercentProduct {
public:
    void include(const Scene& scene, ActorHandle handle, Effect effect, Tick tick, Trace trace) {
        each_instance(scene, handle, effect, tick, [&](const Status& status, const StatusInstance& instance) {
            powers_.push_back({trace.setting(status.key, "percent", status.percent),
                               std::min(static_cast<std::uint32_t>(status.max_stacks), instance.stacks)});
        });
    }

    /// Rounds down. The product counts for no more than the largest single percentage.
    [[nodiscard]] std::int64_t times(std::int64_t value) const {
        if (powers_.empty()) return value;
        if (powers_.size() == 1 && powers_.front().stacks == 1) return scale(value, powers_.front().percent, 100);
        using Big =
            boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>, boost::multiprecision::et_off>;
        Big numerator = value;
        unsigned stacks = 0;
        for (const Power& power : powers_) {
            numerator *= pow(Big(power.percent), power.stacks);
            stacks += power.stacks;
        }
        const Big result = numerator / pow(Big(100), stacks);
        const std::int64_t most = scale(value, factor_range.max, 100);
        return result > most ? most : static_cast<std::int64_t>(result);
    }

private:
    struct Power {
        std::int32_t percent = 100;
        std::uint32_t stacks = 0;
    };

    SmallVector<Power, 4> powers_;
};

/// The actor's speed with the slow and haste that are active in `tick`.
std::int64_t speed_at(const Scene& scene, ActorHandle handle, Tick tick) {
    PercentProduct product;
    for (const Effect effect : {Effect::slow, Effect::haste})
        product.include(scene, handle, effect, tick, scene.trace(scene.actor(handle)));
    return std::max(product.times(normal_speed), lowest_speed);
}

/// Rescales what is left of the actor's step and attack timers, from `old_speed` to its current speed.
void retime(Scene& scene, ActorHandle handle, std::int64_t old_speed) {
    const std::int64_t speed = speed_at(scene, handle, scene.now);
    if (speed == old_speed) return;
    Actor& actor = scene.edit_self(handle);
    for (Tick* ready : {&actor.step_ready, &actor.attack_ready}) {
        if (*ready <= scene.now) continue;
        const Wide ticks_left = (Wide{(*ready - scene.now).n} * old_speed + speed - 1) / speed;
        *ready = scene.now + Ticks{capped_ticks(static_cast<std::uint64_t>(ticks_left))};
    }
}

} // namespace

bool is_under(const Scene& scene, ActorHandle handle, Effect effect) {
    bool found = false;
    each_instance(scene, handle, effect, scene.now, [&](const Status&, const StatusInstance&) { found = true; });
    return found;
}

std::int64_t scaled_by_statuses(const Scene& scene, ActorHandle handle, Effect effect, std::int64_t value,
                                Trace trace) {
    PercentProduct product;
    product.include(scene, handle, effect, scene.now, trace);
    return product.times(value);
}

Ticks paced(const Scene& scene, ActorHandle handle, Period period, const char* fact) {
    const std::int64_t ms = period.ms * normal_speed / speed_at(scene, handle, scene.now);
    if (ms != period.ms) scene.trace(scene.actor(handle)).number(fact, ms);
    return scene.content.ticks(Millis{ms});
}

bool would_add_status(const Scene& scene, ActorHandle handle, const Status& status) {
    const StatusInstance* instance = scene.optional_state(handle).statuses.find(status.name);
    if (instance == nullptr || instance->until <= scene.now) return true;
    return status.stacking == Stacking::stack && instance->stacks < static_cast<std::uint32_t>(status.max_stacks);
}

void apply_status(Scene& scene, ActorHandle handle, const Status& status, EffectSource source) {
    const Actor& actor = scene.actor(handle);
    const Trace trace = scene.trace(actor);
    const std::int64_t old_speed = speed_at(scene, handle, scene.now);
    OptionalState& optional_state = scene.edit_optional_state(handle);
    StatusInstance& instance = optional_state.statuses.at(status.name);
    if (instance.until <= scene.now) instance = {status.name, scene.now, scene.now};
    else if (trace.setting(status.key, "stacking", status.stacking) == Stacking::ignore) return;

    const StatusInstance before = instance;
    trace.setting(status.key, "duration_ms", status.duration.ms);
    instance.until = (status.stacking == Stacking::extend ? instance.until : scene.now) + status.duration.ticks;
    instance.stacks =
        status.stacking == Stacking::stack ? std::min<std::uint32_t>(instance.stacks + 1, status.max_stacks) : 1;
    set_latest_source(optional_state, status, before, source);
    if (status.is_periodic()) scene.dependents.add(scene, handle);
    if (status.effect == Effect::stun) optional_state.warmup = {};
    retime(scene, handle, old_speed);
    scene.wake(handle);
    scene.emit(actor, {.kind = EventKind::status, .other = source.id, .name = status.name, .amount = instance.stacks});
}

void clear_statuses(Scene& scene, ActorHandle handle) {
    if (scene.optional_state(handle).statuses.empty()) return;
    OptionalState& optional_state = scene.edit_optional_state(handle);
    optional_state.statuses.clear();
    optional_state.status_shares.clear();
}

void dispel_statuses(Scene& scene, ActorHandle handle) {
    const std::int64_t old_speed = speed_at(scene, handle, scene.now);
    clear_statuses(scene, handle);
    retime(scene, handle, old_speed);
}

Tick run_statuses(Scene& scene, ActorHandle handle) {
    Tick next = never;
    OptionalState& optional_state = scene.edit_optional_state(handle);
    KeyedList<StatusInstance>& instances = optional_state.statuses;
    for (StatusInstance& instance : instances) next = std::min(next, run_pulses(scene, handle, instance));
    const std::int64_t old_speed = speed_at(scene, handle, Tick{scene.now.n - 1});
    instances.erase_if([&](const StatusInstance& instance) { return instance.until <= scene.now; });
    for (const StatusInstance& instance : instances) next = std::min(next, instance.until);
    retime(scene, handle, old_speed);
    return std::min(next, expire_shares(optional_state, scene.now));
}

} // namespace npcsim
