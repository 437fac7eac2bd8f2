#include "engine/commands.hpp"

#include "ai/bots/habits.hpp"
#include "rules/life.hpp"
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
    if (enemy != no_slot && scene.actor(enemy).present()) set_target(scene, slot, enemy);
}

void order_cast(Scene& scene, Slot slot, const Command& command) {
    const Actor& player = scene.actor(slot);
    const ActorId target = command.target != ActorId::none ? command.target : player.target;
    if (command.to || target == ActorId::none) {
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
    case Action::stop: interrupt(scene, slot, State::told_to_stop); break;
    case Action::teleport:
        start_afresh(scene, slot);
        if (to != here) relocate(scene, slot, to);
        break;
    default: interrupt(scene, slot, State::stand);
    }
    show_target(scene, slot);
}

void set_online(Scene& scene, Slot slot, bool online) {
    Actor& player = scene.edit(slot);
    if (player.offline != online) return;
    player.offline = !online;
    if (player.alive()) start_afresh(scene, slot);
    leave_fights(scene, slot);
    scene.place(slot, player.cell);
}

/// Players count where they start even while they are away, so that there is always room to come back.
std::uint32_t population(const Scene& scene) {
    std::uint32_t count = scene.plan.player_count;
    for (const Slot slot : scene.by_id()) {
        const Actor& actor = scene.actor(slot);
        const bool counts = actor.role->is_player() ? scene.details(slot).spawn->scene != scene.plan.index
                                                    : actor.state != State::recycle;
        count += counts ? 1 : 0;
    }
    return count;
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
    case Action::spawn:
        if (!actor.alive() && (actor.state != State::recycle || claim_room(scene, actor))) give_birth(scene, slot);
        break;
    default:
        if (actor.present()) command_player(scene, slot, command);
    }
}

bool claim_room(Scene& scene, const Actor& asker) {
    const auto limit = static_cast<std::uint32_t>(scene.plan.max_objects);
    if (limit == 0 || population(scene) < limit) return true;
    scene.emit(asker, {.kind = EventKind::refusal});
    return false;
}

Slot carry_over(Scene& from, Slot slot, Scene& to, Cell cell) {
    if (from.actor(slot).alive()) start_afresh(from, slot);
    leave_fights(from, slot);
    const Slot arrived = to.add(from.actor(slot).id, *from.details(slot).spawn);
    assign_fields(to.edit(arrived), values_of(from.actor(slot)));
    to.edit_details(arrived) = from.details(slot);
    to.edit_lists(arrived).cooldowns = from.lists(slot).cooldowns;
    to.place(arrived, cell);
    from.remove(slot);
    return arrived;
}

Cell open_cell_near(const Scene& scene, Cell cell) {
    // A scene that anybody can be in has an open cell.
    return scene.grid.nearest_open(scene.grid.bounds().clamp(cell)).value_or(cell);
}

} // namespace npcsim
