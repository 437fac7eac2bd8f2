#pragma once

// The NPCs that are made during a run: summons, areas, and what triggers spawn. Making one invalidates references
// to the scene's actors.

#include "world/scene.hpp"

namespace npcsim {

/// How many more a skill may summon for this user. The summons of a summon count as their master's.
int room_to_summon(const Scene& scene, ActorHandle user, const Skill& skill);

/// Makes a skill's summons and its area.
void apply_summon_request(Scene& scene, const SkillCast& cast);

/// Makes masterless NPCs of the present wave.
void spawn_from(Scene& scene, const Spawn& spawn_template, std::int64_t count);

/// Kills those of its summons that do not outlive a master who dies or leaves.
void dismiss_summons(Scene& scene, ActorHandle master);

/// Starts the next wave, and clears away the corpses of those before.
void next_wave(Scene& scene);

/// Whether the present wave has had NPCs, and none is alive. Players' summons do not count.
bool wave_is_cleared(const Scene& scene);

/// It leaves the scene for good. One that was made during the run is removed as the tick ends.
void recycle(Scene& scene, ActorHandle handle);

/// Whether one more actor stays within `max_objects`. If not, it notes the refusal of all who are `waiting`.
bool reserve_room(Scene& scene, std::int64_t waiting = 1);

} // namespace npcsim
