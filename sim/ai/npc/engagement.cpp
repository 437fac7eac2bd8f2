#include "ai/npc/engagement.hpp"

#include "ai/npc/effort.hpp"
#include "ai/npc/leash.hpp"
#include "ai/npc/tactics.hpp"
#include "ai/targets.hpp"
#include "rules/death/life.hpp"
#include "rules/pacing/pacing.hpp"

namespace npcsim {
namespace {

constexpr std::int64_t opening_hate = 50;

ActorHandle nearest_fightable(const Turn& turn) {
    return nearest_hated(turn, [&](const Actor& other) { return is_fightable(turn.scene, turn.self, other); });
}

// An NPC that heals on return resets instead of fleeing from an unreachable enemy.
bool must_flee(const Turn& turn) {
    if (!turn.cold_state().wants_to_flee || !turn.has_enemy()) return false;
    return !turn.ai().heal_on_return || nearest_fightable(turn) != no_actor;
}

ActorHandle enemy_to_answer(Turn& turn) {
    if (turn.ai().target != Targeting::hate || is_taunted(turn)) return choose_target(turn);
    return nearest_fightable(turn);
}

ActorHandle enemy_of_master(const Turn& turn) {
    turn.watch(turn.scene.master_of(turn.handle));
    const ActorHandle master = master_handle(turn.scene, turn.handle);
    const ActorHandle enemy =
        master == no_actor ? no_actor : turn.scene.find(turn.scene.combat_lists(master).links.shown_target);
    if (enemy == no_actor) return no_actor;
    const Actor& other = turn.scene.actor(enemy);
    const bool is_eligible =
        is_hostile(turn.self, other) && is_fightable(turn.scene, turn.self, other) && !turn.ignores(other);
    if (is_eligible) return enemy;
    // A step by either of them may bring the enemy within reach.
    turn.watch(other.id);
    turn.watch(turn.self.id);
    return no_actor;
}

ActorHandle find_aggro_target(const Turn& turn) {
    if (!turn.profile("aggressive", turn.ai().aggressive)) return no_actor;
    return nearest_in_sight(turn, [&](const Actor& other) {
        return (is_worth_chasing(turn, other.cell) || in_attack_range(turn.self, other)) && !turn.ignores(other);
    });
}

/// Ends a failed chase. The NPC ignores its target from now on, or else it would set out again at once, for ever.
Exit abandon_chase(Turn& turn, Reason reason) {
    if (const ActorHandle target = target_handle(turn); target != no_actor)
        start_ignoring(turn.scene, turn.handle, target);
    return {State::go_home, reason};
}

bool chase_is_too_long(Turn& turn, bool is_chasing) {
    turn.profile("pursue_ms", turn.ai().pursue.ms);
    const Tick began = turn.optional_state().tactics.chase_began;
    if (is_chasing != static_cast<bool>(began))
        turn.edit_optional_state().tactics.chase_began = is_chasing ? effort_time(turn) : Tick{};
    return is_chasing && began && effort_reached(turn, began + turn.ai().pursue.ticks);
}

/// The state that the NPC's distance from its target calls for.
Exit state_for_distance(Turn& turn, ActorHandle enemy) {
    Exit next{State::chase, Reason::out_of_range};
    if (turn.role.plans) next = state_for_plan(turn, enemy);
    else if (in_range(turn, turn.scene.actor(enemy))) next = {State::attack, Reason::in_range};

    if (next.to == State::go_home) return abandon_chase(turn, next.reason);
    if (turn.ai().pursue && chase_is_too_long(turn, next.to == State::chase || next.to == State::detour))
        return abandon_chase(turn, Reason::pursuit_timeout);
    return next;
}

Exit begin_fight(Turn& turn, ActorHandle enemy, Reason reason) {
    add_hate(turn.scene, turn.handle, enemy, opening_hate);
    turn.self.target = turn.scene.actor(enemy).id;
    if (const Period& give_up_time = turn.own("give_up_ms", turn.stats.give_up))
        turn.edit_cold_state().give_up_at = effort_time(turn) + give_up_time.ticks;
    set_leash_anchor(turn);
    return {state_for_distance(turn, enemy).to, reason};
}

bool has_given_up(Turn& turn) {
    if (!turn.own("give_up_ms", turn.stats.give_up)) return false;
    // A fight that began with a flight starts its give-up clock only now.
    if (!turn.cold_state().give_up_at) turn.edit_cold_state().give_up_at = effort_time(turn) + turn.stats.give_up.ticks;
    return effort_reached(turn, turn.cold_state().give_up_at);
}

/// Joins the master's fight, or attacks an enemy in sight, if the NPC's profile says so.
[[gnu::always_inline]] inline Exit begin_new_fight(Turn& turn) {
    if (const ActorHandle enemy = turn.ai().defends_master ? enemy_of_master(turn) : no_actor; enemy != no_actor)
        return begin_fight(turn, enemy, Reason::master_fights);
    const ActorHandle enemy = find_aggro_target(turn);
    if (enemy == no_actor) return {};
    return begin_fight(turn, enemy,
                       turn.scene.actor(enemy).role->is_player() ? Reason::player_in_sight : Reason::npc_in_sight);
}

/// Whether a think is worth a visit. If not, whatever changes that will wake the NPC.
bool may_find_fight(const Turn& turn) {
    if (turn.has_enemy() || turn.trace || turn.scene.master_of(turn.handle) != ActorId::none) return true;
    return turn.ai().aggressive && (may_fight_npcs(turn.scene, turn.role) ||
                                    turn.scene.players().any_within(turn.self.cell, turn.stats.alert_radius));
}

/// For an NPC in a fight that has nobody left to attack.
Exit look_around_or_return(Turn& turn) {
    if (turn.profile("look_before_return", turn.ai().look_before_return) && !is_at_end_of_leash(turn)) {
        if (turn.optional_state().tactics.chase_began) turn.edit_optional_state().tactics.chase_began = {};
        if (const Exit next = begin_new_fight(turn)) return next;
    }
    return abandon_chase(turn, turn.has_enemy() ? Reason::enemy_out_of_reach : Reason::no_enemy);
}

} // namespace

Exit look_for_fight(Turn& turn) {
    if (turn.ai().think && !(may_find_fight(turn) && turn.reached(next_think(turn.scene, turn.handle, turn.now))))
        return {};
    const bool fights = turn.profile("fight", turn.ai().fight) != Fight::none;
    if (turn.has_enemy()) {
        if (must_flee(turn)) return {State::flee, Reason::low_hp};
        const Reason alarm = turn.optional_state().tactics.alarm;
        if (!fights) {
            reset_if_no_enemy_reachable(turn);
            forget_fight(turn);
            turn.wake_next_tick(); // the NPC may go dormant then
        } else if (const ActorHandle enemy = enemy_to_answer(turn); enemy != no_actor) {
            return begin_fight(turn, enemy, alarm != Reason::none ? alarm : Reason::has_enemy);
        }
    }
    if (!fights) return {};
    if (const Exit next = begin_new_fight(turn)) return next;
    return turn.has_enemy() ? Exit{State::go_home, Reason::enemy_out_of_reach} : Exit{};
}

Exit continue_fight(Turn& turn) {
    if (must_flee(turn)) return {State::flee, Reason::low_hp};
    const ActorHandle enemy = choose_target(turn);
    if (enemy == no_actor) return look_around_or_return(turn);
    turn.self.target = turn.scene.actor(enemy).id;
    if (is_at_end_of_leash(turn)) return abandon_chase(turn, Reason::leashed);
    if (has_given_up(turn)) return abandon_chase(turn, Reason::gave_up);
    return state_for_distance(turn, enemy);
}

void forget_fight(Turn& turn) {
    forget_enemies(turn.scene, turn.handle);
    forget_old_fight(turn.scene, turn.handle);
    ColdState& cold_state = turn.edit_cold_state();
    cold_state.give_up_at = {};
    cold_state.wants_to_flee = cold_state.has_fled = false;
    cold_state.path_from = cold_state.path_to = {};
    if (turn.self.optional_state != 0) turn.edit_optional_state().tactics = {};
}

void reset_if_wounded(Turn& turn) {
    if (!turn.self.alive() || !turn.profile("heal_on_return", turn.ai().heal_on_return)) return;
    if (turn.self.hp < turn.stats.hp || has_timed_status(turn.scene, turn.handle))
        turn.scene.intents.evade_resets.push_back(turn.handle);
}

void reset_if_no_enemy_reachable(Turn& turn) {
    if (turn.role.is_player() || !turn.ai().heal_on_return) return;
    if (turn.self.state == State::walk_home || (turn.has_enemy() && nearest_fightable(turn) == no_actor))
        reset_if_wounded(turn);
}

} // namespace npcsim
