#pragma once

#include "core/cancel.hpp"
#include "engine/world.hpp"
#include "settings/link/scenario.hpp"

namespace npcsim {

struct Shrunk {
    /// One scenario that fails an expectation, or two that diverge.
    std::vector<Scenario> sides;
    /// What the sides show, such as "kills is 3, expected at least 5" or "the two part at tick 12".
    std::string symptom;
    std::int64_t attempts = 0;
};

/// Removes scenes, actors, commands, rows and time for as long as the symptom stays, until no single piece can be
/// removed. Returns nothing if there is no symptom to begin with.
std::optional<Shrunk> shrink_scenarios(std::vector<Scenario> sides, CancelToken cancel = {});

} // namespace npcsim
