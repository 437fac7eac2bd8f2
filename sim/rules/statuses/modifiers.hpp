#pragma once

// What statuses do to an actor's numbers: modifiers, and the `percent` of speed, attack and defense.

#include "world/scene.hpp"

namespace npcsim {

/// Multiplies `value` by the `percent` of every stack of the actor's statuses that scale this, and rounds down once.
std::int64_t scaled_by_statuses(const Scene& scene, ActorHandle handle, Scaled what, std::int64_t value,
                                Trace trace = {});

/// The actor's defense, with its statuses.
inline std::int64_t defense_of(const Scene& scene, ActorHandle handle, Trace trace = {}) {
    const Actor& actor = scene.actor(handle);
    if (!scene.content.scales_defense) return actor.stats().defense;
    return scaled_by_statuses(scene, handle, Scaled::defense, actor.stats().defense, trace);
}

/// The actor's speed in billionths, with the slow and haste that are active in `tick`.
std::int64_t speed_at(const Scene& scene, ActorHandle handle, Tick tick);
/// The time of a step or an attack with slow and haste, in microseconds. If those change it, the trace gets the result
/// as `fact`.
std::int64_t paced_us(const Scene& scene, ActorHandle handle, Period period, const char* fact);
/// Rescales what is left of the actor's step and attack timers, from `old_speed` to its current speed.
void retime(Scene& scene, ActorHandle handle, std::int64_t old_speed);

/// Call this after an actor's statuses have changed, but not while actors are deciding. It gives the actor the numbers
/// that its modifiers call for, and keeps its hit points and its pools within them.
void refresh_stats(Scene& scene, ActorHandle handle);
/// Refreshes the actors whose modifiers end in this tick.
void end_modifiers(Scene& scene);

} // namespace npcsim
