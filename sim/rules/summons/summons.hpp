#pragma once

// Dynamic actors, which are spawned at run time: summons, areas, and the NPCs that triggers spawn. Adding one
// invalidates references to the scene's actors.

#include "rules/formulas/context.hpp"

namespace npcsim {

/// The master of the NPCs that this caster summons. A summon's own summons belong to its master.
ActorId root_master(const Scene& scene, ActorHandle user);

/// How many more NPCs a summon effect may summon for the context's actor.
int room_to_summon(const FormulaContext& context, const Effect& effect);

/// Spawns the NPCs of a summon effect, or the area of an area effect.
void apply_summon_request(Scene& scene, const Impact& request);

/// Spawns NPCs from a template, as part of the current wave.
void spawn_from(Scene& scene, const Spawn& spawn_template, std::int64_t count);

/// Kills a master's summons. Those with `outlives_master` are spared, unless `even_lasting` is set.
void dismiss_summons(Scene& scene, ActorId master, bool even_lasting = false);

/// Starts the next wave, and removes the corpses of earlier waves.
void next_wave(Scene& scene);

/// Any living NPC of the current wave, or `none`. Players' summons do not count.
ActorId survivor_of_wave(const Scene& scene);

/// Takes an NPC out of the scene for good. A dynamic actor is removed when the tick ends, but not before its
/// areas and statuses have ended, since those need their source.
void recycle(Scene& scene, ActorHandle handle);

/// Whether one more actor fits within `max_objects`. If not, a note counts `waiting` refused spawns.
bool reserve_room(Scene& scene, std::int64_t waiting = 1);

} // namespace npcsim
