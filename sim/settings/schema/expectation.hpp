#pragma once

#include "content/keys.hpp"
#include "settings/diagnostics.hpp"

#include <optional>

namespace npcsim {

/// A row of `[expect]`: bounds on the metric that the row is named after.
struct Expectation : Definition {
    std::optional<double> min;
    std::optional<double> max;
    bool each = false;

    Origin origin;

    static void keys(auto& self, auto&& key) {
        key("min", self.min, "The lowest value that passes.");
        key("max", self.max, "The highest value that passes.");
        key("each", self.each, "Over many runs, test every one instead of their mean.");
    }
};

} // namespace npcsim
