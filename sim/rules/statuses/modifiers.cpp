#include "rules/statuses/modifiers.hpp"

#include "rules/combat/damage.hpp"
#include "rules/hate/hate.hpp"
#include "rules/resources/resources.hpp"
#include "rules/timers.hpp"

#include <boost/multiprecision/cpp_int.hpp>

namespace npcsim {
namespace {

/// Speeds are in billionths, so that rounding them shifts no timer.
constexpr std::int64_t normal_speed = 1'000'000'000;
constexpr std::int64_t lowest_speed = normal_speed / 100;

/// The exact product of the percentages of some stacks.
class PercentProduct {
public:
    void include(const Scene& scene, ActorHandle handle, Scaled what, Tick tick, Trace trace) {
        for (const StatusInstance& instance : scene.optional_state(handle).statuses) {
            const Status& status = *scene.content.named<Status>(instance.status());
            if (instance.until <= tick || status.scales != what) continue;
            const std::int32_t percent = status.percent.formula != nullptr ? instance.percent : status.percent.constant;
            powers_.push_back({trace.setting(status.key, "percent", percent),
                               std::min(instance.most_stacks(status), instance.stacks)});
        }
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

/// What others go by when they decide where to stand and whom to fight.
auto geometry_of(const Role& role) {
    return std::tuple(role.stats->size, role.stats->alert_radius, role.reach, role.stats->slots,
                      role.stats->slot_radius);
}

} // namespace

std::int64_t scaled_by_statuses(const Scene& scene, ActorHandle handle, Scaled what, std::int64_t value, Trace trace) {
    PercentProduct product;
    product.include(scene, handle, what, scene.now, trace);
    return product.times(value);
}

std::int64_t speed_at(const Scene& scene, ActorHandle handle, Tick tick) {
    if (!scene.content.scales_speed) return normal_speed;
    PercentProduct product;
    product.include(scene, handle, Scaled::speed, tick, scene.trace(scene.actor(handle)));
    return std::max(product.times(normal_speed), lowest_speed);
}

std::int64_t paced_us(const Scene& scene, ActorHandle handle, Period period, const char* fact) {
    const std::int64_t speed = speed_at(scene, handle, scene.now);
    if (speed == normal_speed) return microseconds(period.ms);
    const auto us = static_cast<std::int64_t>(Wide{microseconds(period.ms)} * normal_speed / speed);
    if (us / 1000 != period.ms) scene.trace(scene.actor(handle)).number(fact, us / 1000);
    return us;
}

void retime(Scene& scene, ActorHandle handle, std::int64_t old_speed) {
    const std::int64_t speed = speed_at(scene, handle, scene.now);
    if (speed == old_speed) return;
    Actor& actor = scene.edit_self(handle);
    for (Tick* ready :
         {&actor.step_ready, &actor.attack_ready, &scene.edit_optional_state(handle).rotation.swing_ready}) {
        if (*ready <= scene.now) continue;
        const Wide ticks_left = (Wide{(*ready - scene.now).n} * old_speed + speed - 1) / speed;
        *ready = scene.now + Ticks{capped_ticks(static_cast<std::uint64_t>(ticks_left))};
    }
}

void refresh_stats(Scene& scene, ActorHandle handle) {
    const Actor& actor = scene.actor(handle);
    if (!scene.content.has_modifiers || actor.optional_state == 0) return;
    if (const OptionalState& state = scene.optional_state(handle); !state.modifier_operands.empty()) {
        scene.edit_optional_state(handle).modifier_operands.erase_if([&](const ModifierOperand& operand) {
            const StatusInstance* instance = state.statuses.find(operand.instance);
            return instance == nullptr || instance->until <= scene.now;
        });
    }
    scene.old_values.assign(actor.role->values.begin(), actor.role->values.end());
    const auto old_geometry = geometry_of(*actor.role);
    scene.refresh_role(handle);
    if (!actor.present() || std::equal(scene.old_values.begin(), scene.old_values.end(), actor.role->values.begin()))
        return;

    Actor& changed = scene.edit(handle);
    changed.hp = std::min(changed.hp, changed.stats().hp);
    if (changed.hp < changed.stats().hp) start_regeneration(scene, handle);
    else changed.regen_due = {};
    fit_pools(scene, handle);
    if (geometry_of(*actor.role) == old_geometry || !actor.is_in_play()) return;
    release_all_combat_slots(scene, handle);
    scene.place(handle, actor.cell);
}

void end_modifiers(Scene& scene) {
    while (scene.modified_roles.has_ended(scene.now)) {
        if (const ActorHandle handle = scene.modified_roles.take_ended(); scene.actor(handle).state != State::none)
            refresh_stats(scene, handle);
    }
}

} // namespace npcsim
