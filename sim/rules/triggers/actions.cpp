#include "rules/triggers/actions.hpp"

#include "rules/death/lasting_effects.hpp"
#include "rules/death/life.hpp"
#include "rules/hate/hate.hpp"
#include "rules/hate/threat.hpp"
#include "rules/resources/resources.hpp"
#include "rules/skills/warmups.hpp"
#include "rules/statuses/statuses.hpp"
#include "rules/summons/summons.hpp"

namespace npcsim {
namespace {

constexpr std::size_t max_orders = 256;

void change_identity(Scene& scene, ActorHandle handle, Name Identity::*trait, Name value) {
    const Actor& actor = scene.edit(handle);
    const Role& old = actor.role->unmodified();
    scene.edit_optional_state(handle).identity.*trait = value;
    scene.refresh_role(handle);
    const Role& role = actor.role->unmodified();
    if (&role == &old) return;
    scene.edit_optional_state(handle).identity.changed = true;
    if (role.side != old.side || role.noncombatant || role.shells) leave_fights(scene, handle);
    if (role.side != old.side || (role.noncombatant && !old.noncombatant)) end_lasting_effects(scene, actor.id);
    if (role.side != old.side) lose_former_allies(scene, handle);
    release_combat_slot(scene, handle);
    scene.place(handle, actor.cell);
}

void order_cast(Scene& scene, ActorHandle handle, const TriggerAction& action) {
    KeyedList<CastOrder>& orders = scene.edit_optional_state(handle).orders;
    if (orders.size() == max_orders) return;
    const std::uint32_t place = orders.empty() ? 1 : std::prev(orders.end())->key + 1;
    const Cell cell = scene.grid.bounds().clamp(action.at.value_or(Cell{}));
    orders.at(place) = {place, action.skill->name, action.target, action.at.has_value(), cell};
    scene.wake(handle);
}

void despawn(Scene& scene, ActorHandle handle) {
    scene.edit_optional_state(handle).identity.despawned = true;
    end_lasting_effects(scene, scene.actor(handle).id);
    scene.wake(handle);
    if (scene.actor(handle).alive()) die(scene, handle, no_actor);
}

void do_to_npc(Scene& scene, ActorHandle handle, const TriggerAction& action) {
    if (action.verb == Verb::despawn) despawn(scene, handle);
    if (action.verb == Verb::spawn) revive(scene, handle);
    if (!scene.actor(handle).alive()) return;
    switch (action.verb) {
    case Verb::set_ai: change_identity(scene, handle, &Identity::ai, action.name); break;
    case Verb::set_faction: change_identity(scene, handle, &Identity::faction, action.name); break;
    case Verb::set_kind: change_identity(scene, handle, &Identity::kind, action.name); break;
    case Verb::cast: order_cast(scene, handle, action); break;
    case Verb::add_hate:
        if (const ActorHandle enemy = scene.find(action.target); enemy != no_actor)
            change_hate(scene, handle, enemy, action.amount);
        break;
    case Verb::flee:
        if (!scene.combat_lists(handle).hate.empty() && scene.actor(handle).state != State::flee)
            scene.edit_cold_state(handle).wants_to_flee = true;
        scene.wake(handle);
        break;
    default: break;
    }
}

void do_to_npcs(Scene& scene, const TriggerAction& action) {
    if (action.type == nullptr) {
        if (const ActorHandle handle = scene.find(action.id); handle != no_actor) do_to_npc(scene, handle, action);
        return;
    }
    for (const ActorHandle handle : scene.npcs_of_type(*action.type)) do_to_npc(scene, handle, action);
}

void set_variable(Scene& scene, const TriggerAction& action) {
    const std::int64_t old = action.adds ? scene.table_entry<Variable>(action.name).value : 0;
    scene.set_table_entry(
        Variable{action.name, std::clamp(old + action.amount, variable_range.min, variable_range.max)});
}

void set_outcome(Scene& scene, Outcome outcome) {
    SceneState state = scene.own_state();
    state.outcome = std::max(state.outcome, outcome);
    scene.set_own_state(state);
}

} // namespace

void apply_action(Scene& scene, const TriggerAction& action) {
    switch (action.verb) {
    case Verb::next_wave: next_wave(scene); break;
    case Verb::set_variable: set_variable(scene, action); break;
    case Verb::win: set_outcome(scene, Outcome::win); break;
    case Verb::lose: set_outcome(scene, Outcome::lose); break;
    default:
        if (action.spawn != nullptr) spawn_from(scene, *action.spawn, action.amount);
        else do_to_npcs(scene, action);
    }
}

void adapt_to_role(Scene& scene, ActorHandle handle, const Role& old) {
    const Actor& actor = scene.actor(handle);
    const Role& role = *actor.role;
    const auto is_no_longer_hostile = [&](const HateEntry& entry) {
        return !is_hostile(actor, scene.actor(entry.handle));
    };
    const KeyedList<HateEntry>& hate = scene.combat_lists(handle).hate;
    if (role.noncombatant != old.noncombatant || role.shells != old.shells ||
        std::any_of(hate.begin(), hate.end(), is_no_longer_hostile))
        leave_fights(scene, handle);
    if (role.faction->name != old.faction->name || (role.noncombatant && !old.noncombatant))
        end_lasting_effects(scene, actor.id);
    if (actor.present() && role.area == nullptr) {
        adapt_passives(scene, handle, old);
        fit_pools(scene, handle);
    }
    if (role.is_player() || !actor.alive() || role.area != nullptr) return;
    const auto behaviour = [](const Role& one) {
        return std::tuple(one.kind, one.ai->wake, one.ai->peace, one.ai->fight, one.ai->leash);
    };
    if (behaviour(role) != behaviour(old)) scene.edit_optional_state(handle).identity.changed = true;
    if (role.script != nullptr && (old.script == nullptr || old.script->source != role.script->source))
        scene.edit_optional_state(handle).ai_memory.script_is_new = true;
}

void swap_script(Scene& scene, ActorHandle handle, Name script) {
    OptionalState& optional_state = scene.edit_optional_state(handle);
    optional_state.identity.script = script;
    optional_state.ai_memory.script_is_new = true;
    optional_state.ai_memory.script_timer = {};
    optional_state.seen.clear();
    scene.refresh_role(handle);
    scene.wake(handle);
}

} // namespace npcsim
