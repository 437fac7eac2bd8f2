#pragma once

// Applies the effects that have been rolled, in the second half of a tick.

#include "world/scene.hpp"

namespace npcsim {

/// Applies the effects of support skills, and healing over time.
void apply_support(Scene& scene);

/// Applies all other effects but summons and displacements. Victims die only after all that was rolled together has
/// been applied. The reactions to all that come next, and so on.
void apply_hits(Scene& scene);

/// Queues the effects that were in flight and now land on this actor. The actor is visited again when the next one
/// lands.
void land_effects(Scene& scene, ActorHandle receiver);

} // namespace npcsim
