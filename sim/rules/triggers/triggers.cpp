#include "rules/triggers/triggers.hpp"

#include "rules/summons/summons.hpp"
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

bool is_wounded_below(const Scene& scene, const Condition& condition) {
    const ActorHandle handle = scene.find(actor_id(*condition.id));
    if (handle == no_actor) return false;
    const Actor& actor = scene.actor(handle);
    return actor.alive() && actor.has_hp_below(*condition.percent);
}

/// A member that is in another scene may be alive, so the party does not count as dead then.
bool is_party_dead(const Scene& scene, const Party& party) {
    return std::all_of(party.members.begin(), party.members.end(), [&](ActorId id) {
        const ActorHandle handle = scene.find(id);
        return handle != no_actor && !scene.actor(handle).alive();
    });
}

bool variable_passes(const Scene& scene, const Condition& condition) {
    const std::int64_t value = scene.table_entry<Variable>(condition.name).value;
    return value == condition.equals.value_or(value) && value >= condition.min.value_or(value) &&
           value <= condition.max.value_or(value);
}

bool has_returned(const Scene& scene, const Condition& condition) {
    return std::any_of(scene.intents.returns.begin(), scene.intents.returns.end(), [&](ActorHandle handle) {
        const Actor& npc = scene.actor(handle);
        return condition.id ? npc.id == actor_id(*condition.id) : npc.role->npc->id == condition.npc;
    });
}

bool holds(Scene& scene, const Condition& condition, const TriggerState& state) {
    switch (*condition.test) {
    case Test::time: return scene.now.n >= scene.content.ticks(*condition.time).n;
    case Test::player_enters:
    case Test::player_leaves: return somebody_crossed(scene, condition);
    case Test::hp_below: return is_wounded_below(scene, condition);
    case Test::dead:
        return scene.table_entry<DeathCount>(*condition.npc).count / condition.count.value_or(1) > state.fired;
    case Test::party_dead: return is_party_dead(scene, *condition.party);
    case Test::wave_cleared:
        return (!condition.wave || std::cmp_equal(*condition.wave, scene.own_state().wave)) && wave_is_cleared(scene);
    case Test::variable: return variable_passes(scene, condition);
    case Test::returned: return has_returned(scene, condition);
    }
    return false;
}

/// Whether the condition reports a new occurrence each time that it holds, and not a lasting state.
bool is_momentary(const Condition& condition) {
    return condition.test == Test::player_enters || condition.test == Test::player_leaves ||
           condition.test == Test::dead || condition.test == Test::returned;
}

bool fires(Scene& scene, const Trigger& trigger) {
    const auto before = scene.table_entry<TriggerState>(trigger.name);
    if (before.fired > 0 && !trigger.repeat && !trigger.every) return false;
    bool all_hold = true;
    // Every condition is tested, even after one fails, because area conditions must track who is inside.
    for (const Condition& condition : trigger.when) all_hold = holds(scene, condition, before) && all_hold;

    const bool is_due_again = trigger.every && before.last_fired + trigger.every.ticks <= scene.now;
    const bool now = all_hold && (!before.holding || is_due_again);
    TriggerState after = before;
    after.holding = all_hold && std::none_of(trigger.when.begin(), trigger.when.end(), is_momentary);
    if (now) {
        ++after.fired;
        after.last_fired = scene.now;
    }
    if (!same_fields(before, after)) scene.set_table_entry(after);
    return now;
}

} // namespace

void run_triggers(Scene& scene) {
    std::vector<const Trigger*> fired;
    for (const Trigger* trigger : scene.plan.triggers) {
        if (fires(scene, *trigger)) fired.push_back(trigger);
    }
    for (const Trigger* trigger : fired) {
        scene.emit({.kind = EventKind::trigger, .name = trigger->name});
        for (const TriggerAction& action : trigger->actions) apply_action(scene, action);
    }
}

} // namespace npcsim
