#pragma once

// Statuses: timed effects on an actor, such as stuns, slows and damage over time.

#include "world/scene.hpp"

namespace npcsim {

/// Whether a status with this effect is active on an actor now.
bool is_under(const Scene& scene, ActorHandle handle, Effect effect);

/// The product of the percentages of all the actor's statuses with this effect, stack by stack. 100 if there is none.
std::int64_t percent_under(const Scene& scene, ActorHandle handle, Effect effect);

/// The actor's defense, with its statuses.
inline std::int64_t defense_of(const Scene& scene, ActorHandle handle) {
    const Actor& actor = scene.actor(handle);
    if (actor.optional_state == 0) return actor.stats().defense;
    return scale(actor.stats().defense, percent_under(scene, handle, Effect::defense), 100);
}

/// The actor's speed in percent, at least 1, with the slow and haste that are active in `tick`.
std::int64_t speed_at(const Scene& scene, ActorHandle handle, Tick tick);

/// Rescales what is left of the actor's step and attack timers, from `old_speed` to its current speed.
void retime(Scene& scene, ActorHandle handle, std::int64_t old_speed);

/// The time of a step or an attack, with slow and haste.
Ticks paced(const Scene& scene, ActorHandle handle, Period period);

/// Whether applying the status again would do more than restart its clock.
bool would_add_status(const Scene& scene, ActorHandle handle, const Status& status);

/// Applies a status to an actor, by the status's stacking rule.
void apply_status(Scene& scene, ActorHandle handle, const Status& status, ActorHandle source);

/// Runs the pulses that are due and removes the statuses that have ended. Returns the tick of the next pulse or end.
Tick run_statuses(Scene& scene, ActorHandle handle);

} // namespace npcsim
