#pragma once

// The hate that effects earn.

#include "world/scene.hpp"

namespace npcsim {

/// For damage to an NPC. `damage` is what has reached its hit points.
void add_hate_for_damage(Scene& scene, const Impact& hit, std::int64_t damage);
/// Half of the amount healed becomes hate for the healer, shared among the NPCs that hate the healed actor.
void add_hate_for_healing(Scene& scene, const Impact& heal, std::int64_t healed);
/// Puts the source of a hostile effect that does no damage on the receiver's hate list, as a miss would.
void provoke(Scene& scene, const Impact& impact);

void apply_taunt(Scene& scene, const Impact& impact);
/// On an enemy, this changes that enemy's hate for the source. On anybody else, it changes every NPC's hate for the
/// receiver.
void apply_hate(Scene& scene, const Impact& impact);
/// A negative amount takes hate away, down to 0.
void change_hate(Scene& scene, ActorHandle hater, ActorHandle enemy, std::int64_t amount);

} // namespace npcsim
