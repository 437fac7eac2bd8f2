#pragma once

#include "content/keys.hpp"
#include "core/ids.hpp"
#include "core/time.hpp"

#include <optional>

namespace npcsim {

/// As constructed, this is the plain blow.
struct Skill : Definition {
    std::optional<std::int32_t> range;
    std::int32_t radius = 0;
    std::int32_t power_percent = 100;
    std::int32_t hate_percent = 100;
    Period cooldown;

    Name name = Name::none;

    static void keys(auto& self, auto&& key) {
        key("range", self.range, "How far it reaches. Unset: its user's attack_range.", radius_range);
        key("radius", self.radius, "Above 0, it strikes every enemy this near to where it lands.", radius_range);
        key("power_percent", self.power_percent, "Scales its user's roll.", factor_range);
        key("hate_percent", self.hate_percent, "Scales the hate that its damage earns.", factor_range);
        key("cooldown_ms", self.cooldown, "The wait before it can be used again.");
    }
};

} // namespace npcsim
