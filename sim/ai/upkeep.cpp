#include "ai/upkeep.hpp"

#include "ai/skills/attacking.hpp"
#include "ai/skills/priority.hpp"
#include "ai/skills/support.hpp"
#include "ai/targets.hpp"
#include "rules/effects/applying.hpp"
#include "rules/pacing/pacing.hpp"
#include "rules/resources/resources.hpp"
#include "rules/skills/cooldowns.hpp"
#include "rules/skills/skills.hpp"
#include "rules/skills/warmups.hpp"

namespace npcsim {
namespace {

void watch_for_script(Turn& turn) {
    std::vector<ActorHandle> in_sight;
    each_valid_enemy(turn.scene, turn.self, turn.self.cell, turn.stats.alert_radius,
                     [&](ActorHandle handle, const Actor&) { in_sight.push_back(handle); });
    if (in_sight.empty() && turn.optional_state().seen.empty() && turn.self.target == ActorId::none) return;
    // The aggro radius wakes an NPC only for enemies that come into sight, and only at peace.
    turn.watch_around(turn.stats.alert_radius);
    sort_by_id(turn.scene, in_sight);
    const KeyedList<SeenEnemy>& seen_before = turn.optional_state().seen;
    const auto is_same = [&](ActorHandle handle, const SeenEnemy& one) {
        return turn.scene.actor(handle).id == one.key;
    };
    if (std::equal(in_sight.begin(), in_sight.end(), seen_before.begin(), seen_before.end(), is_same)) return;

    auto& seen = turn.edit_optional_state().seen;
    seen.erase_if([&](const auto& one) {
        const bool is_gone =
            std::none_of(in_sight.begin(), in_sight.end(), [&](ActorHandle handle) { return is_same(handle, one); });
        if (is_gone) turn.scene.queue_script_call({Hook::sight_out, turn.handle, one.key});
        return is_gone;
    });
    for (const ActorHandle handle : in_sight) {
        auto& one = seen.at(turn.scene.actor(handle).id);
        if (one.since) continue;
        one.since = turn.now;
        turn.scene.queue_script_call({Hook::sight_in, turn.handle, one.key});
    }
}

void queue_script_hooks(Turn& turn) {
    const AiMemory& ai_memory = turn.optional_state().ai_memory;
    if (ai_memory.script_is_new) {
        turn.edit_optional_state().ai_memory.script_is_new = false;
        turn.scene.queue_script_call({Hook::init, turn.handle});
    }
    if (ai_memory.script_timer && turn.reached(ai_memory.script_timer)) {
        turn.edit_optional_state().ai_memory.script_timer = {};
        turn.scene.queue_script_call({Hook::timer, turn.handle});
    }
    if (turn.role.script->watches()) watch_for_script(turn);
}

/// An ordered cast ignores the attack timer, cooldown and range. Without a target or a cell, it goes to the NPC's own
/// target.
void cast_as_ordered(Turn& turn) {
    KeyedList<CastOrder>& orders = turn.edit_optional_state().orders;
    const CastOrder order = *orders.begin();
    orders.erase(order.key);
    const Skill& skill = turn.scene.content.skill_named(order.skill);
    ActorHandle target = order.at_cell ? no_actor : turn.scene.find(order.target);
    if (!order.at_cell && order.target == ActorId::none)
        target = skill.is_support ? support_target(turn, skill) : target_handle(turn);
    const Cell cell = order.at_cell ? order.cell : turn.scene.actor(target != no_actor ? target : turn.handle).cell;
    ++turn.edit_cold_state().attacks;
    launch(turn, skill, cell, target, true);
}

} // namespace

bool is_stunned_or_casting(const Scene& scene, ActorHandle handle) {
    return is_casting(scene, handle) || blocks_on(scene, handle) == all_blocked;
}

bool run_upkeep(Turn& turn) {
    const OptionalState& state = turn.optional_state();
    if (!state.statuses.empty()) turn.wake_at(run_statuses(turn.scene, turn.handle));
    if (!state.in_flight.empty()) land_effects(turn.scene, turn.handle);
    if (is_mid_step(turn.scene, turn.handle)) turn.wake_at(run_step(turn.scene, turn.handle));
    if (!state.pools.empty()) turn.wake_at(run_pools(turn.scene, turn.handle));
    if (!state.charges.empty()) turn.wake_at(run_charges(turn.scene, turn.handle));
    if (state.rotation.is_new) {
        turn.edit_optional_state().rotation.is_new = false;
        use_entries_for(turn, When::spawn, attackable_target(turn));
    }
    if (turn.role.script != nullptr) queue_script_hooks(turn);

    if (state.warmup.began) turn.wake_at(run_warmup(turn.scene, turn.handle));
    if (is_stunned_or_casting(turn.scene, turn.handle)) return false;
    if (turn.optional_state().orders.empty() && !turn.optional_state().ai_memory.deferred) return true;
    if (!turn.optional_state().orders.empty()) cast_as_ordered(turn);
    turn.wake_next_tick();
    return false;
}

bool is_free_to_decide(const Scene& scene, ActorHandle handle) {
    return !is_stunned_or_casting(scene, handle) && scene.optional_state(handle).orders.empty();
}

void check_until(Turn& turn) {
    for (const StatusInstance& instance : turn.optional_state().statuses) {
        const Status& status = *turn.scene.content.named<Status>(instance.status());
        if (!status.until) continue;
        FormulaContext context = turn.context(&turn.scene.content.skill_named(instance.skill), turn.handle);
        context.source = turn.scene.find(instance.source);
        // The source may arrive or leave.
        if (instance.source != turn.self.id) turn.watch(instance.source);
        if (context.holds(status.until)) turn.scene.intents.status_ends.push_back({turn.handle, instance.key});
    }
}

} // namespace npcsim
