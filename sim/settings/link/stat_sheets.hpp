#pragma once

#include "settings/link/formulas.hpp"

namespace npcsim {

/// Works out an NPC type's or a player group's keys and stats, in the order in which they depend on each other. It
/// fills in the sheet's values and derivations, and writes the results of formulas to `stats`.
void link_sheet(const Site& site, Stats& stats, Loadout& loadout);

/// Works out one more formula of the row from its sheet. Returns nothing after reporting an error.
std::optional<std::int32_t> whole_from_sheet(const Site& site, const StatSheet& sheet, const Setting& setting);

} // namespace npcsim
