#pragma once

// Statuses: timed effects on an actor, such as stuns, slows and damage over time.

#include "world/scene.hpp"

namespace npcsim {

/// Whether a status with this effect is active on an actor now.
bool is_under(const Scene& scene, ActorHandle handle, Effect effect);

/// Multiplies `value` by the percentage of every stack of the actor's statuses with this effect, and rounds down once.
std::int64_t scaled_by_statuses(const Scene& scene, ActorHandle handle, Effect effect, std::int64_t value,
                                Trace trace = {});

/// The actor's defense, with its statuses.
inline std::int64_t defense_of(const Scene& scene, ActorHandle handle, Trace trace = {}) {
    const Actor& actor = scene.actor(handle);
    if (actor.optional_state == 0) return actor.stats().defense;
    return scaled_by_statuses(scene, handle, Effect::defense, actor.stats().defense, trace);
}

/// The time of a step or an attack, with slow and haste. If those change it, the trace gets the result as `fact`.
Ticks paced(const Scene& scene, ActorHandle handle, Period period, const char* fact);

/// Whether applying the status again would do more than restart its clock.
bool would_add_status(const Scene& scene, ActorHandle handle, const Status& status);

/// Applies a status to an actor, by the status's stacking rule.
void apply_status(Scene& scene, ActorHandle handle, const Status& status, EffectSource source);

/// Removes all of an actor's statuses. Its timers stay as they are.
void clear_statuses(Scene& scene, ActorHandle handle);

/// Removes all of an actor's statuses, and brings its running timers back to normal speed.
void dispel_statuses(Scene& scene, ActorHandle handle);

/// Runs the pulses that are due and removes the statuses that have ended. Returns the tick of the next pulse or end.
Tick run_statuses(Scene& scene, ActorHandle handle);

} // namespace npcsim
