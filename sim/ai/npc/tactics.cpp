#include "ai/npc/tactics.hpp"

#include "ai/attacking.hpp"
#include "ai/npc/planning.hpp"
#include "ai/targets.hpp"
#include "ai/walking.hpp"
#include "rules/combat_slots/combat_slots.hpp"

namespace npcsim {
namespace {

/// How far outside the ring the attackers without a slot wait.
constexpr int queue_gap = 2;

/// An NPC's position and plan relative to its target.
struct TargetSituation {
    TargetSituation(Turn& turn, ActorHandle enemy_handle)
        : enemy(enemy_handle), target(turn.scene.actor(enemy)), plan(make_plan(turn, enemy)) {
        if (turn.trace) turn.trace.number("cells to the enemy", distance(turn.self.cell, target.cell));
        is_near = can_fire =
            within(turn.self.cell, target.cell, turn.trace.number("cells of reach with its skill", plan.reach));
        if (turn.ai().fight != Fight::tactical) return;

        const CombatSlot& combat_slot = turn.optional_state().combat_slot;
        const int ring = ring_radius(turn.self, target);
        can_fire = can_fire_from(turn.scene, turn.self.cell, target, plan.reach);
        is_melee = plan.attack->needs_slot && plan.reach <= ring &&
                   turn.trace.setting(target.role->definition->key, "slots", target.stats().slots) > 0;
        lacks_slot = is_melee && (combat_slot.owner != target.id || combat_slot.number == 0);
        is_queuing = lacks_slot && !has_free_slot(turn.scene, enemy, SlotRequest::Kind::attack_slot);
        has_arrived = is_queuing ? within(turn.self.cell, target.cell, ring + queue_gap) : can_fire;
        has_position = !lacks_slot && combat_slot.owner == target.id && combat_slot.owner_cell == target.cell &&
                       combat_slot.reach == plan.reach;
    }

    ActorHandle enemy;
    const Actor& target;
    Plan plan;
    bool is_near = false;
    bool can_fire = false;
    // Only for tactical fighting:
    bool is_melee = false;
    bool lacks_slot = false;
    bool is_queuing = false;
    bool has_arrived = false;
    // The NPC has a position that was chosen for this skill and the target's current cell.
    bool has_position = false;
};

/// Uses the planned skill if possible. Returns whether it did, in which case the NPC does not move this turn.
bool follow_plan(Turn& turn, const TargetSituation& situation) {
    if (!attack_is_ready(turn)) return false;
    const bool may_attack =
        turn.self.state == State::attack && situation.can_fire && !situation.lacks_slot && turn.stats.attack_max > 0;
    if (situation.plan.support == nullptr && !may_attack) return false;
    const Skill& skill = situation.plan.support != nullptr ? *situation.plan.support : *situation.plan.attack;
    use_on(turn, skill, situation.enemy);
    if (turn.optional_state().tactics.planned_until) turn.edit_optional_state().tactics.planned_until = {};
    return true;
}

void take_position(Turn& turn, const TargetSituation& situation) {
    if (!situation.has_position && !situation.is_queuing) {
        const SlotRequest::Kind kind =
            situation.is_melee ? SlotRequest::Kind::attack_slot : SlotRequest::Kind::firing_position;
        turn.scene.intents.slot_requests.push_back({kind, turn.handle, situation.enemy, situation.plan.reach});
    }
    if (situation.has_position) run_towards(turn, turn.optional_state().combat_slot.position);
    // An NPC that is in range but blocked waits one tick for its position. It does not wait again, because its target
    // may never keep still.
    else if (!situation.has_arrived && !(situation.is_near && turn.self.since == turn.now))
        run_towards(turn, situation.target.cell);
}

} // namespace

Exit planned_stance(Turn& turn, ActorHandle enemy) {
    const TargetSituation situation(turn, enemy);
    if (situation.lacks_slot) {
        const bool waits = situation.has_arrived || (turn.self.state == State::wait && !situation.is_queuing);
        if (waits) return {State::wait, Reason::no_slot_yet};
    } else if (situation.can_fire) {
        return {State::attack, Reason::in_range};
    }
    if (situation.has_position && turn.optional_state().combat_slot.no_clear_line)
        return {State::go_home, Reason::enemy_out_of_reach};
    if (situation.is_near || (turn.self.state == State::detour && situation.has_position))
        return {State::detour, Reason::line_blocked};
    return {State::chase, Reason::out_of_range};
}

void pursue_target(Turn& turn) {
    const ActorHandle enemy = target_handle(turn);
    if (enemy == no_actor || !is_valid_enemy(turn.self, turn.scene.actor(enemy))) return;
    if (!turn.role.plans) {
        const bool is_near = in_range(turn, turn.scene.actor(enemy));
        if (is_near && turn.self.state == State::attack) attack(turn, enemy);
        if (!is_near && turn.self.state == State::chase) run_towards(turn, turn.scene.actor(enemy).cell);
        return;
    }
    const TargetSituation situation(turn, enemy);
    if (follow_plan(turn, situation)) return;
    if (turn.ai().fight == Fight::tactical) take_position(turn, situation);
    else if (!situation.is_near && turn.self.state == State::chase) run_towards(turn, situation.target.cell);
}

} // namespace npcsim
