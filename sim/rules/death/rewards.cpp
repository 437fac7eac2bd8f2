#include "rules/death/rewards.hpp"

namespace npcsim {
namespace {

const DropEntry* roll_group(const DropGroup& group, Rolls rolls, Trace trace) {
    trace.setting(group.key, "items", group.items.size());
    std::int64_t die = trace.die("drop", rolls.below(certain_drop));
    for (const DropEntry& entry : group.items) {
        if (die < entry.chance_per_10000) return &entry;
        die -= entry.chance_per_10000;
    }
    return nullptr;
}

int rebirth_of(const Content& content, ActorId killer) {
    const Spawn* spawn = content.spawn_of(killer);
    return spawn != nullptr && spawn->role->is_player() ? spawn->role->stats->rebirth : 0;
}

Name roll_attribute(const Scene& scene, ActorHandle npc, const DropGroup& group, const DropEntry& entry) {
    if (entry.attribute_group == nullptr) return Name::none;
    const Actor& actor = scene.actor(npc);
    const Rolls rolls = scene.dice.rolls(actor.id, Purpose::attribute, scene.cold_state(npc).lives);
    const DropEntry* attribute =
        roll_group(*entry.attribute_group, rolls.about(static_cast<std::uint32_t>(group.name)), scene.trace(actor));
    return attribute != nullptr && attribute->rebirth <= rebirth_of(scene.content, scene.cold_state(npc).killer)
               ? attribute->name
               : Name::none;
}

} // namespace

void share_experience(Scene& scene, ActorHandle npc) {
    const Actor& actor = scene.actor(npc);
    const std::int64_t exp = scene.trace(actor).setting(actor.role->npc->key, "exp", actor.stats().exp);
    const KeyedList<Credit>& credits = scene.combat_lists(npc).credits;
    if (exp == 0 || credits.empty()) return;

    Wide total = 0;
    for (const Credit& credit : credits) total += credit.damage;
    // Rounding the running total, and not each share, loses no experience.
    Wide damage_so_far = 0;
    std::int64_t shared = 0;
    for (const Credit& credit : credits) {
        damage_so_far += credit.damage;
        const std::int64_t share = static_cast<std::int64_t>(exp * damage_so_far / total) - shared;
        shared += share;
        const Spawn* earner = scene.content.spawn_of(credit.key);
        if (share == 0 || earner == nullptr) continue;
        scene.emit(
            actor,
            {.kind = EventKind::exp, .other = credit.key, .amount = share, .other_subject = earner->role->subject});
    }
    SceneState state = scene.own_state();
    state.exp = saturating_add(state.exp, exp);
    scene.set_own_state(state);
}

void roll_drops(Scene& scene, ActorHandle npc) {
    const Actor& actor = scene.actor(npc);
    const ColdState& cold_state = scene.cold_state(npc);
    const Rolls rolls = scene.dice.rolls(actor.id, Purpose::loot, cold_state.lives);
    for (const DropGroup* group : actor.role->drops) {
        const DropEntry* entry =
            roll_group(*group, rolls.about(static_cast<std::uint32_t>(group->name)), scene.trace(actor));
        if (entry == nullptr || (entry->rebirth > 0 && entry->rebirth > rebirth_of(scene.content, cold_state.killer)))
            continue;
        const Name attribute = roll_attribute(scene, npc, *group, *entry);
        const std::uint32_t number = ++scene.edit_cold_state(npc).drops;
        scene.add_item(
            {actor.id, number, entry->name, entry->count, actor.cell, cold_state.killer, scene.now, attribute});
        const Spawn* killer = scene.content.spawn_of(cold_state.killer);
        scene.emit(actor, {.kind = EventKind::drop,
                           .cell = actor.cell,
                           .name = entry->name,
                           .amount = entry->count,
                           .detail = attribute,
                           .other_subject = killer != nullptr ? killer->role->subject : Event::no_subject});
    }
}

void pay_outstanding_reward(Scene& scene, ActorHandle handle) {
    const Actor& actor = scene.actor(handle);
    const bool is_paid = in_death_cycle(actor.state) && actor.state != State::death_action;
    if (actor.alive() || actor.role->is_player() || is_paid) return;
    if (actor.state != State::death_action) share_experience(scene, handle);
    if (scene.cold_state(handle).killer != ActorId::none) roll_drops(scene, handle);
}

void apply_pickup(Scene& scene, const Pickup& pickup) {
    const Actor& actor = scene.actor(pickup.handle);
    if (!actor.alive()) return;
    const Item& item = scene.items()[pickup.item];
    scene.emit(actor, {.kind = EventKind::pickup, .name = item.name, .amount = item.count});
    scene.remove_item(pickup.item);
}

} // namespace npcsim
