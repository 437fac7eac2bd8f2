#include "engine/commands.hpp"

#include "ai/bots/fighting.hpp"
#include "rules/death/lasting_effects.hpp"
#include "rules/death/life.hpp"
#include "rules/hate/hate.hpp"
#include "rules/resources/resources.hpp"
#include "rules/skills/warmups.hpp"
#include "rules/statuses/over_time.hpp"
#include "rules/statuses/statuses.hpp"
#include "rules/summons/summons.hpp"
#include "rules/summons/travel.hpp"
#include "rules/triggers/actions.hpp"

namespace npcsim {
namespace {

/// Drops whatever a player was doing, and puts it in `state`.
void interrupt(Scene& scene, ActorHandle handle, State state) {
    forget_enemies(scene, handle);
    Actor& player = scene.edit(handle);
    player.state = state;
    player.since = scene.now;
    player.due = {};
    ColdState& cold_state = scene.edit_cold_state(handle);
    cold_state.path_from = cold_state.path_to = cold_state.aim = {};
    cold_state.ordered_skill = Name::none;
    if (player.optional_state != 0) scene.edit_optional_state(handle).ai_memory.interaction = ActorId::none;
}

void order_interaction(Scene& scene, ActorHandle handle, State state, ActorId other) {
    interrupt(scene, handle, state);
    scene.edit_optional_state(handle).ai_memory.interaction = other;
}

/// Ends a departing actor's fights, its lasting effects, its warm-up, and all that is in flight towards it.
void depart(Scene& scene, ActorHandle handle) {
    leave_fights(scene, handle);
    end_lasting_effects(scene, scene.actor(handle).id);
    if (scene.actor(handle).optional_state == 0) return;
    scene.edit_optional_state(handle).warmup = {};
    scene.edit_optional_state(handle).in_flight.clear();
}

/// After a teleport or a logout, cancels every order except an order to stand still.
void reset_orders(Scene& scene, ActorHandle handle) {
    interrupt(scene, handle, scene.actor(handle).state == State::ordered_stop ? State::ordered_stop : State::stand);
}

void order_at_cell(Scene& scene, ActorHandle handle, State state, Cell cell) {
    interrupt(scene, handle, state);
    scene.edit_cold_state(handle).aim = cell;
}

/// If the target is not in the scene and alive, the order ends at the player's next turn.
void order_at_enemy(Scene& scene, ActorHandle handle, State state, ActorId target) {
    interrupt(scene, handle, state);
    const ActorHandle enemy = scene.find(target);
    if (enemy == no_actor || !scene.actor(enemy).present() || scene.actor(enemy).role->noncombatant) return;
    if (is_hostile(scene.actor(handle), scene.actor(enemy))) set_target(scene, handle, enemy);
}

void order_cast(Scene& scene, ActorHandle handle, const Command& command) {
    const Actor& player = scene.actor(handle);
    const ActorId target = command.target != ActorId::none ? command.target : player.target;
    if (command.skill->is_support) {
        order_interaction(scene, handle, State::ordered_support, command.target);
    } else if (command.to || target == ActorId::none) {
        order_at_cell(scene, handle, State::ordered_cast_at_cell,
                      scene.grid.bounds().clamp(command.to.value_or(player.cell)));
    } else {
        order_at_enemy(scene, handle, State::ordered_cast, target);
    }
    scene.edit_cold_state(handle).ordered_skill = command.skill->name;
}

void command_player(Scene& scene, ActorHandle handle, const Command& command) {
    const Cell here = scene.actor(handle).cell;
    const Cell to = command.to ? open_cell_near(scene, *command.to) : here;
    switch (command.action) {
    case Action::move: order_at_cell(scene, handle, State::ordered_move, to); break;
    case Action::attack: order_at_enemy(scene, handle, State::ordered_attack, command.target); break;
    case Action::cast: order_cast(scene, handle, command); break;
    case Action::visit: order_interaction(scene, handle, State::ordered_visit, command.target); break;
    case Action::stop: interrupt(scene, handle, State::ordered_stop); break;
    case Action::teleport:
        reset_orders(scene, handle);
        if (to == here) break;
        relocate(scene, handle, to);
        bring_pets(scene, handle);
        break;
    default: interrupt(scene, handle, State::stand);
    }
    show_target(scene, handle);
}

/// A cast is the only order that an NPC takes.
void command_npc(Scene& scene, const Command& command) {
    apply_action(
        scene,
        {.verb = Verb::cast, .id = command.id, .skill = command.skill, .target = command.target, .at = command.to});
}

void set_online(Scene& scene, ActorHandle handle, bool online) {
    Actor& player = scene.edit(handle);
    if (player.offline != online) return;
    player.offline = !online;
    if (player.alive()) reset_orders(scene, handle);
    depart(scene, handle);
    dismiss_summons(scene, player.id);
    clear_statuses(scene, handle);
    if (online) lose_as_warmup_target(scene, player.id);
    scene.place(handle, player.cell);
    if (!player.present()) return;
    apply_passives(scene, handle);
    player.hp = std::min(player.hp, player.stats().hp);
    fit_pools(scene, handle);
}

/// Moves one actor with all its state to another scene, and returns its handle there.
ActorHandle carry(Scene& from, ActorHandle handle, Scene& to, Cell cell) {
    const ActorId id = from.actor(handle).id;
    depart(from, handle);
    // Damage and healing over time need their source in the same scene.
    remove_sources(from, handle, [&](ActorId source) { return source != id; });
    const ActorHandle arrived = to.add(id, *from.cold_state(handle).spawn);
    assign_fields(to.edit(arrived), values_of(from.actor(handle)));
    to.edit_cold_state(arrived) = from.cold_state(handle);
    to.edit_combat_lists(arrived).cooldowns = from.combat_lists(handle).cooldowns;
    to.edit_combat_lists(arrived).credits = from.combat_lists(handle).credits;
    if (from.actor(handle).optional_state != 0) to.edit_optional_state(arrived) = from.optional_state(handle);
    if (is_dynamic(id)) to.edit_optional_state(arrived).identity.wave = to.own_state().wave;
    to.refresh_role(arrived);
    to.place(arrived, cell);
    to.recount(arrived);
    lose_as_warmup_target(to, id);
    from.remove(handle);
    return arrived;
}

/// Returns whether the pet has gone. A summon's id is unique only in its own scene, so it may be taken in the other.
bool carry_pet(Scene& from, ActorHandle handle, Scene& to, Cell cell) {
    const Actor& pet = from.actor(handle);
    if (to.find(pet.id) != no_actor || (pet.state != State::recycle && !reserve_room(to))) return false;
    const ActorHandle arrived = carry(from, handle, to, cell);
    settle_in(to, arrived);
    if (to.actor(arrived).alive()) to.emit(to.actor(arrived), {.kind = EventKind::move, .cell = cell});
    return true;
}

} // namespace

void run_command(Scene& scene, ActorHandle handle, const Command& command) {
    const Actor& actor = scene.actor(handle);
    switch (command.action) {
    case Action::logout: set_online(scene, handle, false); break;
    case Action::login: set_online(scene, handle, true); break;
    case Action::kill:
        if (actor.alive()) die(scene, handle, no_actor);
        break;
    case Action::spawn: revive(scene, handle); break;
    case Action::script: swap_script(scene, handle, command.script); break;
    default:
        if (!actor.role->is_player()) command_npc(scene, command);
        else if (actor.present()) command_player(scene, handle, command);
    }
}

std::vector<ActorId> transfer_player(Scene& from, ActorHandle handle, Scene& to, Cell cell) {
    if (from.actor(handle).alive()) reset_orders(from, handle);
    std::vector<ActorId> travellers{from.actor(handle).id};
    const Actor& player = to.actor(carry(from, handle, to, cell));
    if (player.alive()) to.emit(player, {.kind = EventKind::move, .cell = cell});
    // The list grows as pets bring their own.
    for (std::size_t next = 0; next < travellers.size(); ++next) {
        const ActorId master = travellers[next];
        for (const ActorHandle pet : travelling_minions(from, master)) {
            const ActorId id = from.actor(pet).id;
            if (carry_pet(from, pet, to, cell)) travellers.push_back(id);
        }
        dismiss_summons(from, master);
    }
    return travellers;
}

} // namespace npcsim
