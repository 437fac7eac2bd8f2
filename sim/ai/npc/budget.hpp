#pragma once

#include "world/scene.hpp"

#include <span>

namespace npcsim {

/// Lets at most `budget` of the living NPCs among `visits` make a decision that takes effect in this tick, those
/// who have waited longest first, and then by id. It marks the rest as deferred.
///
/// It finds out who would by rehearsing each decision and undoing it. A count of mere visits would depend on
/// the schedule.
void ration_decisions(Scene& scene, std::span<const ActorHandle> visits, std::size_t budget);

} // namespace npcsim
