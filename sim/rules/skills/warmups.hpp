#pragma once

// Warm-ups and channels. A skill must pass the checks of its start again when its warm-up lands, and at each pulse of
// its channel, or else it fizzles.

#include "world/scene.hpp"

namespace npcsim {

/// How many cells beyond its range a skill still lands, so that one step by the target does not undo a whole warm-up.
inline constexpr int warmup_range_leeway = 2;

inline bool is_casting(const Scene& scene, ActorHandle handle) {
    return scene.optional_state(handle).warmup.ends() > scene.now && scene.actor(handle).state != State::area;
}

/// Starts a warm-up or a channel.
void apply_warmup(Scene& scene, const SkillCast& cast);

/// Releases the caster's skill if its warm-up or a pulse is due, or else emits a fizzle. Returns when the next is due.
Tick run_warmup(Scene& scene, ActorHandle caster);
/// Ends a channel that has fizzled.
void apply_channel_end(Scene& scene, ActorHandle caster);

/// Ends the receiver's warm-up or channel, if that is interruptible, and then locks its skills for the impact's time.
void apply_interrupt(Scene& scene, const Impact& impact);
/// Ends the victim's warm-up or channel, if that breaks on damage.
void break_cast_on_damage(Scene& scene, const Impact& hit);

/// Call this when an actor comes back after dying or leaving. The warm-ups that were aimed at it before then fizzle.
void lose_as_warmup_target(Scene& scene, ActorId target);

/// Call this when an actor changes faction. Support skills that are warming up between it and a former ally fizzle.
void lose_former_allies(Scene& scene, ActorHandle changed);

} // namespace npcsim
