#pragma once

#include "content/keys.hpp"
#include "core/ids.hpp"

#include <vector>

namespace npcsim {

/// A set of factions, a bit for each.
using FactionSet = std::uint64_t;

/// The members of a faction are allies. Hostility is mutual, whichever faction declares it.
struct Faction : Definition {
    std::vector<std::string> enemy_names;

    Name name = Name::none;
    FactionSet itself = 0;
    FactionSet enemies = 0;

    static void keys(auto& self, auto&& key) {
        key("enemies", self.enemy_names,
            "The factions that this one fights. \"players\" stands for every faction that has players.");
    }
};

} // namespace npcsim
