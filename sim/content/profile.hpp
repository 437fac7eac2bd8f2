#pragma once

#include "content/keys.hpp"
#include "core/time.hpp"

#include <optional>

namespace npcsim {

/// How an NPC thinks. Any profile fits any type.
struct Profile : Definition {
    std::string base;
    std::optional<std::int32_t> number;
    bool aggressive = true;
    bool flees = true;
    Period flee{3000};

    static void keys(auto& self, auto&& key) {
        key("base", self.base, "A profile to start from.");
        key("number", self.number, "The AI type by which a dictionary file names this profile.");
        key("aggressive", self.aggressive, "Whether it starts fights, or only answers them.");
        key("flees", self.flees, "Whether it heeds its type's flee_percent.");
        key("flee_ms", self.flee, "How long it runs before it fights on.");
    }
};

} // namespace npcsim
