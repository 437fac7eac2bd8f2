#include "rules/life.hpp"

#include "rules/summons.hpp"
#include "world/sides.hpp"

#include <utility>

namespace npcsim {
namespace {

/// An NPC's home is drawn anew for each life. A player keeps its start.
Cell birthplace(const Scene& scene, const Actor& actor, const Details& details) {
    const Rect& area = details.spawn->area;
    if (actor.role->is_player() && details.lives > 0) return actor.home;
    if (area.left == area.right && area.top == area.bottom) return cell_at(area.left, area.top);
    Rolls rolls = scene.dice.rolls(actor.id, Purpose::birthplace, details.lives + 1);
    return scene.grid.random_open(area, rolls);
}

State first_state(const Role& role) {
    if (role.is_player()) return State::stand;
    if (role.untouchable) return State::standby;
    if (role.sleeps) return State::dormant;
    return role.shells ? State::artillery : State::idle;
}

void clear_old_life(Scene& scene, Slot slot) {
    const State state = scene.actor(slot).state;
    assign_fields(scene.edit_self(slot), FieldValues{});
    scene.edit_self(slot).state = state; // for the spawn event to tell
    if (scene.actor(slot).extras != 0) {
        Extras& extras = scene.edit_extras(slot);
        extras.identity.script = std::exchange(extras, {}).identity.script;
        scene.assume_identity(slot);
    }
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

/// What a death means beyond the classic rules.
void wind_up(Scene& scene, Slot slot) {
    const Actor& actor = scene.actor(slot);
    for (const Slot hater : scene.lists(slot).links.haters) {
        if (scene.actor(hater).target == actor.id) scene.cue({Hook::target_dead, hater, actor.id});
    }
    if (actor.extras != 0) {
        Extras& extras = scene.edit_extras(slot);
        extras.statuses.clear();
        extras.orders.clear();
        extras.warmup = {};
        extras.routine.deferred = {};
    }
    const std::vector<std::int32_t>& counted = scene.plan.counted_types;
    if (actor.role->is_player() || scene.extras(slot).identity.despawned) return;
    if (std::find(counted.begin(), counted.end(), actor.role->npc->id) == counted.end()) return;
    auto deaths = scene.recorded<DeathCount>(actor.role->npc->id);
    ++deaths.count;
    scene.record(deaths);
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
    const Cell home = birthplace(scene, scene.actor(slot), scene.details(slot));
    clear_old_life(scene, slot);
    begin_life(scene, slot, home);
}

void revive(Scene& scene, Slot slot) {
    const Actor& actor = scene.actor(slot);
    if (!actor.alive() && !is_made(actor.id) && (actor.state != State::recycle || claim_room(scene)))
        give_birth(scene, slot);
}

void begin_life(Scene& scene, Slot slot, Cell home) {
    Actor& actor = scene.edit(slot);
    Details& details = scene.edit_details(slot);
    const Role& role = *actor.role;
    const State old_state = actor.state;
    ++details.lives;

    const Trace trace = scene.trace(actor);
    if (trace) [[unlikely]] {
        for (const char* key : {"id", "npc", "scene", "at", "count", "spread"})
            trace.setting(details.spawn->key, key, 0);
    }
    actor.home = home;
    actor.hp = trace.setting(role.definition->key, "hp", actor.stats().hp);
    actor.state = first_state(role);
    actor.since = scene.now;
    if (role.npc != nullptr) details.npc = role.npc->id;
    if (trace.setting(role.definition->key, "life_ms", actor.stats().life.ms) > 0) {
        details.expires = scene.now + actor.stats().life.ticks;
    }
    if (role.script != nullptr) scene.edit_extras(slot).routine.script_is_new = true;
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
        scene.trace(actor).setting(details.spawn->key, "respawn_ms", details.spawn->respawn.ms);
        actor.due = details.spawn->respawn ? scene.now + details.spawn->respawn.ticks : never;
    }
    wind_up(scene, slot);
    leave_fights(scene, slot);
    scene.place(slot, actor.cell);

    Event death{
        .kind = EventKind::death, .cell = actor.cell, .flag = details.attacks > scene.extras(slot).routine.aids};
    if (details.first_struck) death.amount = (scene.now - details.first_struck).n;
    if (killer != no_slot) {
        death.other = scene.actor(killer).id;
        details.killer = earner(scene, killer).id;
        // A harvest is nobody's kill.
        if (!actor.role->untouchable) death.other_subject = earner(scene, killer).role->subject;
        scene.notices.push_back({Notice::Kind::made_kill, killer, slot});
    }
    scene.emit(actor, death);
    dismiss_summons(scene, slot);
}

void relocate(Scene& scene, Slot slot, Cell to) {
    const Actor& actor = scene.actor(slot);
    scene.place(slot, to);
    scene.emit(actor, {.kind = EventKind::move, .cell = to});
    if (actor.lists != 0) clear_shunners(scene, slot);
}

Cell open_cell_near(const Scene& scene, Cell cell) {
    // A scene that anybody can be in has an open cell.
    return scene.grid.nearest_open(scene.grid.bounds().clamp(cell)).value_or(cell);
}

void forget_old_fight(Scene& scene, Slot slot) {
    const Actor& actor = scene.actor(slot);
    if (actor.hp >= actor.stats().hp && scene.lists(slot).hate.empty() && scene.details(slot).first_struck) {
        scene.edit_details(slot).first_struck = {};
    }
}

} // namespace npcsim
