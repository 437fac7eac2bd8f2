#include "ai/tactics.hpp"

#include "ai/attacking.hpp"
#include "ai/planning.hpp"
#include "ai/targets.hpp"
#include "ai/walking.hpp"
#include "rules/berths.hpp"

namespace npcsim {
namespace {

/// How far outside the ring those without a slot wait.
constexpr int queue_gap = 2;

/// How an NPC stands towards its target.
struct Bearing {
    Bearing(Turn& turn, Slot enemy_slot)
        : enemy(enemy_slot), target(turn.scene.actor(enemy)), plan(make_plan(turn, enemy)) {
        if (turn.trace) turn.trace.number("cells to the enemy", distance(turn.self.cell, target.cell));
        is_near = can_fire =
            within(turn.self.cell, target.cell, turn.trace.number("cells of reach with its skill", plan.reach));
        if (turn.ai().fight != Fight::tactical) return;

        const Berth& berth = turn.extras().berth;
        const int ring = ring_radius(turn.self, target);
        can_fire = can_fire_from(turn.scene, turn.self.cell, target, plan.reach);
        is_melee = plan.attack->needs_slot && plan.reach <= ring &&
                   turn.trace.setting(target.role->definition->key, "slots", target.stats().slots) > 0;
        lacks_slot = is_melee && (berth.owner != target.id || berth.slot == 0);
        is_queuing = lacks_slot && !has_free_slot(turn.scene, enemy, Claim::Kind::attack_slot);
        has_arrived = is_queuing ? within(turn.self.cell, target.cell, ring + queue_gap) : can_fire;
        has_stand =
            !lacks_slot && berth.owner == target.id && berth.owner_cell == target.cell && berth.reach == plan.reach;
    }

    Slot enemy;
    const Actor& target;
    Plan plan;
    bool is_near = false;
    bool can_fire = false;
    // Only for tactical fighting:
    bool is_melee = false;
    bool lacks_slot = false;
    bool is_queuing = false;
    bool has_arrived = false;
    bool has_stand = false; // that was chosen for this skill and for where the target is now
};

/// Returns whether it has used a skill that keeps it where it is.
bool follow_plan(Turn& turn, const Bearing& bearing) {
    if (!attack_is_ready(turn)) return false;
    const bool may_attack =
        turn.self.state == State::attack && bearing.can_fire && !bearing.lacks_slot && turn.stats.attack_max > 0;
    if (bearing.plan.aid == nullptr && !may_attack) return false;
    const Skill& skill = bearing.plan.aid != nullptr ? *bearing.plan.aid : *bearing.plan.attack;
    use_on(turn, skill, bearing.enemy);
    if (turn.extras().tactics.planned_until) turn.edit_extras().tactics.planned_until = {};
    return true;
}

void take_position(Turn& turn, const Bearing& bearing) {
    if (!bearing.has_stand && !bearing.is_queuing) {
        const Claim::Kind kind = bearing.is_melee ? Claim::Kind::attack_slot : Claim::Kind::firing_position;
        turn.scene.intents.claims.push_back({kind, turn.slot, bearing.enemy, bearing.plan.reach});
    }
    if (bearing.has_stand) run_towards(turn, turn.extras().berth.stand);
    // In range but blocked, it waits a tick for its stand, unless its target never keeps still.
    else if (!bearing.has_arrived && !(bearing.is_near && turn.self.since == turn.now))
        run_towards(turn, bearing.target.cell);
}

} // namespace

Exit planned_stance(Turn& turn, Slot enemy) {
    const Bearing bearing(turn, enemy);
    if (bearing.lacks_slot) {
        const bool waits = bearing.has_arrived || (turn.self.state == State::wait && !bearing.is_queuing);
        if (waits) return {State::wait, Reason::no_slot_yet};
    } else if (bearing.can_fire) {
        return {State::attack, Reason::in_range};
    }
    if (bearing.has_stand && turn.extras().berth.hopeless) return {State::go_home, Reason::enemy_out_of_reach};
    if (bearing.is_near || (turn.self.state == State::detour && bearing.has_stand))
        return {State::detour, Reason::line_blocked};
    return {State::chase, Reason::out_of_range};
}

void press_on(Turn& turn) {
    const Slot enemy = target_slot(turn);
    if (enemy == no_slot || !is_valid_enemy(turn.self, turn.scene.actor(enemy))) return;
    if (!turn.role.plans) {
        const bool is_near = in_range(turn, turn.scene.actor(enemy));
        if (is_near && turn.self.state == State::attack) attack(turn, enemy);
        if (!is_near && turn.self.state == State::chase) run_towards(turn, turn.scene.actor(enemy).cell);
        return;
    }
    const Bearing bearing(turn, enemy);
    if (follow_plan(turn, bearing)) return;
    if (turn.ai().fight == Fight::tactical) take_position(turn, bearing);
    else if (!bearing.is_near && turn.self.state == State::chase) run_towards(turn, bearing.target.cell);
}

} // namespace npcsim
