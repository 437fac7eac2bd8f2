#include "ai/engagement.hpp"

#include "ai/leash.hpp"
#include "ai/tactics.hpp"
#include "ai/targets.hpp"
#include "rules/life.hpp"

namespace npcsim {
namespace {

constexpr std::int64_t opening_hate = 50;

Slot nearest_fightable(const Turn& turn) {
    return nearest_hated(turn, [&](const Actor& other) { return is_fightable(turn.scene, turn.self, other); });
}

// To run from one whom it cannot fight would be to die without healing.
bool must_flee(const Turn& turn) {
    if (!turn.details().wants_to_flee || !turn.has_enemy()) return false;
    return !turn.ai().heal_on_return || nearest_fightable(turn) != no_slot;
}

Slot enemy_to_answer(Turn& turn) {
    if (turn.ai().target != Targeting::hate || is_taunted(turn)) return choose_target(turn);
    return nearest_fightable(turn);
}

Slot enemy_of_master(const Turn& turn) {
    const Slot master = master_slot(turn.scene, turn.slot);
    const Slot enemy = master == no_slot ? no_slot : turn.scene.find(turn.scene.lists(master).links.shown_target);
    if (enemy == no_slot) return no_slot;
    const Actor& other = turn.scene.actor(enemy);
    const bool will_do =
        is_hostile(turn.self, other) && is_fightable(turn.scene, turn.self, other) && !turn.shuns(other);
    return will_do ? enemy : no_slot;
}

Slot stranger_to_pick_on(const Turn& turn) {
    if (!turn.profile("aggressive", turn.ai().aggressive)) return no_slot;
    return nearest_in_sight(turn, [&](const Actor& other) {
        return (is_worth_chasing(turn, other.cell) || in_attack_range(turn.self, other)) && !turn.shuns(other);
    });
}

/// The chase has failed. Without a memory of that, the NPC would go out again at once, for ever.
Exit break_off(Turn& turn, Reason reason) {
    if (const Slot target = target_slot(turn); target != no_slot) shun(turn.scene, turn.slot, target);
    return {State::go_home, reason};
}

bool chase_is_too_long(Turn& turn, bool is_chasing) {
    turn.profile("pursue_ms", turn.ai().pursue.ms);
    const Tick began = turn.extras().tactics.chase_began;
    if (is_chasing != static_cast<bool>(began)) turn.edit_extras().tactics.chase_began = is_chasing ? turn.now : Tick{};
    return is_chasing && began && turn.reached(began + turn.ai().pursue.ticks);
}

/// The state that its distance from its target calls for.
Exit close_with(Turn& turn, Slot enemy) {
    Exit next{State::chase, Reason::out_of_range};
    if (turn.role.plans) next = planned_stance(turn, enemy);
    else if (in_range(turn, turn.scene.actor(enemy))) next = {State::attack, Reason::in_range};

    if (next.to == State::go_home) return break_off(turn, next.reason);
    if (turn.ai().pursue && chase_is_too_long(turn, next.to == State::chase || next.to == State::detour))
        return break_off(turn, Reason::pursuit_timeout);
    return next;
}

Exit begin_fight(Turn& turn, Slot enemy, Reason reason) {
    add_hate(turn.scene, turn.slot, enemy, opening_hate);
    turn.self.target = turn.scene.actor(enemy).id;
    if (const Period& patience = turn.own("give_up_ms", turn.npc().give_up))
        turn.edit_details().give_up_at = turn.now + patience.ticks;
    drop_anchor(turn);
    return {close_with(turn, enemy).to, reason};
}

bool out_of_patience(Turn& turn) {
    if (!turn.own("give_up_ms", turn.npc().give_up)) return false;
    // A fight that began with a flight starts its clock only now.
    if (!turn.details().give_up_at) turn.edit_details().give_up_at = turn.now + turn.npc().give_up.ticks;
    return turn.reached(turn.details().give_up_at);
}

} // namespace

Exit look_for_fight(Turn& turn) {
    const bool fights = turn.profile("fight", turn.ai().fight) != Fight::none;
    if (turn.has_enemy()) {
        if (must_flee(turn)) return {State::flee, Reason::low_hp};
        const Reason alarm = turn.extras().tactics.alarm;
        if (!fights) {
            renew_if_helpless(turn);
            forget_fight(turn);
            turn.wake_next_tick(); // when it may fall asleep
        } else if (const Slot enemy = enemy_to_answer(turn); enemy != no_slot) {
            return begin_fight(turn, enemy, alarm != Reason::none ? alarm : Reason::has_enemy);
        }
    }
    if (!fights) return {};
    if (const Slot enemy = turn.ai().defends_master ? enemy_of_master(turn) : no_slot; enemy != no_slot)
        return begin_fight(turn, enemy, Reason::master_fights);
    if (const Slot enemy = stranger_to_pick_on(turn); enemy != no_slot) {
        return begin_fight(turn, enemy,
                           turn.scene.actor(enemy).role->is_player() ? Reason::player_in_sight : Reason::npc_in_sight);
    }
    return turn.has_enemy() ? Exit{State::go_home, Reason::enemy_out_of_reach} : Exit{};
}

Exit carry_on_fight(Turn& turn) {
    if (must_flee(turn)) return {State::flee, Reason::low_hp};
    const Slot enemy = choose_target(turn);
    if (enemy == no_slot) return break_off(turn, turn.has_enemy() ? Reason::enemy_out_of_reach : Reason::no_enemy);
    turn.self.target = turn.scene.actor(enemy).id;
    if (is_at_end_of_leash(turn)) return break_off(turn, Reason::leashed);
    if (out_of_patience(turn)) return break_off(turn, Reason::gave_up);
    return close_with(turn, enemy);
}

void forget_fight(Turn& turn) {
    forget_enemies(turn.scene, turn.slot);
    forget_old_fight(turn.scene, turn.slot);
    Details& details = turn.edit_details();
    details.give_up_at = {};
    details.wants_to_flee = details.has_fled = false;
    details.path_from = details.path_to = {};
    if (turn.self.extras != 0) turn.edit_extras().tactics = {};
}

void renew_if_wounded(Turn& turn) {
    if (!turn.self.alive() || !turn.profile("heal_on_return", turn.ai().heal_on_return)) return;
    if (turn.self.hp < turn.stats.hp || !turn.extras().statuses.empty())
        turn.scene.intents.renewals.push_back(turn.slot);
}

void renew_if_helpless(Turn& turn) {
    if (turn.role.is_player() || !turn.ai().heal_on_return) return;
    if (turn.self.state == State::walk_home || (turn.has_enemy() && nearest_fightable(turn) == no_slot))
        renew_if_wounded(turn);
}

} // namespace npcsim
