#pragma once

// The design review: warnings about a scenario that has loaded without errors.

#include "settings/link/scenario.hpp"

namespace npcsim {

/// Warns of settings that are valid but unlikely to do what the designer meant. Each warning ends with its fix.
void review_design(const Scenario& scenario, Diagnostics& diagnostics);

/// The part that warns of timers which rounding to ticks changes noticeably.
void review_timers(const Scenario& scenario, Diagnostics& diagnostics);
/// The part that warns of priority entries, costs, stats and attack tables.
void review_combat_model(const Scenario& scenario, Diagnostics& diagnostics);
/// The part that warns of actors who are walled in.
void review_pockets(const Scenario& scenario, Diagnostics& diagnostics);

/// Returns where a key of a row such as "npc.7" was set, or else where the row was first named.
const Origin& origin_in(const Settings& settings, std::string_view row_path, std::string_view key);

} // namespace npcsim
