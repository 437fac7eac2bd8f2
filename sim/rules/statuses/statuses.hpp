#pragma once

// Statuses: timed effects on an actor, such as stuns, buffs, shields and damage over time.

#include "rules/statuses/modifiers.hpp"
#include "world/scene.hpp"

namespace npcsim {

/// Calls `visit(instance)` for each active instance of a status on an actor. Only a `per_source` status has several.
void each_instance_of(const Scene& scene, ActorHandle handle, const Status& status, auto&& visit) {
    for (const StatusInstance& instance : scene.optional_state(handle).statuses) {
        if (instance.status() == status.name && instance.until > scene.now) visit(instance);
    }
}

/// The bits of `Blocked` for all that the actor's statuses keep it from doing.
unsigned blocks_on(const Scene& scene, ActorHandle handle);
inline bool is_blocked(const Scene& scene, ActorHandle handle, Blocked what) {
    return scene.actor(handle).optional_state != 0 && (blocks_on(scene, handle) & bit_of(what)) != 0;
}

/// Whether the actor has a status other than its passives.
bool has_timed_status(const Scene& scene, ActorHandle handle);

/// The instance that keeps `source` from adding anything by applying the status again, or null if there is none.
const StatusInstance* instance_in_the_way(const Scene& scene, ActorHandle handle, const Status& status, ActorId source);

/// Applies a status effect, by the status's stacking rule.
void apply_status(Scene& scene, const Impact& impact);
/// Gives an actor its passives, as a life begins or a player logs in.
void apply_passives(Scene& scene, ActorHandle handle);
/// For an actor that was restored from other content, in which it had the role `old`.
void adapt_passives(Scene& scene, ActorHandle handle, const Role& old);

void apply_dispel(Scene& scene, const Impact& impact);
/// Ends a status whose `until` holds.
void apply_status_end(Scene& scene, const StatusEnd& end);

/// Lets the actor's shields soak up damage, the one that ends soonest first. Returns the damage that is left.
std::int64_t after_shields(Scene& scene, ActorHandle handle, std::int64_t damage);
/// Ends the shields that are used up, and if the actor `was_damaged`, the statuses that break on damage.
void end_broken_statuses(Scene& scene, ActorHandle handle, bool was_damaged, std::uint8_t depth);

/// Removes all of an actor's statuses. Its timers stay as they are.
void clear_statuses(Scene& scene, ActorHandle handle);
/// Removes all of an actor's statuses but its passives, and brings its running timers back to normal speed.
void dispel_statuses(Scene& scene, ActorHandle handle);
/// Removes the instances that have been left without stacks, and undoes what they did to the actor's timers and stats.
void remove_empty_statuses(Scene& scene, ActorHandle handle, std::int64_t old_speed);

/// Runs the pulses that are due and removes the statuses that have ended. Returns the tick of the next pulse or end.
Tick run_statuses(Scene& scene, ActorHandle handle);

} // namespace npcsim
