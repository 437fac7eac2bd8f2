#pragma once

// What becomes of an actor's lasting effects, which are its areas and its damage and healing over time.
//
// - An effect belongs to one life of one source, which gets the credit for it.
// - The effect outlasts the source's death and its corpse.
// - Once the source has respawned, the effect earns no hate, and nobody fights the new life because of it.
// - The effect ends for good when the source leaves.

#include "world/scene.hpp"

namespace npcsim {

/// Ends the effects of an actor that leaves, except the statuses that it has put on itself.
void end_lasting_effects(Scene& scene, ActorId source);

/// Call this when an actor respawns.
void mark_effects_as_past(Scene& scene, ActorId source);

/// When the last of an actor's effects will end, as things stand. Unset if it has none.
Tick end_of_lasting_effects(const Scene& scene, ActorId source);

} // namespace npcsim
