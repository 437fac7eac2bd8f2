#include "rules/formulas/inputs.hpp"

#include "formula/operations.hpp"
#include "rules/hate/sides.hpp"
#include "rules/resources/resources.hpp"
#include "rules/skills/cooldowns.hpp"
#include "rules/skills/warmups.hpp"
#include "rules/statuses/statuses.hpp"
#include "rules/summons/summons.hpp"

namespace npcsim {
namespace {

const auto state_words = [] {
    std::array<Real, count_of<State>> values{};
    std::ranges::transform(words_for(State{}), values.begin(), [](std::string_view text) { return word_value(text); });
    return values;
}();

} // namespace

void SceneInputs::wake_at(Tick tick) const {
    if (context_.waiter.wake != nullptr && tick > scene_.now)
        *context_.waiter.wake = std::min(*context_.waiter.wake, tick);
}

void SceneInputs::watch(const auto& topic_or_area, Aspects aspects) const {
    const Waiter& waiter = context_.waiter;
    if (waiter.wake != nullptr && *waiter.wake != scene_.now + one_tick)
        scene_.watches.add(waiter.watcher, topic_or_area, scene_.now, aspects);
}

bool SceneInputs::is_other(ActorHandle handle) const {
    return context_.waiter.wake != nullptr &&
           (context_.waiter.watcher.kind != Watcher::Kind::actor || context_.waiter.watcher.index != handle);
}

/// An actor needs no watch on itself, because every change wakes it.
void SceneInputs::watch_actor(ActorHandle handle, Aspects aspects) const {
    const Actor& actor = scene_.actor(handle);
    if (is_other(handle) && !scene_.watches.covers(context_.waiter.watcher, actor.cell, scene_.now, aspects))
        watch(Topic::actor(actor.id), aspects);
}

void SceneInputs::watch_hp(FormulaInput input, ActorHandle handle) {
    if (!input.is_compared) watch_actor(handle, hp_aspect(*scene_.actor(handle).role));
    else if (is_other(handle)) compared_hp_ = handle;
    compares_percent_ = input.code == index_of(Reads::hp_percent);
}

/// Sleeps through the wounds and heals that leave the hit points on their side of a limit, with a point to spare.
void SceneInputs::watch_hp_up_to(Real value, Real limit) {
    const Actor& actor = scene_.actor(std::exchange(compared_hp_, no_actor));
    const Waiter& waiter = context_.waiter;
    const Aspects aspect = hp_aspect(*actor.role);
    if (*waiter.wake == scene_.now + one_tick || scene_.watches.covers(waiter.watcher, actor.cell, scene_.now, aspect))
        return;
    const Real limit_hp = compares_percent_ ? limit * actor.stats().hp / 100 : limit;
    HpRange quiet;
    if (value != limit && is_finite(limit_hp)) {
        const auto edge = static_cast<std::int32_t>(to_whole(limit_hp, -2, max_number - 2));
        quiet = value > limit ? HpRange{edge + 2, max_number} : HpRange{0, edge - 1};
    }
    scene_.watches.add(waiter.watcher, Topic::actor(actor.id), scene_.now, aspect, quiet);
}

/// For what an actor changes during its own turn. A watch would fire a tick too late for those who decide after it.
void SceneInputs::follow_each_tick(ActorHandle handle) const {
    if (is_other(handle)) wake_at(scene_.now + one_tick);
}

Real SceneInputs::time_since(FormulaInput input, Tick start) {
    clock_direction_ = start <= scene_.now ? 1 : 0;
    if (clock_direction_ == 0) return 0;
    if (!input.is_compared) wake_at(scene_.now + one_tick);
    return to_real(std::int64_t{(scene_.now - start).n} * scene_.content.run.tick_ms);
}

Real SceneInputs::time_until(FormulaInput input, Tick end) {
    clock_direction_ = end > scene_.now ? -1 : 0;
    if (clock_direction_ == 0) return 0;
    wake_at(input.is_compared ? end : scene_.now + one_tick);
    return to_real(std::int64_t{(end - scene_.now).n} * scene_.content.run.tick_ms);
}

// The result may change when the clock gets to the limit, and again just after that.
void SceneInputs::compare_clock(Real clock, Real limit) {
    if (compared_hp_ != no_actor) return watch_hp_up_to(clock, limit);
    const Real ms_to_go = (limit - clock) * clock_direction_;
    if (context_.waiter.wake == nullptr || clock_direction_ == 0 || !(ms_to_go >= 0)) return;
    wake_at(scene_.now + Ticks{static_cast<std::uint32_t>(
                             to_whole(std::min(ms_to_go, 0x1p60) / scene_.content.run.tick_ms, 1, never.n))});
}

std::int64_t SceneInputs::roll(std::uint32_t place, bool is_in_part, std::int64_t sides) const {
    if (context_.uses_means) return sides / 2;
    const DiceKey& dice = context_.dice;
    if (context_.trace) [[unlikely]]
        context_.trace.setting("seed");
    return (is_in_part ? dice.shared_rolls(scene_, Purpose::formula) : dice.rolls(scene_, Purpose::formula))
        .about(place)
        .below(sides);
}

ActorHandle SceneInputs::owner_of(FormulaInput input) const {
    switch (static_cast<Whose>(input.owner)) {
    case Whose::self: return context_.self;
    case Whose::target: return context_.target;
    case Whose::master:
        if (const ActorId master = scene_.master_of(context_.self); master != ActorId::none)
            watch(Topic::actor(master));
        return master_handle(scene_, context_.self);
    default: return context_.source;
    }
}

Real SceneInputs::read_any(FormulaInput input) {
    switch (static_cast<Reads>(input.code)) {
    case Reads::outcome:
        return word_value(context_.outcome != Name::none ? context_.outcome : scene_.content.hit_outcome);
    case Reads::damage: return to_real(context_.damage);
    case Reads::time_ms: return time_since(input, Tick{});
    case Reads::variable:
        watch(Topic::table_entry(input.index));
        return to_real(scene_.table_entry<Variable>(Name{input.index}).value);
    case Reads::skill_value:
    case Reads::skill_key:
    case Reads::skill_name: return read_skill(input);
    case Reads::distance:
        if (context_.target == no_actor) return 0;
        for (const ActorHandle handle : {context_.self, context_.target})
            watch(Topic::actor(scene_.actor(handle).id), Aspects::player_steps);
        return distance(scene_.actor(context_.self).cell, scene_.actor(context_.target).cell);
    default:
        if (input.is_compared) clock_direction_ = 0;
        const ActorHandle handle = owner_of(input);
        return handle != no_actor ? read_actor(input, handle) : 0;
    }
}

Real SceneInputs::read_skill(FormulaInput input) const {
    const Skill& skill = context_.skill != nullptr ? *context_.skill : scene_.content.basic_attack;
    if (input.code == index_of(Reads::skill_name)) return skill.is_basic ? 0 : word_value(skill.row);
    if (input.code == index_of(Reads::skill_value)) {
        if (context_.trace) [[unlikely]]
            context_.trace.setting(skill.key + ".values." + scene_.content.skill_value_names[input.index]);
        return skill.value_at(input.index);
    }
    const Role& role = *scene_.actor(context_.self).role;
    // A key's dice are those of the whole use, so every reader sees the value that counts.
    FormulaContext of_use = context_;
    of_use.dice.victim = of_use.dice.effect = 0;
    std::int32_t value = 0;
    std::uint32_t place = 0;
    skill.each_number([&](std::string_view key, const Amount* amount) {
        if (place++ != input.index) return;
        if (key == "range") value = role.range_of(skill);
        else if (key == "impact_ms" && skill.is_basic) value = role.stats->impact.ms;
        else if (amount != nullptr) value = of_use(*amount);
        else if (key == "recover_ms") value = role.stats->attack.ms;
    });
    return value;
}

Real SceneInputs::slot_value(ActorHandle handle, std::uint32_t slot) const {
    const Role& role = *scene_.actor(handle).role;
    if (scene_.content.has_modifiers) watch_actor(handle);
    if (context_.trace) [[unlikely]] {
        const Slot& read = scene_.content.slots[slot];
        if (read.stat != nullptr && !role.loadout->own_stats.contains(read.text))
            context_.trace.setting(read.stat->key + (read.stat->formula ? ".formula" : ".default"));
        if (!read.key.empty()) context_.trace.setting(role.definition->key + '.' + read.key);
    }
    return role.values[slot];
}

Real SceneInputs::read_actor(FormulaInput input, ActorHandle handle) {
    const Actor& actor = scene_.actor(handle);
    const StatSheet& sheet = actor.role->loadout->sheet;
    const OptionalState& state = scene_.optional_state(handle);
    switch (static_cast<Reads>(input.code)) {
    case Reads::slot: return slot_value(handle, input.index);
    case Reads::is_player: return from_bool(sheet.is_player);
    case Reads::rank: return sheet.rank;
    case Reads::npc_type: return sheet.npc_type;
    case Reads::defense:
        if (const Real defense = slot_value(handle, defense_slot); !scene_.content.scales_defense) return defense;
        watch_actor(handle, Aspects::statuses);
        for (const StatusInstance& instance : state.statuses) wake_at(instance.until);
        return to_real(defense_of(scene_, handle, context_.trace));
    case Reads::hp: watch_hp(input, handle); return actor.hp;
    case Reads::hp_percent: watch_hp(input, handle); return to_real(std::int64_t{actor.hp} * 100) / actor.stats().hp;
    case Reads::attackers: watch_actor(handle); return scene_.attackers_of(handle);
    case Reads::casting:
        watch_actor(handle, Aspects::casting);
        wake_at(state.warmup.ends());
        return from_bool(is_casting(scene_, handle));
    case Reads::summons: return count_summons(handle);
    case Reads::resource:
        follow_each_tick(handle);
        return amount_of(scene_, handle, scene_.content.resources[input.index]);
    case Reads::state: follow_each_tick(handle); return state_words[index_of(actor.state)];
    case Reads::fight_ms:
        follow_each_tick(handle);
        return time_since(input, state.rotation.fight_began ? state.rotation.fight_began : never);
    case Reads::ready_in_ms:
        follow_each_tick(handle);
        return time_until(input, end_of_cooldown(scene_, handle, Name{input.index}));
    default: return status_value(input, handle);
    }
}

Real SceneInputs::count_summons(ActorHandle handle) const {
    const ActorId master = root_master(scene_, handle);
    watch(Topic::minions(master));
    const auto minions = scene_.minions().of(master);
    return to_real(std::count_if(minions.begin(), minions.end(), [&](const Minions::Minion& one) {
        return is_dynamic(one.id) && scene_.actor(one.handle).alive();
    }));
}

/// Of another actor's `per_source` status, only the reader's own instance counts.
Real SceneInputs::status_value(FormulaInput input, ActorHandle handle) {
    const Status& status = scene_.content.statuses[input.index];
    const bool only_own = status.per_source && handle != context_.self;
    watch_actor(handle, Aspects::statuses);
    std::int64_t stacks = 0;
    Tick end;
    each_instance_of(scene_, handle, status, [&](const StatusInstance& instance) {
        if (only_own && instance.source != scene_.actor(context_.self).id) return;
        stacks += instance.stacks;
        end = std::max(end, instance.until);
        wake_at(instance.until);
    });
    return input.code == index_of(Reads::stacks) ? to_real(stacks) : time_until(input, end);
}

Real SceneInputs::call(FormulaInput input, Real radius) {
    const ActorHandle handle = owner_of(input);
    if (handle == no_actor || !is_finite(radius)) return 0;
    const Actor& actor = scene_.actor(handle);
    const auto cells = static_cast<int>(to_whole(radius, 0, max_radius));
    watch(Rect::around(actor.cell, cells, cells), Aspects::player_steps);
    int count = 0;
    const auto add = [&](ActorHandle other, const Actor&) { count += other != handle ? 1 : 0; };
    if (input.code == index_of(Reads::enemies_within)) each_enemy(scene_, actor, actor.cell, cells, add);
    else each_ally(scene_, actor, actor.cell, cells, add);
    return count;
}

} // namespace npcsim
