#pragma once

#include "world/scene.hpp"

namespace npcsim {

/// Whether a status with this effect holds on an actor now.
bool is_under(const Scene& scene, ActorHandle handle, Effect effect);

/// What all its statuses with this effect come to, each stack multiplying the last. 100 without any.
std::int64_t percent_under(const Scene& scene, ActorHandle handle, Effect effect);

/// Its defense, with statuses.
inline std::int64_t defense_of(const Scene& scene, ActorHandle handle) {
    const Actor& actor = scene.actor(handle);
    if (actor.optional_state == 0) return actor.stats().defense;
    return scale(actor.stats().defense, percent_under(scene, handle, Effect::defense), 100);
}

/// In percent, and at least 1, with the slow and haste that hold in a tick.
std::int64_t speed_at(const Scene& scene, ActorHandle handle, Tick tick);

/// Stretches what is left of its step and attack timers, from the speed that it had to the one that it has.
void retime(Scene& scene, ActorHandle handle, std::int64_t old_speed);

/// The time of a step or an attack, with slow and haste.
Ticks paced(const Scene& scene, ActorHandle handle, Period period);

/// Whether one more dose would do more than restart the clock.
bool would_take(const Scene& scene, ActorHandle handle, const Status& status);

/// Gives an actor a dose, by the status's rule for stacking.
void apply_status(Scene& scene, ActorHandle handle, const Status& status, ActorHandle source);

/// Runs the pulses that are due and removes the statuses that have ended. Returns the tick of the next pulse or end.
Tick run_statuses(Scene& scene, ActorHandle handle);

} // namespace npcsim
