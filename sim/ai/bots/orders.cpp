#include "ai/bots/orders.hpp"

#include "ai/attacking.hpp"
#include "ai/bots/chores.hpp"
#include "ai/bots/habits.hpp"
#include "ai/targets.hpp"
#include "ai/walking.hpp"
#include "world/hate.hpp"

namespace npcsim {
namespace {

void finish_order(Turn& turn) {
    forget_enemies(turn.scene, turn.slot);
    take_up(turn, State::stand);
    turn.edit_details().told_skill = Name::none;
    if (turn.self.extras != 0) turn.edit_extras().routine.errand = ActorId::none;
}

/// Runs towards a cell, unless there is no way.
bool approach(Turn& turn, Cell cell) {
    if (!turn.scene.grid.is_open(cell) || !can_reach(turn.scene, turn.self, cell)) return false;
    run_towards(turn, cell);
    return true;
}

bool obey_move(Turn& turn) { return turn.self.cell != turn.details().aim && approach(turn, turn.details().aim); }

bool obey_attack(Turn& turn) {
    const Slot enemy = target_slot(turn);
    if (enemy == no_slot || !turn.scene.actor(enemy).exposed()) return false;
    const Actor& npc = turn.scene.actor(enemy);
    // From a safe zone no blow counts, so it first runs out.
    if (!turn.self.exposed() || !in_range(turn, npc)) return approach(turn, npc.cell);
    attack(turn, enemy);
    return true;
}

bool obey_cast(Turn& turn) {
    const Slot enemy = target_slot(turn);
    const bool at_enemy = turn.self.state == State::told_to_cast;
    if (turn.stats.attack_max == 0 || (at_enemy && (enemy == no_slot || !turn.scene.actor(enemy).exposed())))
        return false;
    const Skill& skill = turn.scene.content.skill_named(turn.details().told_skill);
    const Cell cell = at_enemy ? turn.scene.actor(enemy).cell : turn.details().aim;
    const int range = turn.role.range_of(skill);
    if (at_enemy ? !reaches(turn.self, turn.scene.actor(enemy), range) : !within(turn.self.cell, cell, range))
        return approach(turn, cell);
    if (!turn.self.exposed()) return false;
    if (attack_is_ready(turn) && skill_is_ready(turn, skill)) {
        use_skill(turn, skill, cell, enemy);
        finish_order(turn);
        turn.wake_next_tick();
    }
    return true;
}

/// Without a target it is for whoever needs it most, or else for the player itself.
bool obey_aid(Turn& turn) {
    turn.wake_next_tick();
    const Skill& skill = turn.scene.content.skill_named(turn.details().told_skill);
    const ActorId named = turn.extras().routine.errand;
    Slot ally = named != ActorId::none ? turn.scene.find(named) : beneficiary(turn, skill);
    if (skill.target == SkillTarget::self || (ally == no_slot && named == ActorId::none)) ally = turn.slot;
    if (ally == no_slot || !turn.scene.actor(ally).present()) return false;
    const Actor& receiver = turn.scene.actor(ally);
    if (!reaches(turn.self, receiver, turn.role.range_of(skill))) return approach(turn, receiver.cell);
    if (turn.reached(turn.self.attack_ready) && skill_is_ready(turn, skill)) {
        use_skill(turn, skill, receiver.cell, ally);
        finish_order(turn);
    }
    return true;
}

} // namespace

bool obey(Turn& turn) {
    bool under_way = false;
    switch (turn.self.state) {
    case State::told_to_move: under_way = obey_move(turn); break;
    case State::told_to_attack: under_way = obey_attack(turn); break;
    case State::told_to_cast:
    case State::told_to_cast_at_cell: under_way = obey_cast(turn); break;
    case State::told_to_aid: under_way = obey_aid(turn); break;
    case State::told_to_visit: under_way = run_errand(turn); break;
    case State::told_to_stop: return true;
    default: return false;
    }
    if (!under_way) finish_order(turn);
    return under_way;
}

} // namespace npcsim
