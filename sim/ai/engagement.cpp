#include "ai/engagement.hpp"

#include "ai/targets.hpp"
#include "world/hate.hpp"

namespace npcsim {
namespace {

constexpr std::int64_t opening_hate = 50;

bool must_flee(const Turn& turn) { return turn.details().wants_to_flee && turn.has_enemy(); }

Slot player_to_pick_on(const Turn& turn) {
    if (!turn.trace.setting(turn.ai().key, "aggressive", turn.ai().aggressive)) return no_slot;
    return nearest_in_sight(turn, [&](const Actor& player) {
        const int reach = std::max(turn.stats.attack_range, turn.own("pursue_radius", turn.npc().pursue_radius));
        return within(turn.self.cell, player.cell, reach) && turn.lists().shunned.find(player.id) == nullptr;
    });
}

Exit begin_fight(Turn& turn, Slot enemy, Reason reason) {
    add_hate(turn.scene, turn.slot, enemy, opening_hate);
    turn.self.target = turn.scene.actor(enemy).id;
    if (const Period& patience = turn.own("give_up_ms", turn.npc().give_up)) {
        turn.edit_details().give_up_at = turn.now + patience.ticks;
    }
    return {in_range(turn, turn.scene.actor(enemy)) ? State::attack : State::chase, reason};
}

bool out_of_patience(Turn& turn) {
    if (!turn.own("give_up_ms", turn.npc().give_up)) return false;
    // A fight that began with a flight starts its clock only now.
    if (!turn.details().give_up_at) turn.edit_details().give_up_at = turn.now + turn.npc().give_up.ticks;
    return turn.reached(turn.details().give_up_at);
}

/// The chase has failed. Without a memory of that, the NPC would go out again at once, for ever.
Exit break_off(Turn& turn, Reason reason) {
    if (const Slot target = target_slot(turn); target != no_slot) shun(turn.scene, turn.slot, target);
    return {State::go_home, reason};
}

} // namespace

Exit look_for_fight(Turn& turn) {
    if (turn.has_enemy()) {
        if (must_flee(turn)) return {State::flee, Reason::low_hp};
        const Slot enemy =
            nearest_hated(turn, [&](const Actor& other) { return is_fightable(turn.scene, turn.self, other); });
        if (enemy != no_slot) return begin_fight(turn, enemy, Reason::has_enemy);
    }
    if (const Slot player = player_to_pick_on(turn); player != no_slot)
        return begin_fight(turn, player, Reason::player_in_sight);
    return turn.has_enemy() ? Exit{State::go_home, Reason::enemy_out_of_reach} : Exit{};
}

Exit carry_on_fight(Turn& turn) {
    if (turn.role.npc->flee_percent > 0 && must_flee(turn)) return {State::flee, Reason::low_hp};
    const Slot enemy = most_hated(turn);
    if (enemy == no_slot) return break_off(turn, turn.has_enemy() ? Reason::enemy_out_of_reach : Reason::no_enemy);
    turn.self.target = turn.scene.actor(enemy).id;
    if (too_far_from_home(turn)) return break_off(turn, Reason::leashed);
    if (out_of_patience(turn)) return break_off(turn, Reason::gave_up);
    if (in_range(turn, turn.scene.actor(enemy))) return {State::attack, Reason::in_range};
    return {State::chase, Reason::out_of_range};
}

bool too_far_from_home(const Turn& turn) {
    const Actor& self = turn.self;
    if (turn.trace) turn.trace.number("cells from home", distance(self.cell, self.home));
    const int leash = std::max(turn.own("pursue_radius", turn.npc().pursue_radius), 1);
    return !within(self.cell, self.home, leash - 1);
}

} // namespace npcsim
