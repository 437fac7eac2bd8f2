#include "rules/triggers/triggers.hpp"

#include "rules/formulas/context.hpp"
#include "rules/summons/summons.hpp"
#include "rules/timers.hpp"
#include "rules/triggers/actions.hpp"

#include <utility>

namespace npcsim {
namespace {

/// Whether a player has entered the area, or left it, since the last test. Dying and leaving the scene both count as
/// leaving the area.
bool somebody_crossed(Scene& scene, const Condition& condition) {
    std::vector<ActorId> inside;
    scene.players().each_in(*condition.area, [&](ActorHandle handle) { inside.push_back(scene.actor(handle).id); });
    std::sort(inside.begin(), inside.end());
    std::vector<ActorId> were_inside;
    const auto& scene_table = std::get<SceneTable<Presence>>(scene.scene_tables());
    for (auto entry = scene_table.lower_bound({condition.name, ActorId{}});
         entry != scene_table.end() && entry->first.first == condition.name; ++entry) {
        were_inside.push_back(entry->first.second);
    }
    const auto mark = [&](const std::vector<ActorId>& these, const std::vector<ActorId>& but_not, bool now_inside) {
        bool any = false;
        for (const ActorId id : these) {
            if (std::binary_search(but_not.begin(), but_not.end(), id)) continue;
            scene.set_table_entry(Presence{condition.name, now_inside}, id);
            any = true;
        }
        return any;
    };
    const bool entered = mark(inside, were_inside, true);
    const bool left = mark(were_inside, inside, false);
    return condition.test == Test::player_enters ? entered : left;
}

bool variable_passes(const Scene& scene, const Condition& condition) {
    const std::int64_t value = scene.table_entry<Variable>(condition.name).value;
    return value == condition.equals.value_or(value) && value >= condition.min.value_or(value) &&
           value <= condition.max.value_or(value);
}

bool has_returned(const Scene& scene, const Condition& condition) {
    return std::any_of(scene.intents.returns.begin(), scene.intents.returns.end(), [&](ActorHandle handle) {
        const Actor& npc = scene.actor(handle);
        return condition.id ? npc.id == actor_id(*condition.id) : npc.role->npc->id == condition.npc_id;
    });
}

/// Whether the condition reports a new occurrence each time that it holds, and not a lasting state.
bool is_momentary(const Condition& condition) {
    return condition.test == Test::player_enters || condition.test == Test::player_leaves ||
           condition.test == Test::dead || condition.test == Test::returned;
}

/// One test of a trigger. It watches all that it reads, so the trigger sleeps until the result could differ.
class TriggerTest {
public:
    TriggerTest(Scene& scene, std::uint32_t index)
        : scene_(scene), index_(index), trigger_(*scene.plan.triggers[index]),
          before_(scene.table_entry<TriggerState>(trigger_.name)) {}

    /// Tests the conditions, updates the trigger's state, and returns whether the trigger fires.
    bool fires() {
        if (before_.fired > 0 && !trigger_.repeat && !trigger_.every) return false;
        bool all_hold = true;
        // Every condition is tested, even after one fails, because area conditions must track who is inside.
        for (const Condition& condition : trigger_.when) all_hold = holds(condition) && all_hold;
        const bool fires_now = all_hold && (!before_.holding || (trigger_.every && reached(next_firing())));

        TriggerState after = before_;
        after.holding = all_hold && std::none_of(trigger_.when.begin(), trigger_.when.end(), is_momentary);
        if (fires_now) {
            ++after.fired;
            after.last_fired = scene_.now;
            // With exact timers, `remainder` is how late this firing is.
            const std::int64_t elapsed =
                microseconds(std::int64_t{(scene_.now - before_.last_fired).n} * scene_.content.run.tick_ms);
            const std::int64_t late = before_.holding && scene_.content.rules.exact_timers ? elapsed - period_us() : 0;
            after.remainder = static_cast<std::int32_t>(
                std::clamp<std::int64_t>(late, 0, microseconds(scene_.content.run.tick_ms) - 1));
        }
        if (same_fields(before_, after)) return false;
        scene_.set_table_entry(after);
        if (scene_.watches.enabled) scene_.trigger_timers.wake(index_);
        return fires_now;
    }

private:
    void watch(const auto& topic_or_area, Aspects aspects = Aspects::all) {
        scene_.watches.add({Watcher::Kind::trigger, index_}, topic_or_area, scene_.now, aspects);
    }

    [[nodiscard]] std::int64_t period_us() const { return microseconds(trigger_.every.ms) - before_.remainder; }

    [[nodiscard]] Tick next_firing() const {
        std::int32_t unused = 0;
        return restart_timer(scene_.content, before_.last_fired, {}, period_us(), unused);
    }

    bool formula_holds(const Condition& condition) {
        // The formula itself watches the wounds and steps that it reads.
        const Actor* actor = watched_actor(actor_id(*condition.id), Aspects::none);
        if (actor == nullptr) return false;
        const ActorHandle handle = scene_.handle_of(*actor);
        Tick wake = never;

        const FormulaContext context{.scene = scene_,
                                     .self = handle,
                                     .target = scene_.find(scene_.combat_lists(handle).links.shown_target),
                                     .dice = {actor->id, before_.fired},
                                     .waiter = {{Watcher::Kind::trigger, index_}, &wake}};
        const bool result = context.holds(condition.formula);
        if (wake != never) reached(wake);
        return result;
    }

    bool reached(Tick deadline) {
        if (deadline > scene_.now) scene_.trigger_timers.wake_at(deadline, index_);
        return deadline <= scene_.now;
    }

    /// Null if the actor is not in the scene.
    const Actor* watched_actor(ActorId id, Aspects aspects) {
        watch(Topic::actor(id), aspects);
        const ActorHandle handle = scene_.find(id);
        return handle != no_actor ? &scene_.actor(handle) : nullptr;
    }

    bool is_wounded_below(const Condition& condition) {
        const Actor* actor = watched_actor(actor_id(*condition.id), Aspects::player_hp | Aspects::npc_hp);
        return actor != nullptr && actor->alive() && actor->has_hp_below(*condition.percent);
    }

    /// A member that is in another scene may be alive, so the party does not count as dead then.
    bool is_party_dead(const Party& party) {
        return std::all_of(party.members.begin(), party.members.end(), [&](ActorId id) {
            const Actor* member = watched_actor(id, Aspects::none);
            return member != nullptr && !member->alive();
        });
    }

    /// Whether the current wave has had NPCs, and none of them is alive.
    bool is_wave_cleared(const Condition& condition) {
        watch(Topic::wave());
        const SceneState& state = scene_.own_state();
        if (state.wave_size == 0 || (condition.wave && std::cmp_not_equal(*condition.wave, state.wave))) return false;
        const ActorId survivor = survivor_of_wave(scene_);
        if (survivor != ActorId::none) watch(Topic::actor(survivor));
        return survivor == ActorId::none;
    }

    bool holds(const Condition& condition) {
        switch (*condition.test) {
        case Test::time: return reached(Tick{scene_.content.ticks(*condition.time).n});
        case Test::player_enters:
        case Test::player_leaves: watch(*condition.area); return somebody_crossed(scene_, condition);
        case Test::hp_below: return is_wounded_below(condition);
        case Test::dead:
            watch(Topic::table_entry(*condition.npc_id));
            return scene_.table_entry<DeathCount>(*condition.npc_id).count / condition.count.value_or(1) >
                   before_.fired;
        case Test::party_dead: return is_party_dead(*condition.party);
        case Test::wave_cleared: return is_wave_cleared(condition);
        case Test::variable: watch(Topic::table_entry(condition.name)); return variable_passes(scene_, condition);
        case Test::returned:
            watch(Topic::returns(condition.id ? *condition.id : *condition.npc_id));
            return has_returned(scene_, condition);
        case Test::formula: return formula_holds(condition);
        }
        return false;
    }

    Scene& scene_;
    std::uint32_t index_;
    const Trigger& trigger_;
    TriggerState before_;
};

} // namespace

void run_triggers(Scene& scene) {
    std::vector<const Trigger*> fired;
    const auto test = [&](std::uint32_t index) {
        if (TriggerTest(scene, index).fires()) fired.push_back(scene.plan.triggers[index]);
    };
    if (!scene.watches.enabled) {
        for (std::uint32_t index = 0; index < scene.plan.triggers.size(); ++index) test(index);
    } else {
        for (const std::uint32_t index : scene.trigger_timers.take_due(scene.now)) test(index);
    }
    for (const Trigger* trigger : fired) {
        scene.emit({.kind = EventKind::trigger, .name = trigger->name});
        for (const TriggerAction& action : trigger->actions) apply_action(scene, action);
    }
}

} // namespace npcsim
