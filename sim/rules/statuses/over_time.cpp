#include "rules/statuses/over_time.hpp"

#include "rules/effects/rolling.hpp"
#include "rules/statuses/statuses.hpp"

namespace npcsim {
namespace {

/// Sources can extend a status without end. Past this many shares, a new source takes over the latest one's time.
constexpr std::size_t max_time_shares = 100;

using Shares = SmallVector<StatusShare, 2>;

EffectSource source_of(const auto& record) { return {record.source, record.skill, record.past_life}; }

void set_source(auto& record, EffectSource source) {
    record.source = source.id;
    record.skill = source.skill;
    record.past_life = source.past_life;
}

bool is_periodic(const Scene& scene, const StatusInstance& instance) {
    return scene.content.named<Status>(instance.status())->is_periodic();
}

/// All the shares of a status, oldest first. The last stands for the latest source: it has no key, and has both the
/// remaining stacks and the remaining time.
Shares shares_of(const OptionalState& bearer, const StatusInstance& instance) {
    Shares shares;
    StatusShare latest{.status = instance.key, .stacks = instance.stacks, .until = instance.until};
    for (const StatusShare& share : bearer.status_shares) {
        if (share.status != instance.key) continue;
        shares.push_back(share);
        latest.stacks -= share.stacks;
    }
    set_source(latest, source_of(instance));
    shares.push_back(latest);
    return shares;
}

/// Replaces the stored shares of a status. A share without a key gets the next one.
void store_shares(OptionalState& bearer, Name status, const Shares& shares) {
    KeyedList<StatusShare>& stored = bearer.status_shares;
    const std::uint32_t next_key = stored.empty() ? 1 : std::prev(stored.end())->key + 1;
    stored.erase_if([&](const StatusShare& share) { return share.status == status; });
    for (StatusShare share : shares) {
        if (share.key == 0) share.key = next_key;
        stored.at(share.key) = share;
    }
}

/// Takes the oldest stacks away until no more than `most` are left.
void limit_stacks(Shares& shares, std::uint32_t most) {
    for (StatusShare* share = shares.end(); share != shares.begin();) {
        --share;
        share->stacks = std::min(share->stacks, most);
        most -= share->stacks;
    }
    shares.erase_if([](const StatusShare& share) { return share.stacks == 0; });
}

/// The shares that earlier sources keep when `source` adds `own_stacks`, for a total of `stacks`.
Shares shares_after_stacking(Shares shares, EffectSource source, std::uint32_t own_stacks, std::uint32_t stacks) {
    if (source_of(shares.back()) == source) {
        own_stacks += shares.back().stacks;
        shares.pop_back();
    }
    for (StatusShare& share : shares) share.until = {};
    limit_stacks(shares, stacks - std::min(own_stacks, stacks));
    return shares;
}

/// The shares that earlier sources keep when `source` adds time.
Shares shares_after_extending(Shares shares, EffectSource source) {
    if (source_of(shares.back()) == source || shares.size() > max_time_shares) shares.pop_back();
    shares.erase_if([](const StatusShare& share) { return !share.until; });
    for (StatusShare& share : shares) share.stacks = 0;
    return shares;
}

void queue_pulse(Scene& scene, ActorHandle bearer, const Status& status, EffectSource source, std::int64_t stacks) {
    // A source that leaves takes its effects away, but a world saved under rules revision 1 may still hold them.
    const ActorHandle handle = scene.find(source.id);
    if (handle == no_actor || scene.actor(handle).offline) return;
    const Skill& skill = scene.content.skill_named(source.skill);
    EffectRun run{.context = {.scene = scene,
                              .self = handle,
                              .skill = &skill,
                              .dice = status.has_formulas ? next_status_dice(scene, bearer) : DiceKey{},
                              .source = handle},
                  .common = {.source = handle,
                             .skill = &skill,
                             .name = status.name,
                             .cell = scene.actor(bearer).cell,
                             .began = scene.now,
                             .delivery = Delivery::over_time,
                             .past_life = source.past_life},
                  .effects = status.effects,
                  .is_support = !status.damages,
                  .stacks = stacks};
    roll_effects(run, bearer);
}

/// Rolls one period's effects, once for each source.
void pulse(Scene& scene, ActorHandle bearer, const Status& status, const StatusInstance& instance) {

    Shares shares = shares_of(scene.optional_state(bearer), instance);
    // Where the sources share the time, this period belongs to the oldest share that has not ended.
    for (const StatusShare& share : shares) {
        if (share.stacks == 0 && share.until >= scene.now)
            return queue_pulse(scene, bearer, status, source_of(share), instance.stacks);
    }
    for (StatusShare* first = shares.begin(); first != shares.end(); ++first) {
        std::int64_t stacks = 0;
        for (StatusShare* share = first; share != shares.end(); ++share) {
            if (source_of(*share) == source_of(*first)) stacks += std::exchange(share->stacks, 0);
        }
        if (stacks > 0) queue_pulse(scene, bearer, status, source_of(*first), stacks);
    }
}

/// Leaves the instance without stacks if no source remains.
void remove_sources_from(OptionalState& bearer, StatusInstance& instance, Tick now,
                         const std::function<bool(ActorId)>& is_removed) {
    const Shares shares = shares_of(bearer, instance);
    const bool shares_time = shares.size() > 1 && shares.front().stacks == 0;
    Shares kept;
    Tick start = now;
    std::uint32_t removed_ticks = 0;
    for (StatusShare share : shares) {
        const Tick end = shares_time ? std::max(share.until, start) : start;
        if (!is_removed(share.source)) {
            if (shares_time) share.until = Tick{end.n - removed_ticks};
            kept.push_back(share);
        } else if (shares_time) {
            removed_ticks += (end - start).n;
        } else {
            instance.stacks -= share.stacks;
        }
        start = end;
    }
    if (kept.empty()) {
        instance.stacks = 0;
    } else {
        set_source(instance, source_of(kept.back()));
        if (shares_time) instance.until = kept.back().until;
        kept.pop_back();
    }
    store_shares(bearer, instance.key, kept);
}

} // namespace

void set_latest_source(OptionalState& bearer, const Status& status, const StatusInstance& before, EffectSource source,
                       std::uint32_t added_stacks) {
    StatusInstance& instance = bearer.statuses.at(before.key);
    Shares shares;
    if (status.is_periodic() && before.stacks > 0) {
        if (status.stacking == Stacking::stack)
            shares = shares_after_stacking(shares_of(bearer, before), source, added_stacks, instance.stacks);
        if (status.stacking == Stacking::extend) shares = shares_after_extending(shares_of(bearer, before), source);
    }
    store_shares(bearer, instance.key, shares);
    set_source(instance, status.is_periodic() ? source : EffectSource{source.id});
}

Tick run_pulses(Scene& scene, ActorHandle bearer, const StatusInstance& instance) {
    const Status& status = *scene.content.named<Status>(instance.status());
    const std::int64_t period_ms =
        std::max(status.period.formula != nullptr ? instance.period_ms : status.period.constant, 1);
    while (status.is_periodic()) {
        const Tick next = instance.since + scene.content.ticks(Millis{(instance.pulses + std::int64_t{1}) * period_ms});
        if (next > instance.until) break;
        if (next > scene.now) return next;
        scene.trace(scene.actor(bearer)).setting(status.key, "period_ms", period_ms);
        ++scene.edit_optional_state(bearer).statuses.at(instance.key).pulses;
        pulse(scene, bearer, status, instance);
    }
    return never;
}

Tick expire_shares(OptionalState& bearer, Tick now) {
    bearer.status_shares.erase_if([&](const StatusShare& share) {
        return (share.until && share.until <= now) || bearer.statuses.find(share.status) == nullptr;
    });
    Tick next = never;
    for (const StatusShare& share : bearer.status_shares) {
        if (share.until) next = std::min(next, share.until);
    }
    return next;
}

void remove_sources(Scene& scene, ActorHandle bearer, const std::function<bool(ActorId)>& is_removed) {
    if (scene.optional_state(bearer).statuses.empty()) return;
    const std::int64_t old_speed = speed_at(scene, bearer, scene.now);
    OptionalState& state = scene.edit_optional_state(bearer);
    for (StatusInstance& instance : state.statuses) {
        if (is_periodic(scene, instance)) remove_sources_from(state, instance, scene.now, is_removed);
    }
    remove_empty_statuses(scene, bearer, old_speed);
}

void mark_source_as_past(Scene& scene, ActorHandle bearer, ActorId source) {
    if (scene.optional_state(bearer).statuses.empty()) return;
    OptionalState& state = scene.edit_optional_state(bearer);
    for (StatusInstance& instance : state.statuses) {
        if (instance.source == source && is_periodic(scene, instance)) instance.past_life = true;
    }
    for (StatusShare& share : state.status_shares) {
        if (share.source == source) share.past_life = true;
    }
}

Tick end_of_statuses_from(const Scene& scene, ActorHandle bearer, ActorId source) {
    const OptionalState& state = scene.optional_state(bearer);
    Tick end;
    for (const StatusInstance& instance : state.statuses) {
        if (!is_periodic(scene, instance)) continue;
        for (const StatusShare& share : shares_of(state, instance)) {
            if (share.source == source) end = std::max(end, share.until ? share.until : instance.until);
        }
    }
    return end;
}

} // namespace npcsim
