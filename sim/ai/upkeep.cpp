#include "ai/upkeep.hpp"

#include "ai/attacking.hpp"
#include "ai/targets.hpp"
#include "rules/skills.hpp"

namespace npcsim {
namespace {

void pulse(Turn& turn, const Status& status, const Dose& dose) {
    Scene& scene = turn.scene;
    const Slot source = scene.find(dose.source);
    const std::int64_t amount = std::int64_t{turn.trace.setting(status.key, "amount", status.amount)} * dose.stacks;
    if (source == no_slot) return;
    if (status.effect == Effect::heal) {
        scene.intents.aids.push_back({source, turn.slot, status.name, amount});
    } else if (turn.self.exposed() && !scene.actor(source).sheltered) {
        scene.intents.blows.push_back(
            {source, turn.slot, &scene.content.plain_blow, amount, status.name, Delivery::over_time});
    }
}

void run_statuses(Turn& turn) {
    KeyedList<Dose>& doses = turn.edit_extras().statuses;
    for (Dose& dose : doses) {
        const Status& status = *row_named(turn.scene.content.statuses, dose.key);
        while (status.effect == Effect::damage || status.effect == Effect::heal) {
            const Tick next = dose.since + turn.scene.content.ticks(Millis{(dose.pulses + std::int64_t{1}) * 1000});
            if (next > dose.until || !turn.reached(next)) break;
            ++dose.pulses;
            pulse(turn, status, dose);
        }
    }
    const std::int64_t old_speed = speed_at(turn.scene, turn.slot, Tick{turn.now.n - 1});
    doses.erase_if([&](const Dose& dose) { return turn.reached(dose.until); });
    retime(turn.scene, turn.slot, old_speed);
}

void watch_for_script(Turn& turn) {
    std::vector<Slot> in_sight;
    each_valid_enemy(turn.scene, turn.self, turn.self.cell, turn.stats.alert_radius,
                     [&](Slot slot, const Actor&) { in_sight.push_back(slot); });
    if (in_sight.empty() && turn.extras().seen.empty() && turn.self.target == ActorId::none) return;
    // The schedule only tells it of those who come into sight, and only at peace.
    turn.wake_next_tick();
    sort_by_id(turn.scene, in_sight);
    auto& seen = turn.edit_extras().seen;
    seen.erase_if([&](const auto& one) {
        const bool is_gone = std::none_of(in_sight.begin(), in_sight.end(),
                                          [&](Slot slot) { return turn.scene.actor(slot).id == one.key; });
        if (is_gone) turn.scene.cue({Hook::sight_out, turn.slot, one.key});
        return is_gone;
    });
    for (const Slot slot : in_sight) {
        auto& one = seen.at(turn.scene.actor(slot).id);
        if (one.since) continue;
        one.since = turn.now;
        turn.scene.cue({Hook::sight_in, turn.slot, one.key});
    }
}

void cue_script(Turn& turn) {
    const Routine& routine = turn.extras().routine;
    if (routine.script_is_new) {
        turn.edit_extras().routine.script_is_new = false;
        turn.scene.cue({Hook::init, turn.slot});
    }
    if (routine.script_timer && turn.reached(routine.script_timer)) {
        turn.edit_extras().routine.script_timer = {};
        turn.scene.cue({Hook::timer, turn.slot});
    }
    if (turn.role.script->watches()) watch_for_script(turn);
}

/// It heeds no timer, cooldown or range. Without a target or a cell it is for the NPC's own target.
void cast_as_ordered(Turn& turn) {
    KeyedList<CastOrder>& orders = turn.edit_extras().orders;
    const CastOrder order = *orders.begin();
    orders.erase(order.key);
    const Skill& skill = turn.scene.content.skill_named(order.skill);
    Slot target = order.at_cell ? no_slot : turn.scene.find(order.target);
    if (!order.at_cell && order.target == ActorId::none)
        target = skill.is_aid() ? beneficiary(turn, skill) : target_slot(turn);
    const Cell cell = order.at_cell ? order.cell : turn.scene.actor(target != no_slot ? target : turn.slot).cell;
    ++turn.edit_details().attacks;
    launch(turn, skill, cell, target);
}

bool is_held_up(const Scene& scene, Slot slot) {
    return (scene.extras(slot).warmup.lands > scene.now && scene.actor(slot).state != State::area) ||
           is_under(scene, slot, Effect::stun);
}

} // namespace

bool keep_up(Turn& turn) {
    if (!turn.extras().statuses.empty()) run_statuses(turn);
    if (turn.role.script != nullptr) cue_script(turn);

    const Warmup& warmup = turn.extras().warmup;
    if (turn.reached(warmup.lands) && warmup.lands == turn.now) {
        release(turn.scene, {turn.slot, &turn.scene.content.skill_named(warmup.skill), warmup.cell,
                             turn.scene.find(warmup.target), warmup.began});
    }
    if (is_held_up(turn.scene, turn.slot)) return false;
    if (turn.extras().orders.empty() && !turn.extras().routine.deferred) return true;
    if (!turn.extras().orders.empty()) cast_as_ordered(turn);
    turn.wake_next_tick();
    return false;
}

bool is_free_to_decide(const Scene& scene, Slot slot) {
    return !is_held_up(scene, slot) && scene.extras(slot).orders.empty();
}

} // namespace npcsim
