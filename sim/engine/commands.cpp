#include "engine/commands.hpp"

#include "ai/bots/habits.hpp"
#include "rules/deeds.hpp"
#include "rules/life.hpp"
#include "rules/summons.hpp"
#include "world/hate.hpp"

namespace npcsim {
namespace {

/// Drops whatever a player was doing, for `state`.
void interrupt(Scene& scene, Slot slot, State state) {
    forget_enemies(scene, slot);
    Actor& player = scene.edit(slot);
    player.state = state;
    player.since = scene.now;
    player.due = {};
    Details& details = scene.edit_details(slot);
    details.path_from = details.path_to = details.aim = {};
    details.told_skill = Name::none;
    if (player.extras != 0) scene.edit_extras(slot).routine.errand = ActorId::none;
}

void order_errand(Scene& scene, Slot slot, State state, ActorId other) {
    interrupt(scene, slot, state);
    scene.edit_extras(slot).routine.errand = other;
}

/// Its summons and its warm-up do not last while it is away.
void depart(Scene& scene, Slot slot) {
    leave_fights(scene, slot);
    dismiss_summons(scene, slot);
    if (scene.actor(slot).extras != 0) scene.edit_extras(slot).warmup = {};
}

/// After a teleport or a logout: every order is void but one to stand still.
void start_afresh(Scene& scene, Slot slot) {
    interrupt(scene, slot, scene.actor(slot).state == State::told_to_stop ? State::told_to_stop : State::stand);
}

void order_at_cell(Scene& scene, Slot slot, State state, Cell cell) {
    interrupt(scene, slot, state);
    scene.edit_details(slot).aim = cell;
}

/// Without a target that is here and alive, the order ends at the player's next turn.
void order_at_enemy(Scene& scene, Slot slot, State state, ActorId target) {
    interrupt(scene, slot, state);
    const Slot enemy = scene.find(target);
    if (enemy == no_slot || !scene.actor(enemy).present() || scene.actor(enemy).role->untouchable) return;
    if (is_hostile(scene.actor(slot), scene.actor(enemy))) set_target(scene, slot, enemy);
}

void order_cast(Scene& scene, Slot slot, const Command& command) {
    const Actor& player = scene.actor(slot);
    const ActorId target = command.target != ActorId::none ? command.target : player.target;
    if (command.skill->is_aid()) {
        order_errand(scene, slot, State::told_to_aid, command.target);
    } else if (command.to || target == ActorId::none) {
        order_at_cell(scene, slot, State::told_to_cast_at_cell,
                      scene.grid.bounds().clamp(command.to.value_or(player.cell)));
    } else {
        order_at_enemy(scene, slot, State::told_to_cast, target);
    }
    scene.edit_details(slot).told_skill = command.skill->name;
}

void command_player(Scene& scene, Slot slot, const Command& command) {
    const Cell here = scene.actor(slot).cell;
    const Cell to = command.to ? open_cell_near(scene, *command.to) : here;
    switch (command.action) {
    case Action::move: order_at_cell(scene, slot, State::told_to_move, to); break;
    case Action::attack: order_at_enemy(scene, slot, State::told_to_attack, command.target); break;
    case Action::cast: order_cast(scene, slot, command); break;
    case Action::visit: order_errand(scene, slot, State::told_to_visit, command.target); break;
    case Action::stop: interrupt(scene, slot, State::told_to_stop); break;
    case Action::teleport:
        start_afresh(scene, slot);
        if (to != here) relocate(scene, slot, to);
        break;
    default: interrupt(scene, slot, State::stand);
    }
    show_target(scene, slot);
}

/// A cast is the only order that an NPC takes.
void command_npc(Scene& scene, const Command& command) {
    carry_out(
        scene,
        {.verb = Verb::cast, .id = command.id, .skill = command.skill, .target = command.target, .at = command.to});
}

void set_online(Scene& scene, Slot slot, bool online) {
    Actor& player = scene.edit(slot);
    if (player.offline != online) return;
    player.offline = !online;
    if (player.alive()) start_afresh(scene, slot);
    depart(scene, slot);
    if (player.extras != 0) scene.edit_extras(slot).statuses.clear();
    scene.place(slot, player.cell);
}

} // namespace

void run_command(Scene& scene, Slot slot, const Command& command) {
    const Actor& actor = scene.actor(slot);
    switch (command.action) {
    case Action::logout: set_online(scene, slot, false); break;
    case Action::login: set_online(scene, slot, true); break;
    case Action::kill:
        if (actor.alive()) die(scene, slot, no_slot);
        break;
    case Action::spawn: revive(scene, slot); break;
    case Action::script: swap_script(scene, slot, command.script); break;
    default:
        if (!actor.role->is_player()) command_npc(scene, command);
        else if (actor.present()) command_player(scene, slot, command);
    }
}

Slot carry_over(Scene& from, Slot slot, Scene& to, Cell cell) {
    if (from.actor(slot).alive()) start_afresh(from, slot);
    depart(from, slot);
    const Slot arrived = to.add(from.actor(slot).id, *from.details(slot).spawn);
    assign_fields(to.edit(arrived), values_of(from.actor(slot)));
    to.edit_details(arrived) = from.details(slot);
    to.edit_lists(arrived).cooldowns = from.lists(slot).cooldowns;
    if (from.actor(slot).extras != 0) to.edit_extras(arrived) = from.extras(slot);
    to.place(arrived, cell);
    from.remove(slot);
    return arrived;
}

} // namespace npcsim
