#pragma once

#include "world/scene.hpp"

#include <span>

namespace npcsim {

/// The AI budget. Lets at most `budget` of the living NPCs in `visits` make a decision that takes effect in this tick,
/// and marks the rest as deferred. The NPCs that have waited longest go first, and then the lowest ids.
///
/// To find out whose decisions would take effect, it runs each decision and undoes it. A count of mere visits would
/// depend on the schedule.
void ration_decisions(Scene& scene, std::span<const ActorHandle> visits, std::size_t budget);

} // namespace npcsim
