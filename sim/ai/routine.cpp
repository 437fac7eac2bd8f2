#include "ai/routine.hpp"

#include "ai/bots/fighting.hpp"
#include "ai/npc/leash.hpp"
#include "ai/states/wander.hpp"
#include "ai/targets.hpp"

namespace npcsim {
namespace {

bool may_see_enemy(const Turn& turn, const SpatialIndex& others) {
    return turn.role.aggro_radius >= 0 && others.any_within(turn.self.cell, turn.role.aggro_radius);
}

/// Runs after an enemy that is out of range, or waits for the next attack on one that is in range.
bool close_in_or_wait(Turn& turn, const Actor& enemy, bool is_in_range) {
    if (!is_valid_enemy(turn.self, enemy)) return false;
    if (is_in_range) return !turn.reached(turn.self.attack_ready);
    if (!can_reach(turn.scene, turn.self, enemy.cell)) return false;
    if (turn.reached(turn.self.step_ready)) run_towards(turn, enemy.cell);
    return true;
}

bool wanders_on(Turn& turn) {
    if (turn.has_enemy() || turn.scene.wake_filter().npcs_fight_npcs || may_see_enemy(turn, turn.scene.players()))
        return false;
    Wander::act(turn);
    return true;
}

bool npc_fights_on(Turn& turn) {
    const KeyedList<HateEntry>& hate = turn.combat_lists().hate;
    const ActorHandle handle = hate.size() == 1 ? hate.begin()->handle : choose_target(turn);
    if (handle == no_actor) return false;
    const Actor& enemy = turn.scene.actor(handle);
    const bool is_in_range = in_range(turn, enemy);
    const ColdState& cold_state = turn.cold_state();
    return enemy.id == turn.self.target && is_in_range == (turn.self.state == State::attack) &&
           !cold_state.wants_to_flee && !(turn.stats.give_up && turn.reached(cold_state.give_up_at)) &&
           !is_at_end_of_leash(turn) && close_in_or_wait(turn, enemy, is_in_range);
}

bool hunter_fights_on(Turn& turn) {
    if (turn.self.target == ActorId::none) return false;
    // A player's hate list holds only its target.
    const Actor& enemy = turn.scene.actor(turn.combat_lists().hate.begin()->handle);
    return within(turn.self.cell, enemy.cell, turn.stats.alert_radius) &&
           close_in_or_wait(turn, enemy, in_range(turn, enemy));
}

// A hunter without combat lists would have to take some from the scene's pool, for its path.
bool hunter_roams_on(Turn& turn) {
    const Links& links = turn.combat_lists().links;
    if (turn.self.combat_lists == 0 || turn.self.target != ActorId::none || !links.haters.empty() ||
        !links.loot.empty() || turn.self.has_hp_below(turn.stats.rest_percent) ||
        may_see_enemy(turn, turn.scene.npcs()))
        return false;
    roam_randomly(turn);
    return true;
}

bool carries_on(Turn& turn) {
    switch (turn.self.state) {
    case State::wander: return wanders_on(turn);
    case State::chase:
    case State::attack: return npc_fights_on(turn);
    case State::fight: return hunter_fights_on(turn);
    case State::roam: return hunter_roams_on(turn);
    default: return false;
    }
}

} // namespace

[[gnu::flatten]] Tick try_routine_visit(Scene& scene, ActorHandle handle, Walks& walks) {
    const Actor& actor = scene.actor(handle);
    if (actor.optional_state != 0 || !actor.present() || !actor.role->has_routine_visits || scene.tracers != nullptr)
        return not_routine;
    Turn turn(scene, handle, walks);
    return (actor.regen_due && turn.reached(actor.regen_due)) || !carries_on(turn) ? not_routine : turn.wake;
}

} // namespace npcsim
