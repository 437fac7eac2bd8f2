#pragma once

// Warm-ups. A skill with a warm-up must pass the checks of its start again when it lands, or else it fizzles.

#include "world/scene.hpp"

namespace npcsim {

/// How many cells beyond its range a skill still lands, so that one step by the target does not undo a whole warm-up.
inline constexpr int warmup_range_leeway = 2;

/// Starts a warm-up.
void apply_warmup(Scene& scene, const SkillCast& cast);

/// Ends the caster's warm-up: releases the skill, or emits a fizzle.
void finish_warmup(Scene& scene, ActorHandle caster);

/// Call this when an actor comes back after dying or leaving. The warm-ups that were aimed at it before then fizzle.
void lose_as_warmup_target(Scene& scene, ActorId target);

/// Call this when an actor changes faction. Support skills that are warming up between it and a former ally fizzle.
void lose_former_allies(Scene& scene, ActorHandle changed);

} // namespace npcsim
