#include "rules/life.hpp"

#include "world/hate.hpp"

namespace npcsim {
namespace {

/// An NPC's home is drawn anew for each life. A player keeps its start.
Cell birthplace(const Scene& scene, const Actor& actor, const Details& details) {
    const Rect& area = details.spawn->area;
    if (actor.role->is_player() && details.lives > 1) return actor.home;
    if (area.left == area.right && area.top == area.bottom) return cell_at(area.left, area.top);
    Rolls rolls = scene.dice.rolls(actor.id, Purpose::birthplace, details.lives);
    return scene.grid.random_open(area, rolls);
}

State first_state(const Role& role) {
    if (role.is_player()) return State::stand;
    return role.is(NpcKind::gun) ? State::artillery : State::idle;
}

void clear_old_life(Scene& scene, Slot slot) {
    assign_fields(scene.edit(slot), FieldValues{});
    Details& details = scene.edit_details(slot);
    const Details old = details;
    details = {};
    details.spawn = old.spawn;
    details.lives = old.lives;
    details.drops = old.drops;
    if (scene.actor(slot).lists == 0) return;
    Lists& lists = scene.edit_lists(slot);
    ListState::each_list([&](auto list) { (lists.*list).clear(); });
    scene.trim_lists(slot);
}

} // namespace

void populate(Scene& scene) {
    for (const Spawn* spawn : scene.plan.spawns) {
        for (std::uint32_t i = 0; i < spawn->count; ++i) {
            give_birth(scene, scene.add(ActorId{number_of(spawn->first) + i}, *spawn));
        }
    }
}

void give_birth(Scene& scene, Slot slot) {
    Actor& actor = scene.edit_self(slot);
    Details& details = scene.edit_details(slot);
    const Role& role = *actor.role;
    const State old_state = actor.state;
    ++details.lives;
    const Cell home = birthplace(scene, actor, details);
    clear_old_life(scene, slot);

    const Trace trace = scene.trace(actor);
    actor.home = home;
    actor.hp = trace.setting(role.definition->key, "hp", actor.stats().hp);
    actor.state = first_state(role);
    actor.since = scene.now;
    if (role.npc != nullptr) details.npc = role.npc->id;
    if (trace.setting(role.definition->key, "life_ms", actor.stats().life.ms) > 0) {
        details.expires = scene.now + actor.stats().life.ticks;
    }
    scene.place(slot, home);
    scene.emit(actor, {.kind = EventKind::spawn, .from = old_state, .to = actor.state, .cell = home});
    if (details.lives > 1 && role.npc != nullptr && (role.npc->map_boss || role.npc->gold)) {
        scene.emit(actor, {.kind = EventKind::announce});
    }
}

void die(Scene& scene, Slot slot, Slot killer) {
    Actor& actor = scene.edit(slot);
    Details& details = scene.edit_details(slot);
    actor.hp = 0;
    actor.regen_due = {};
    actor.due = scene.now + one_tick;
    if (actor.role->is_player()) {
        actor.state = State::dead;
        actor.since = scene.now;
        actor.due = details.spawn->respawn ? scene.now + details.spawn->respawn.ticks : never;
    }
    leave_fights(scene, slot);
    scene.place(slot, actor.cell);

    Event death{.kind = EventKind::death, .cell = actor.cell, .flag = details.attacks > 0};
    if (details.first_struck) death.amount = (scene.now - details.first_struck).n;
    if (killer != no_slot) {
        death.other = details.killer = scene.actor(killer).id;
        death.other_subject = scene.actor(killer).role->subject;
        scene.notices.push_back({Notice::Kind::made_kill, killer, slot});
    }
    scene.emit(actor, death);
}

void relocate(Scene& scene, Slot slot, Cell to) {
    const Actor& actor = scene.actor(slot);
    scene.place(slot, to);
    scene.emit(actor, {.kind = EventKind::move, .cell = to});
    if (actor.lists != 0) clear_shunners(scene, slot);
}

void forget_old_fight(Scene& scene, Slot slot) {
    const Actor& actor = scene.actor(slot);
    if (actor.hp >= actor.stats().hp && scene.lists(slot).hate.empty() && scene.details(slot).first_struck) {
        scene.edit_details(slot).first_struck = {};
    }
}

} // namespace npcsim
