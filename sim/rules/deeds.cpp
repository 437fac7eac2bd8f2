#include "rules/deeds.hpp"

#include "rules/life.hpp"
#include "rules/summons.hpp"
#include "world/hate.hpp"

namespace npcsim {
namespace {

constexpr std::size_t most_orders = 256;

void change_identity(Scene& scene, Slot slot, Name Identity::*trait, Name value) {
    const Actor& actor = scene.edit(slot);
    const Role& old = *actor.role;
    scene.edit_extras(slot).identity.*trait = value;
    scene.assume_identity(slot);
    const Role& role = *actor.role;
    if (&role == &old) return;
    scene.edit_extras(slot).identity.changed = true;
    if (role.side != old.side || role.untouchable || role.shells) leave_fights(scene, slot);
    leave_berth(scene, slot);
    scene.place(slot, actor.cell);
}

void order_cast(Scene& scene, Slot slot, const Deed& deed) {
    KeyedList<CastOrder>& orders = scene.edit_extras(slot).orders;
    if (orders.size() == most_orders) return;
    const std::uint32_t place = orders.empty() ? 1 : std::prev(orders.end())->key + 1;
    const Cell cell = scene.grid.bounds().clamp(deed.at.value_or(Cell{}));
    orders.at(place) = {place, deed.skill->name, deed.target, deed.at.has_value(), cell};
    scene.wake(slot);
}

/// Hate can be taken away too, down to 0.
void change_hate(Scene& scene, Slot slot, const Deed& deed) {
    const Slot enemy = scene.find(deed.target);
    const HateEntry* entry = scene.lists(slot).hate.find(deed.target);
    if (enemy == no_slot || (entry == nullptr && deed.amount < 0)) return;
    provoke(scene, slot, enemy, entry != nullptr ? std::max(deed.amount, -entry->hate) : deed.amount);
}

void despawn(Scene& scene, Slot slot) {
    scene.edit_extras(slot).identity.despawned = true;
    scene.wake(slot);
    if (scene.actor(slot).alive()) die(scene, slot, no_slot);
}

void do_to_npc(Scene& scene, Slot slot, const Deed& deed) {
    if (deed.verb == Verb::despawn) despawn(scene, slot);
    if (deed.verb == Verb::spawn) revive(scene, slot);
    if (!scene.actor(slot).alive()) return;
    switch (deed.verb) {
    case Verb::set_ai: change_identity(scene, slot, &Identity::ai, deed.name); break;
    case Verb::set_faction: change_identity(scene, slot, &Identity::faction, deed.name); break;
    case Verb::set_kind: change_identity(scene, slot, &Identity::kind, deed.name); break;
    case Verb::cast: order_cast(scene, slot, deed); break;
    case Verb::add_hate: change_hate(scene, slot, deed); break;
    case Verb::flee:
        if (!scene.lists(slot).hate.empty() && scene.actor(slot).state != State::flee)
            scene.edit_details(slot).wants_to_flee = true;
        scene.wake(slot);
        break;
    default: break;
    }
}

void do_to_npcs(Scene& scene, const Deed& deed) {
    if (deed.type == nullptr) {
        if (const Slot slot = scene.find(deed.id); slot != no_slot) do_to_npc(scene, slot, deed);
        return;
    }
    for (const Slot slot : scene.by_id()) {
        if (scene.actor(slot).role->npc == deed.type) do_to_npc(scene, slot, deed);
    }
}

void set_variable(Scene& scene, const Deed& deed) {
    const std::int64_t old = deed.adds ? scene.recorded<Variable>(deed.name).value : 0;
    scene.record(Variable{deed.name, std::clamp(old + deed.amount, variable_range.min, variable_range.max)});
}

void decide_run(Scene& scene, Outcome outcome) {
    SceneState state = scene.own_state();
    state.outcome = std::max(state.outcome, outcome);
    scene.set_own_state(state);
}

} // namespace

void carry_out(Scene& scene, const Deed& deed) {
    switch (deed.verb) {
    case Verb::next_wave: next_wave(scene); break;
    case Verb::set_variable: set_variable(scene, deed); break;
    case Verb::win: decide_run(scene, Outcome::win); break;
    case Verb::lose: decide_run(scene, Outcome::lose); break;
    default:
        if (deed.spawn != nullptr) spawn_from(scene, *deed.spawn, deed.amount);
        else do_to_npcs(scene, deed);
    }
}

void adapt_to_role(Scene& scene, Slot slot, const Role& old) {
    const Actor& actor = scene.actor(slot);
    const Role& role = *actor.role;
    const auto is_estranged = [&](const HateEntry& entry) { return !is_hostile(actor, scene.actor(entry.slot)); };
    const KeyedList<HateEntry>& hate = scene.lists(slot).hate;
    if (role.untouchable != old.untouchable || role.shells != old.shells ||
        std::any_of(hate.begin(), hate.end(), is_estranged))
        leave_fights(scene, slot);
    if (role.is_player() || !actor.alive() || role.area != nullptr) return;
    const auto parts = [](const Role& one) {
        return std::tuple(one.kind, one.ai->wake, one.ai->peace, one.ai->fight, one.ai->leash);
    };
    if (parts(role) != parts(old)) scene.edit_extras(slot).identity.changed = true;
    if (role.script != nullptr && (old.script == nullptr || old.script->source != role.script->source))
        scene.edit_extras(slot).routine.script_is_new = true;
}

void swap_script(Scene& scene, Slot slot, Name script) {
    Extras& extras = scene.edit_extras(slot);
    extras.identity.script = script;
    extras.routine.script_is_new = true;
    extras.routine.script_timer = {};
    extras.seen.clear();
    scene.assume_identity(slot);
    scene.wake(slot);
}

} // namespace npcsim
