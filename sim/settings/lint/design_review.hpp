#pragma once

#include "settings/link/scenario.hpp"

namespace npcsim {

/// Warns of what runs, but hardly as its designer meant. Each warning ends with its fix.
void review_design(const Scenario& scenario, Diagnostics& diagnostics);

/// The part of it that looks for actors who are walled in.
void review_pockets(const Scenario& scenario, Diagnostics& diagnostics);

/// Where a key of a row such as "npc.7" was set, or else where the row was named.
const Origin& origin_in(const Settings& settings, std::string_view row_path, std::string_view key);

} // namespace npcsim
