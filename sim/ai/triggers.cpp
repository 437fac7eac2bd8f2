#include "ai/triggers.hpp"

#include "rules/deeds.hpp"
#include "rules/summons.hpp"

#include <utility>

namespace npcsim {
namespace {

/// Whether a player has come into the area, or gone from it, since the last look. Dying and leaving the scene are
/// ways to go.
bool somebody_crossed(Scene& scene, const Condition& condition) {
    std::vector<ActorId> inside;
    scene.players().each_in(*condition.area, [&](Slot slot) { inside.push_back(scene.actor(slot).id); });
    std::sort(inside.begin(), inside.end());
    std::vector<ActorId> were_inside;
    const auto& ledger = std::get<Ledger<Presence>>(scene.ledgers());
    for (auto entry = ledger.lower_bound({condition.name, ActorId{}});
         entry != ledger.end() && entry->first.first == condition.name; ++entry) {
        were_inside.push_back(entry->first.second);
    }
    const auto mark = [&](const std::vector<ActorId>& these, const std::vector<ActorId>& but_not, bool now_inside) {
        bool any = false;
        for (const ActorId id : these) {
            if (std::binary_search(but_not.begin(), but_not.end(), id)) continue;
            scene.record(Presence{condition.name, now_inside}, id);
            any = true;
        }
        return any;
    };
    const bool entered = mark(inside, were_inside, true);
    const bool left = mark(were_inside, inside, false);
    return condition.test == Test::player_enters ? entered : left;
}

bool is_wounded_below(const Scene& scene, const Condition& condition) {
    const Slot slot = scene.find(actor_id(*condition.id));
    if (slot == no_slot) return false;
    const Actor& actor = scene.actor(slot);
    return actor.alive() && actor.has_hp_below(*condition.percent);
}

/// One who is in another scene may be alive.
bool is_wiped_out(const Scene& scene, const Party& party) {
    return std::all_of(party.members.begin(), party.members.end(), [&](ActorId id) {
        const Slot slot = scene.find(id);
        return slot != no_slot && !scene.actor(slot).alive();
    });
}

bool variable_passes(const Scene& scene, const Condition& condition) {
    const std::int64_t value = scene.recorded<Variable>(condition.name).value;
    return value == condition.equals.value_or(value) && value >= condition.min.value_or(value) &&
           value <= condition.max.value_or(value);
}

bool holds(Scene& scene, const Condition& condition, const TriggerState& state) {
    switch (*condition.test) {
    case Test::time: return scene.now.n >= scene.content.ticks(*condition.time).n;
    case Test::player_enters:
    case Test::player_leaves: return somebody_crossed(scene, condition);
    case Test::hp_below: return is_wounded_below(scene, condition);
    case Test::dead:
        return scene.recorded<DeathCount>(*condition.npc).count / condition.count.value_or(1) > state.fired;
    case Test::party_dead: return is_wiped_out(scene, *condition.party);
    case Test::wave_cleared:
        return (!condition.wave || std::cmp_equal(*condition.wave, scene.own_state().wave)) && wave_is_cleared(scene);
    case Test::variable: return variable_passes(scene, condition);
    }
    return false;
}

/// These tell of something new each time that they hold.
bool is_momentary(const Condition& condition) {
    return condition.test == Test::player_enters || condition.test == Test::player_leaves ||
           condition.test == Test::dead;
}

bool fires(Scene& scene, const Trigger& trigger) {
    const auto before = scene.recorded<TriggerState>(trigger.name);
    if (before.fired > 0 && !trigger.repeat && !trigger.every) return false;
    bool all_hold = true;
    // No short cut: those about areas must keep count of who is inside.
    for (const Condition& condition : trigger.when) all_hold = holds(scene, condition, before) && all_hold;

    const bool is_due_again = trigger.every && before.last_fired + trigger.every.ticks <= scene.now;
    const bool now = all_hold && (!before.holding || is_due_again);
    TriggerState after = before;
    after.holding = all_hold && std::none_of(trigger.when.begin(), trigger.when.end(), is_momentary);
    if (now) {
        ++after.fired;
        after.last_fired = scene.now;
    }
    if (!same_fields(before, after)) scene.record(after);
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
        for (const Deed& deed : trigger->deeds) carry_out(scene, deed);
    }
}

} // namespace npcsim
