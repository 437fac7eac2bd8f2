#include "ai/bots/orders.hpp"

#include "ai/bots/between_fights.hpp"
#include "ai/bots/fighting.hpp"
#include "ai/skills/attacking.hpp"
#include "ai/skills/support.hpp"
#include "ai/targets.hpp"
#include "ai/walking.hpp"
#include "rules/hate/hate.hpp"

namespace npcsim {
namespace {

void finish_order(Turn& turn) {
    forget_enemies(turn.scene, turn.handle);
    set_activity(turn, State::stand);
    turn.edit_cold_state().ordered_skill = Name::none;
    if (turn.self.optional_state != 0) turn.edit_optional_state().ai_memory.interaction = ActorId::none;
}

/// Runs towards a cell. Returns false if there is no path.
bool approach(Turn& turn, Cell cell) {
    if (!turn.scene.grid.is_open(cell) || !can_reach(turn.scene, turn.self, cell)) return false;
    run_towards(turn, cell);
    return true;
}

bool obey_move(Turn& turn) { return turn.self.cell != turn.cold_state().aim && approach(turn, turn.cold_state().aim); }

bool obey_attack(Turn& turn) {
    const ActorHandle enemy = target_handle(turn);
    if (enemy == no_actor || !turn.scene.actor(enemy).can_fight()) return false;
    const Actor& npc = turn.scene.actor(enemy);
    // An attack from a safe zone does nothing, so the player first runs out of the zone.
    if (!turn.self.can_fight() || !in_range(turn, npc)) return approach(turn, npc.cell);
    attack(turn, enemy);
    return true;
}

bool obey_cast(Turn& turn) {
    const ActorHandle enemy = target_handle(turn);
    const bool at_enemy = turn.self.state == State::ordered_cast;
    const Skill& skill = turn.scene.content.skill_named(turn.cold_state().ordered_skill);
    if ((skill.needs_attack && turn.stats.attack_max == 0) ||
        (at_enemy && (enemy == no_actor || !turn.scene.actor(enemy).can_fight())))
        return false;
    const Cell cell = at_enemy ? turn.scene.actor(enemy).cell : turn.cold_state().aim;
    const int range = turn.role.range_of(skill);
    if (at_enemy ? !reaches(turn.self, turn.scene.actor(enemy), range)
                 : !turn.role.is_in_range(turn.self.cell, cell, range))
        return approach(turn, cell);
    if (!turn.self.can_fight()) return false;
    if (can_use_as_ordered(turn, skill, enemy)) {
        use_skill(turn, skill, cell, enemy);
        finish_order(turn);
    }
    return true;
}

/// Without a named target, the skill goes to the ally that needs it most, or else to the player itself.
bool obey_support(Turn& turn) {
    const Skill& skill = turn.scene.content.skill_named(turn.cold_state().ordered_skill);
    const ActorId named = turn.optional_state().ai_memory.interaction;
    turn.watch(named);
    ActorHandle ally = named != ActorId::none ? turn.scene.find(named) : support_target(turn, skill);
    if (skill.target == SkillTarget::self || (ally == no_actor && named == ActorId::none)) ally = turn.handle;
    if (ally == no_actor || !turn.scene.actor(ally).present()) return false;
    const Actor& receiver = turn.scene.actor(ally);
    if (!reaches(turn.self, receiver, turn.role.range_of(skill))) return approach(turn, receiver.cell);
    if (can_use_as_ordered(turn, skill, ally)) {
        use_skill(turn, skill, receiver.cell, ally);
        finish_order(turn);
    }
    return true;
}

} // namespace

bool obey(Turn& turn) {
    bool under_way = false;
    switch (turn.self.state) {
    case State::ordered_move: under_way = obey_move(turn); break;
    case State::ordered_attack: under_way = obey_attack(turn); break;
    case State::ordered_cast:
    case State::ordered_cast_at_cell: under_way = obey_cast(turn); break;
    case State::ordered_support: under_way = obey_support(turn); break;
    case State::ordered_visit: under_way = run_interaction(turn); break;
    case State::ordered_stop: return true;
    default: return false;
    }
    if (!under_way) finish_order(turn);
    return under_way;
}

} // namespace npcsim
