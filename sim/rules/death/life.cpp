#include "rules/death/life.hpp"

#include "rules/death/lasting_effects.hpp"
#include "rules/death/rewards.hpp"
#include "rules/effects/reactions.hpp"
#include "rules/formulas/context.hpp"
#include "rules/hate/sides.hpp"
#include "rules/pacing/pacing.hpp"
#include "rules/resources/resources.hpp"
#include "rules/skills/warmups.hpp"
#include "rules/statuses/statuses.hpp"
#include "rules/summons/summons.hpp"
#include "rules/summons/travel.hpp"

#include <utility>

namespace npcsim {
namespace {

/// An NPC's home is drawn anew for each life. A player keeps its first home, and a pet that has travelled to
/// another scene keeps the cell where it arrived.
Cell spawn_cell(const Scene& scene, const Actor& actor, const ColdState& cold_state) {
    const Rect& area = cold_state.spawn->area;
    if (cold_state.lives > 0 && (actor.role->is_player() || cold_state.spawn->scene != scene.plan.index))
        return actor.home;
    if (area.left == area.right && area.top == area.bottom) return cell_at(area.left, area.top);
    Rolls rolls = scene.dice.rolls(actor.id, Purpose::spawn_cell, cold_state.lives + 1);
    return scene.grid.random_open(area, rolls);
}

State first_state(const Role& role) {
    if (role.is_player()) return State::stand;
    if (role.noncombatant) return State::standby;
    if (role.can_be_dormant) return State::dormant;
    return role.shells ? State::artillery : State::idle;
}

void clear_old_life(Scene& scene, ActorHandle handle) {
    const State state = scene.actor(handle).state;
    assign_fields(scene.edit_self(handle), FieldValues{});
    scene.edit_self(handle).state = state; // the spawn event reports the old state
    if (scene.actor(handle).optional_state != 0) {
        OptionalState& optional_state = scene.edit_optional_state(handle);
        const Name script = optional_state.identity.script;
        optional_state.clear();
        optional_state.identity.script = script;
        scene.refresh_role(handle);
    }
    ColdState& cold_state = scene.edit_cold_state(handle);
    const ColdState old = cold_state;
    cold_state = {};
    cold_state.spawn = old.spawn;
    cold_state.lives = old.lives;
    cold_state.drops = old.drops;
    if (scene.actor(handle).combat_lists == 0) return;
    CombatLists& combat_lists = scene.edit_combat_lists(handle);
    CombatListState::each_list([&](auto list) { (combat_lists.*list).clear(); });
    scene.trim_combat_lists(handle);
}

/// Tells the scripts of those who targeted the dead actor, ends its statuses and casts, and counts the death.
void clean_up_after_death(Scene& scene, ActorHandle handle) {
    const Actor& actor = scene.actor(handle);
    for (const ActorHandle hater : scene.combat_lists(handle).links.haters) {
        if (scene.actor(hater).target == actor.id) scene.queue_script_call({Hook::target_dead, hater, actor.id});
    }
    if (actor.optional_state != 0) {
        clear_statuses(scene, handle);
        OptionalState& optional_state = scene.edit_optional_state(handle);
        optional_state.tactics.paused_since = {};
        optional_state.orders.clear();
        optional_state.in_flight.clear();
        optional_state.warmup = {};
        optional_state.ai_memory.deferred = {};
    }
    const std::vector<std::int32_t>& counted = scene.plan.counted_types;
    if (actor.role->is_player() || scene.optional_state(handle).identity.despawned) return;
    if (!std::binary_search(counted.begin(), counted.end(), actor.role->npc->id)) return;
    auto deaths = scene.table_entry<DeathCount>(actor.role->npc->id);
    ++deaths.count;
    scene.set_table_entry(deaths);
}

/// Gives a new life its passives and its pools. It starts at the full HP that the passives make.
void equip(Scene& scene, ActorHandle handle) {
    const Actor& actor = scene.actor(handle);
    if (!actor.role->loadout->passives.empty()) {
        apply_passives(scene, handle);
        scene.edit_self(handle).hp = actor.stats().hp;
        scene.edit_self(handle).regen_due = {};
        scene.edit_optional_state(handle).pools.clear();
    }
    fill_pools(scene, handle);
    if (actor.role->loadout->has_entries_for(When::spawn)) scene.edit_optional_state(handle).rotation.is_new = true;
}

/// Lets the statuses and the priority list of the victim, and the statuses of its killer, respond to a death.
void respond_to_death(Scene& scene, ActorHandle handle, ActorHandle killer) {
    if (scene.optional_state(handle).identity.despawned) return;
    react(scene, handle, {ReactsTo::dies, killer});
    if (killer != no_actor) react(scene, killer, {ReactsTo::kills, handle});
    if (scene.actor(handle).role->loadout->has_entries_for(When::death))
        scene.notices.push_back({Notice::Kind::died, handle, killer});
}

} // namespace

Period respawn_time(Scene& scene, ActorHandle handle) {
    const Actor& actor = scene.actor(handle);
    const Amount& respawn = scene.cold_state(handle).spawn->respawn;
    // Attacks are numbered from 1, so these dice belong to the life alone.
    const DiceKey dice{actor.id, scene.cold_state(handle).occasion(0)};
    const Trace trace = scene.trace(actor);
    const Period wait = FormulaContext{.scene = scene, .self = handle, .dice = dice, .trace = trace}.period(respawn);
    trace.setting(scene.cold_state(handle).spawn->key, "respawn_ms", wait.ms);
    return wait;
}

void populate(Scene& scene) {
    for (const Spawn* spawn : scene.plan.spawns) {
        for (std::uint32_t i = 0; i < spawn->count; ++i) {
            spawn_actor(scene, scene.add(ActorId{number_of(spawn->first) + i}, *spawn));
        }
    }
}

void spawn_actor(Scene& scene, ActorHandle handle) {
    const Cell home = spawn_cell(scene, scene.actor(handle), scene.cold_state(handle));
    clear_old_life(scene, handle);
    begin_life(scene, handle, home);
    if (scene.cold_state(handle).lives == 1) return;
    const Actor& actor = scene.actor(handle);
    if (!scene.dependents.empty()) {
        mark_effects_as_past(scene, actor.id);
        lose_as_warmup_target(scene, actor.id);
    }
    if (actor.role->is_player()) bring_pets(scene, handle);
}

void revive(Scene& scene, ActorHandle handle) {
    const Actor& actor = scene.actor(handle);
    if (actor.alive() || is_dynamic(actor.id) || (actor.state == State::recycle && !reserve_room(scene))) return;
    pay_outstanding_reward(scene, handle);
    spawn_actor(scene, handle);
}

void begin_life(Scene& scene, ActorHandle handle, Cell home) {
    Actor& actor = scene.edit(handle);
    ColdState& cold_state = scene.edit_cold_state(handle);
    const Role& role = *actor.role;
    const State old_state = actor.state;
    ++cold_state.lives;

    const Trace trace = scene.trace(actor);
    if (trace) [[unlikely]] {
        for (const char* key : {"id", "npc", "scene", "at", "count", "spread"})
            trace.setting(cold_state.spawn->key, key, 0);
    }
    actor.home = home;
    actor.hp = trace.setting(role.definition->key, "hp", actor.stats().hp);
    actor.state = first_state(role);
    actor.since = scene.now;
    if (role.npc != nullptr) cold_state.npc = role.npc->id;
    if (trace.setting(role.definition->key, "life_ms", actor.stats().life.ms) > 0) {
        cold_state.expires = scene.now + actor.stats().life.ticks;
    }
    if (role.script != nullptr) scene.edit_optional_state(handle).ai_memory.script_is_new = true;
    scene.place(handle, home);
    scene.recount(handle);
    scene.emit(actor, {.kind = EventKind::spawn,
                       .from = old_state,
                       .to = actor.state,
                       .cell = home,
                       .other_subject = owner_of(scene, handle).role->subject});
    equip(scene, handle);
    note_birth(scene, handle);
    if (cold_state.lives > 1 && role.npc != nullptr && (role.npc->map_boss || role.npc->gold)) {
        scene.emit(actor, {.kind = EventKind::announce});
    }
}

void die(Scene& scene, ActorHandle handle, ActorHandle killer) {
    Actor& actor = scene.edit(handle);
    ColdState& cold_state = scene.edit_cold_state(handle);
    actor.hp = 0;
    actor.regen_due = {};
    actor.due = scene.now + one_tick;
    if (actor.role->is_player()) {
        actor.state = State::dead;
        actor.since = scene.now;
        const Period respawn = respawn_time(scene, handle);
        actor.due = cold_state.spawn->respawn ? scene.now + respawn.ticks : never;
    }
    respond_to_death(scene, handle, killer);
    clean_up_after_death(scene, handle);
    leave_fights(scene, handle);
    scene.place(handle, actor.cell);

    Event death{.kind = EventKind::death,
                .cell = actor.cell,
                .flag = cold_state.attacks > scene.optional_state(handle).ai_memory.support_casts};
    if (cold_state.first_hit_at) death.amount = (scene.now - cold_state.first_hit_at).n;
    if (killer != no_actor) {
        death.other = scene.actor(killer).id;
        cold_state.killer = owner_of(scene, killer).id;
        // A harvest does not count as a kill.
        if (!actor.role->noncombatant) death.other_subject = subject_for_harm(scene, killer, actor);
        const ActorHandle owner = cold_state.killer == death.other ? killer : scene.find(cold_state.killer);
        if (owner != no_actor) scene.notices.push_back({Notice::Kind::made_kill, owner, handle});
    }
    scene.emit(actor, death);
    dismiss_summons(scene, actor.id);
}

void relocate(Scene& scene, ActorHandle handle, Cell to) {
    const Actor& actor = scene.actor(handle);
    scene.place(handle, to, actor.role->is_player() ? Aspects::player_steps : Aspects::none);
    if (scene.event_sink != nullptr) ++scene.unlisted_moves;
    else scene.emit(actor, {.kind = EventKind::move, .cell = to});
    if (actor.combat_lists != 0) clear_ignored_by(scene, handle);
}

Cell open_cell_near(const Scene& scene, Cell cell) {
    // Any scene that can hold an actor has an open cell.
    return scene.grid.nearest_open(scene.grid.bounds().clamp(cell)).value_or(cell);
}

void forget_old_fight(Scene& scene, ActorHandle handle) {
    const Actor& actor = scene.actor(handle);
    if (actor.hp >= actor.stats().hp && scene.combat_lists(handle).hate.empty() &&
        scene.cold_state(handle).first_hit_at) {
        scene.edit_cold_state(handle).first_hit_at = {};
    }
}

} // namespace npcsim
