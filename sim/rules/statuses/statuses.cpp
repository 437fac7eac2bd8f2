#include "rules/statuses/statuses.hpp"

#include "rules/effects/reactions.hpp"
#include "rules/formulas/context.hpp"
#include "rules/skills/warmups.hpp"
#include "rules/statuses/over_time.hpp"

namespace npcsim {
namespace {

const Status& status_of(const Scene& scene, const StatusInstance& instance) {
    return *scene.content.named<Status>(instance.status());
}

/// One application of a status.
struct Application {
    const Status& status;
    ActorHandle bearer = no_actor;
    EffectSource source;
    std::uint32_t stacks = 1;
    Ticks duration;
};

/// The number of the instance that a source's application goes to. When all numbers are taken, the source takes over
/// the instance that ends soonest.
std::uint32_t number_for(const Scene& scene, const Application& application) {
    if (!application.status.per_source) return 0;
    std::uint32_t free = 0;
    const StatusInstance* own = nullptr;
    const StatusInstance* soonest = nullptr;
    each_instance_of(scene, application.bearer, application.status, [&](const StatusInstance& instance) {
        if (instance.number == free) ++free;
        if (instance.source == application.source.id) own = &instance;
        if (soonest == nullptr || instance.until < soonest->until) soonest = &instance;
    });
    return own != nullptr ? own->number : free < max_status_sources ? free : soonest->number;
}

/// Stores what the status's formulas come to for this source and this bearer.
void fix_formulas(const FormulaContext& context, const Application& application, StatusInstance& instance) {
    const Status& status = application.status;
    if (status.percent.formula != nullptr) instance.percent = context(status.percent);
    if (status.period.formula != nullptr && instance.period_ms == 0) instance.period_ms = context(status.period);
    if (status.max_stacks.formula != nullptr) instance.max_stacks = context(status.max_stacks);
    if (status.absorb) {
        const std::uint32_t most = instance.most_stacks(status);
        const bool adds = status.stacking == Stacking::stack && instance.stacks < most;
        const std::int64_t stacks = std::min(application.stacks, adds ? most - instance.stacks : most);
        const std::int64_t pool =
            std::min<std::int64_t>((adds ? instance.absorb : 0) + stacks * context(*status.absorb), max_number);
        instance.absorb = status.stacking == Stacking::stack
                              ? std::max(instance.absorb, static_cast<std::int32_t>(pool))
                              : static_cast<std::int32_t>(pool);
    }
    for (const Modifier& modifier : status.modifiers) {
        if (modifier.operand.formula == nullptr) continue;
        const Name key = numbered(modifier.name, instance.number);
        const std::int64_t millionths = to_whole(context(modifier.operand) * 1e6 + 0.5, -max_amount, max_amount);
        context.scene.edit_optional_state(context.target).modifier_operands.at(key) = {key, instance.key, millionths};
    }
}

/// Returns false if the status is ignored.
bool add_instance(const FormulaContext& context, const Application& application) {
    Scene& scene = context.scene;
    const Status& status = application.status;
    const std::int64_t old_speed = speed_at(scene, application.bearer, scene.now);
    const std::uint32_t number = number_for(scene, application);
    OptionalState& state = scene.edit_optional_state(application.bearer);
    StatusInstance& instance = state.statuses.at(numbered(status.name, number));
    if (instance.until <= scene.now)
        instance = {.key = instance.key, .since = scene.now, .until = scene.now, .number = number};
    else if (context.trace.setting(status.key, "stacking", status.stacking) == Stacking::ignore) return false;

    const StatusInstance before = instance;
    if (status.has_formulas) fix_formulas(context, application, instance);
    if (!instance.is_passive())
        instance.until = (status.stacking == Stacking::extend ? instance.until : scene.now) + application.duration;
    instance.stacks = std::min((status.stacking == Stacking::stack ? instance.stacks : 0) + application.stacks,
                               instance.most_stacks(status));
    set_latest_source(state, status, before, application.source, application.stacks);
    if (status.is_periodic()) scene.dependents.add(scene, application.bearer);
    retime(scene, application.bearer, old_speed);
    scene.wake(application.bearer, Aspects::statuses);
    scene.emit(
        scene.actor(application.bearer),
        {.kind = EventKind::status, .other = application.source.id, .name = status.name, .amount = instance.stacks});
    if (!status.modifiers.empty()) refresh_stats(scene, application.bearer);
    return true;
}

FormulaContext context_of_application(Scene& scene, const Status& status, ActorHandle source, ActorHandle bearer) {
    return {.scene = scene,
            .self = source,
            .target = bearer,
            .dice = status.has_formulas ? next_status_dice(scene, bearer) : DiceKey{},
            .trace = scene.trace(scene.actor(bearer)),
            .source = source};
}

void apply_passive(Scene& scene, ActorHandle handle, const Status& status) {
    add_instance(context_of_application(scene, status, handle, handle),
                 {status, handle, {scene.actor(handle).id}, 1, {never.n}});
}

void erase_instances(Scene& scene, ActorHandle handle, auto&& is_over) {
    OptionalState& state = scene.edit_optional_state(handle);
    state.statuses.erase_if([&](const StatusInstance& instance) {
        if (!is_over(instance)) return false;
        scene.emit(scene.actor(handle),
                   {.kind = EventKind::status_end, .other = instance.source, .name = instance.status()});
        return true;
    });
}

/// Ends statuses before their time. If `depth` is set, they react as if they had expired.
void end_early(Scene& scene, ActorHandle handle, std::optional<std::uint8_t> depth, auto&& is_over) {
    const KeyedList<StatusInstance>& instances = scene.optional_state(handle).statuses;
    if (std::none_of(instances.begin(), instances.end(), is_over)) return;
    const std::int64_t old_speed = speed_at(scene, handle, scene.now);
    for (StatusInstance& instance : scene.edit_optional_state(handle).statuses) {
        if (!is_over(instance)) continue;
        if (depth)
            react_with(scene, handle, instance,
                       {.what = ReactsTo::expires, .other = scene.find(instance.source), .depth = *depth});
        instance.stacks = 0;
    }
    remove_empty_statuses(scene, handle, old_speed);
}

bool has_tag(const Status& status, const std::string& tag) {
    return std::find(status.tags.begin(), status.tags.end(), tag) != status.tags.end();
}

} // namespace

unsigned blocks_on(const Scene& scene, ActorHandle handle) {
    unsigned blocks = 0;
    for (const StatusInstance& instance : scene.optional_state(handle).statuses)
        blocks |= instance.until > scene.now ? status_of(scene, instance).blocks : 0;
    return blocks;
}

bool has_timed_status(const Scene& scene, ActorHandle handle) {
    const KeyedList<StatusInstance>& instances = scene.optional_state(handle).statuses;
    return !std::all_of(instances.begin(), instances.end(), [](const StatusInstance& one) { return one.is_passive(); });
}

const StatusInstance* instance_in_the_way(const Scene& scene, ActorHandle handle, const Status& status,
                                          ActorId source) {
    const StatusInstance* found = nullptr;
    each_instance_of(scene, handle, status, [&](const StatusInstance& instance) {
        const bool has_room = status.stacking == Stacking::stack && instance.stacks < instance.most_stacks(status);
        if (!has_room && (!status.per_source || instance.source == source)) found = &instance;
    });
    return found;
}

void apply_status(Scene& scene, const Impact& impact) {
    const Status& status = *impact.effect->status;
    const Loadout& loadout = *scene.actor(impact.receiver).role->loadout;
    if (std::any_of(loadout.immune.begin(), loadout.immune.end(),
                    [&](const std::string& tag) { return has_tag(status, tag); }))
        return;
    FormulaContext context = context_of_application(scene, status, impact.source, impact.receiver);
    context.skill = impact.skill;
    context.outcome = impact.outcome;
    context.damage = impact.last_damage;
    const std::int32_t ms = impact.detail > 0 ? impact.detail : context(status.duration);
    const Skill& skill = *impact.skill;
    const bool keeps_skill =
        status.has_formulas || (status.damages && (!skill.is_support || impact.delivery == Delivery::area) &&
                                skill.hate_percent.constant != 100);
    const EffectSource source{scene.actor(impact.source).id, keeps_skill ? skill.id : Name::none, impact.past_life};
    const auto stacks = static_cast<std::uint32_t>(std::clamp<std::int64_t>(impact.amount, 1, 100));
    if (ms == 0 || !add_instance(context, {status, impact.receiver, source, stacks, scene.content.ticks(Millis{ms})}))
        return;

    if (status.blocks != 0 && blocks_on(scene, impact.receiver) == all_blocked) {
        scene.edit_optional_state(impact.receiver).warmup = {};
        scene.announce(impact.receiver, Aspects::casting);
    } else if ((status.blocks & bit_of(Blocked::skills)) != 0) {
        apply_interrupt(scene, {.source = impact.source, .receiver = impact.receiver, .name = status.name});
    }
}

void apply_passives(Scene& scene, ActorHandle handle) {
    for (const Status* status : scene.actor(handle).role->loadout->passives) apply_passive(scene, handle, *status);
}

void adapt_passives(Scene& scene, ActorHandle handle, const Role& old) {
    const auto has = [](const Role& role, Name name) {
        return std::any_of(role.loadout->passives.begin(), role.loadout->passives.end(),
                           [&](const Status* one) { return one->name == name; });
    };
    const Role& role = scene.actor(handle).role->unmodified();
    end_early(scene, handle, std::nullopt, [&](const StatusInstance& one) {
        return one.is_passive() && has(old, one.status()) && !has(role, one.status());
    });
    for (const Status* status : role.loadout->passives) {
        if (!has(old, status->name)) apply_passive(scene, handle, *status);
    }
}

// The statuses that have the most time left go first.
void apply_dispel(Scene& scene, const Impact& impact) {
    const Effect& effect = *impact.effect;
    for (std::int64_t left = impact.amount; left > 0; --left) {
        const StatusInstance* chosen = nullptr;
        for (const StatusInstance& instance : scene.optional_state(impact.receiver).statuses) {
            const bool matches = effect.status != nullptr ? instance.status() == effect.status->name
                                                          : has_tag(status_of(scene, instance), effect.tag);
            if (matches && !instance.is_passive() && (chosen == nullptr || instance.until > chosen->until))
                chosen = &instance;
        }
        if (chosen == nullptr) return;
        end_early(scene, impact.receiver, std::nullopt,
                  [key = chosen->key](const StatusInstance& one) { return one.key == key; });
    }
}

void apply_status_end(Scene& scene, const StatusEnd& end) {
    end_early(scene, end.bearer, 0, [&](const StatusInstance& one) { return one.key == end.instance; });
}

std::int64_t after_shields(Scene& scene, ActorHandle handle, std::int64_t damage) {
    while (damage > 0) {
        const StatusInstance* shield = nullptr;
        for (const StatusInstance& instance : scene.optional_state(handle).statuses) {
            if (instance.absorb > 0 && instance.until > scene.now &&
                (shield == nullptr || instance.until < shield->until))
                shield = &instance;
        }
        if (shield == nullptr) break;
        const auto soaked = static_cast<std::int32_t>(std::min<std::int64_t>(damage, shield->absorb));
        scene.edit_optional_state(handle).statuses.at(shield->key).absorb -= soaked;
        damage -= soaked;
        const ActorHandle source = scene.find(shield->source);
        scene.emit(
            scene.actor(source != no_actor ? source : handle),
            {.kind = EventKind::absorb, .other = scene.actor(handle).id, .name = shield->status(), .amount = soaked});
    }
    return damage;
}

void end_broken_statuses(Scene& scene, ActorHandle handle, bool was_damaged, std::uint8_t depth) {
    end_early(scene, handle, depth, [&](const StatusInstance& instance) {
        const Status& status = status_of(scene, instance);
        return (status.absorb && instance.absorb == 0) || (status.breaks_on_damage && was_damaged);
    });
}

void clear_statuses(Scene& scene, ActorHandle handle) {
    if (scene.optional_state(handle).statuses.empty()) return;
    erase_instances(scene, handle, [](const StatusInstance&) { return true; });
    scene.edit_optional_state(handle).status_shares.clear();
    refresh_stats(scene, handle);
}

void dispel_statuses(Scene& scene, ActorHandle handle) {
    end_early(scene, handle, std::nullopt, [](const StatusInstance& one) { return !one.is_passive(); });
}

void remove_empty_statuses(Scene& scene, ActorHandle handle, std::int64_t old_speed) {
    erase_instances(scene, handle, [](const StatusInstance& instance) { return instance.stacks == 0; });
    OptionalState& state = scene.edit_optional_state(handle);
    state.status_shares.erase_if(
        [&](const StatusShare& share) { return state.statuses.find(share.status) == nullptr; });
    retime(scene, handle, old_speed);
    refresh_stats(scene, handle);
    scene.wake(handle);
}

Tick run_statuses(Scene& scene, ActorHandle handle) {
    Tick next = never;
    bool any_ends = false;
    const OptionalState& state = scene.optional_state(handle);
    for (const StatusInstance& instance : state.statuses) {
        next = std::min(next, run_pulses(scene, handle, instance));
        if (instance.until > scene.now) next = std::min(next, instance.until);
        if (instance.until > scene.now) continue;
        any_ends = true;
        if (scene.content.has_reactions)
            react_with(scene, handle, instance, {.what = ReactsTo::expires, .other = scene.find(instance.source)});
    }
    if (any_ends) {
        const std::int64_t old_speed = speed_at(scene, handle, Tick{scene.now.n - 1});
        erase_instances(scene, handle, [&](const StatusInstance& instance) { return instance.until <= scene.now; });
        retime(scene, handle, old_speed);
    }
    return state.status_shares.empty() ? next
                                       : std::min(next, expire_shares(scene.edit_optional_state(handle), scene.now));
}

} // namespace npcsim
