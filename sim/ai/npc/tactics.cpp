#include "ai/npc/tactics.hpp"

#include "ai/npc/planning.hpp"
#include "ai/skills/attacking.hpp"
#include "ai/targets.hpp"
#include "ai/walking.hpp"
#include "rules/combat_slots/combat_slots.hpp"

namespace npcsim {
namespace {

/// How many cells outside the ring of slots the attackers without a slot wait.
constexpr int queue_gap = 2;

/// The skill that an NPC plans to use, and where the NPC stands in relation to its target.
struct Situation {
    ActorHandle enemy = no_actor;
    Plan plan;
    bool in_range = false; // of the planned skill
    bool can_hit = false;  // in range, and for a tactical NPC also with a clear line

    // The members below stay false unless the NPC is tactical.
    bool needs_slot = false;      // the planned attack is melee, and the target limits its melee attackers
    bool lacks_slot = false;      // the NPC needs a slot, and holds none
    bool all_slots_taken = false; // the NPC lacks a slot, and must wait until one is free
    bool is_close_enough = false; // the NPC can hit, or is in the queue for a slot, so it need not walk on
    bool has_goal = false;        // `CombatSlot::position` was chosen for this skill and the target's current cell
};

void assess_tactics(const Turn& turn, Situation& situation) {
    const Actor& target = turn.scene.actor(situation.enemy);
    const Plan& plan = situation.plan;
    const CombatSlot& slot = turn.optional_state().combat_slot;
    const bool slot_is_at_target = slot.owner == target.id;
    const int ring = ring_radius(turn.self, target);

    situation.can_hit = can_fire_from(turn.scene, turn.self.cell, target, plan.reach);
    situation.needs_slot = plan.attack->needs_slot && plan.reach <= ring &&
                           turn.trace.setting(target.role->definition->key, "slots", target.stats().slots) > 0;
    situation.lacks_slot = situation.needs_slot && !(slot_is_at_target && slot.is_held());
    if (situation.lacks_slot) {
        turn.watch(target.id);
        situation.all_slots_taken = !has_free_slot(turn.scene, situation.enemy, SlotRequest::Kind::attack_slot);
    }
    situation.is_close_enough =
        situation.all_slots_taken ? within(turn.self.cell, target.cell, ring + queue_gap) : situation.can_hit;
    situation.has_goal =
        !situation.lacks_slot && slot_is_at_target && slot.owner_cell == target.cell && slot.reach == plan.reach;
}

/// Makes the NPC's plan, which may store a new choice of skill, and works out where that leaves the NPC.
Situation assess(Turn& turn, ActorHandle enemy) {
    Situation situation{.enemy = enemy, .plan = make_plan(turn, enemy)};
    const Cell target_cell = turn.scene.actor(enemy).cell;
    if (turn.trace) turn.trace.number("cells to the enemy", distance(turn.self.cell, target_cell));
    situation.in_range = turn.role.is_in_range(
        turn.self.cell, target_cell, turn.trace.number("cells of reach with its skill", situation.plan.reach));
    situation.can_hit = situation.in_range;
    if (turn.ai().fight == Fight::tactical) assess_tactics(turn, situation);
    return situation;
}

/// Uses the planned skill if possible. Returns whether it did, in which case the NPC does not move this turn.
bool use_planned_skill(Turn& turn, const Situation& situation) {
    const Plan& plan = situation.plan;
    const bool may_attack = turn.self.state == State::attack && situation.can_hit && !situation.lacks_slot;
    const bool uses_skill = attack_is_ready(turn) && (plan.support || (may_attack && !plan.attack->is_basic));
    if (uses_skill) use(turn, plan.support ? plan.support : Choice{{plan.attack}, Obstacle::none, situation.enemy});
    const bool swings = may_attack && reaches(turn.self, turn.scene.actor(situation.enemy), turn.stats.attack_range) &&
                        make_basic_attack(turn, situation.enemy);
    if (!uses_skill && !swings) return false;
    // The next tick plans the next skill, which may have another range.
    if (turn.optional_state().tactics.planned_until) turn.edit_optional_state().tactics.planned_until = {};
    turn.wake_next_tick();
    return true;
}

/// Asks for a slot or a firing position, which is granted at the end of the tick, and walks there.
void move_tactically(Turn& turn, const Situation& situation) {
    if (situation.has_goal) return run_towards(turn, turn.optional_state().combat_slot.position);
    if (!situation.all_slots_taken) {
        const SlotRequest::Kind kind =
            situation.needs_slot ? SlotRequest::Kind::attack_slot : SlotRequest::Kind::firing_position;
        turn.scene.intents.slot_requests.push_back({kind, turn.handle, situation.enemy, situation.plan.reach});
        turn.wake_next_tick();
    }
    // Without a goal the NPC runs straight at its target. If a wall has just blocked it, it first waits one tick for
    // the goal that it has asked for. It waits only once, because each move of the target makes the goal stale.
    const bool waits_for_goal = situation.in_range && turn.self.since == turn.now;
    if (!situation.is_close_enough && !waits_for_goal) run_towards(turn, turn.scene.actor(situation.enemy).cell);
}

[[gnu::noinline]] void fight_by_plan(Turn& turn, ActorHandle enemy) {
    const Situation situation = assess(turn, enemy);
    if (use_planned_skill(turn, situation)) return;
    if (turn.ai().fight == Fight::tactical) move_tactically(turn, situation);
    else if (!situation.in_range && turn.self.state == State::chase) run_towards(turn, turn.scene.actor(enemy).cell);
}

} // namespace

Exit state_for_plan(Turn& turn, ActorHandle enemy) {
    const Situation situation = assess(turn, enemy);
    if (situation.lacks_slot) {
        // A waiting NPC keeps its state during the tick in which it asks for a slot that has become free.
        const bool is_asking = turn.self.state == State::wait && !situation.all_slots_taken;
        if (situation.is_close_enough || is_asking) return {State::wait, Reason::no_slot_yet};
    } else if (situation.can_hit) {
        return {State::attack, Reason::in_range};
    }
    if (situation.has_goal && turn.optional_state().combat_slot.no_clear_line)
        return {State::go_home, Reason::enemy_out_of_reach};
    // A detour round a wall may lead out of range, and stays a detour until its goal is stale.
    if (situation.in_range || (turn.self.state == State::detour && situation.has_goal))
        return {State::detour, Reason::line_blocked};
    return {State::chase, Reason::out_of_range};
}

void fight_target(Turn& turn) {
    const ActorHandle enemy = target_handle(turn);
    if (enemy == no_actor || !is_valid_enemy(turn.self, turn.scene.actor(enemy))) return;
    if (turn.role.plans) return fight_by_plan(turn, enemy);
    const bool is_in_range = in_range(turn, turn.scene.actor(enemy));
    if (is_in_range && turn.self.state == State::attack) attack(turn, enemy);
    if (!is_in_range && turn.self.state == State::chase) run_towards(turn, turn.scene.actor(enemy).cell);
}

} // namespace npcsim
