#pragma once

#include "settings/schema/settings.hpp"

namespace npcsim::ops {

/// A setting that differs between two versions of a scenario, as a designer would name it.
struct Edit {
    std::string key; // or a row's path, if the whole row was added or removed
    std::string origin;
    Value before;
    Value after;
    /// The other rows that got the same edit from the same place, through a selector.
    std::int64_t other_rows = 0;

    /// Such as "npc.7.hp (npcs.csv, line 9) 2,500 → 3,500".
    [[nodiscard]] std::string text() const;
};

/// What a row only inherits from its base is left out.
std::vector<Edit> edits_between(const Settings& before, const Settings& after);

} // namespace npcsim::ops
