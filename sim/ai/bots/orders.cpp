#include "ai/bots/orders.hpp"

#include "ai/attacking.hpp"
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
    if (!within(turn.self.cell, cell, turn.role.range_of(skill))) return approach(turn, cell);
    if (!turn.self.exposed()) return false;
    if (attack_is_ready(turn) && skill_is_ready(turn, skill)) {
        use_skill(turn, skill, cell, enemy);
        finish_order(turn);
        turn.wake_next_tick();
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
    case State::told_to_stop: return true;
    default: return false;
    }
    if (!under_way) finish_order(turn);
    return under_way;
}

} // namespace npcsim
