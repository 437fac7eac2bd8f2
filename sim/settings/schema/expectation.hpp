#pragma once

#include "content/keys.hpp"
#include "settings/diagnostics.hpp"

#include <optional>

namespace npcsim {

/// The share of the runs that may lack a value before a mean stops counting as a result.
inline constexpr double default_missing_percent = 5;

/// A row of `[expect]`: bounds on the metric that the row is named after.
struct Expectation : Definition {
    std::optional<double> min;
    std::optional<double> max;
    bool each = false;

    Origin origin;
    std::optional<std::int32_t> missing_percent{};

    static void keys(auto& self, auto&& key) {
        key("min", self.min, "The lowest value that passes.");
        key("max", self.max, "The highest value that passes.");
        key("each", self.each, "Over many runs, test every one instead of their mean.");
        key("missing_percent", self.missing_percent,
            "The share of the runs that may have no value, when the mean of the rest is tested. Unset: 5.",
            Range{0, 100});
    }
};

} // namespace npcsim
