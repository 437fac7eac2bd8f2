#pragma once

#include "world/scene.hpp"

namespace npcsim {

/// Whether a status with this effect holds on an actor now.
bool is_under(const Scene& scene, Slot slot, Effect effect);

/// What all its statuses with this effect come to, each stack multiplying the last. 100 without any.
std::int64_t percent_under(const Scene& scene, Slot slot, Effect effect);

/// Its defense, with statuses.
inline std::int64_t defense_of(const Scene& scene, Slot slot) {
    const Actor& actor = scene.actor(slot);
    if (actor.extras == 0) return actor.stats().defense;
    return scale(actor.stats().defense, percent_under(scene, slot, Effect::defense), 100);
}

/// In percent, and at least 1, with the slow and haste that hold in a tick.
std::int64_t speed_at(const Scene& scene, Slot slot, Tick tick);

/// Stretches what is left of its step and attack timers, from the speed that it had to the one that it has.
void retime(Scene& scene, Slot slot, std::int64_t old_speed);

/// The time of a step or an attack, with slow and haste.
Ticks paced(const Scene& scene, Slot slot, Period period);

/// Whether one more dose would do more than restart the clock.
bool would_take(const Scene& scene, Slot slot, const Status& status);

/// Gives an actor a dose, by the status's rule for stacking.
void inflict(Scene& scene, Slot slot, const Status& status, Slot source);

} // namespace npcsim
