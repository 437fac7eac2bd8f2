#pragma once

// What a scenario says about measuring its runs. No rule reads any of it.

#include "content/amount.hpp"
#include "content/keys.hpp"
#include "formula/real.hpp"

#include <map>
#include <optional>
#include <vector>

namespace npcsim {

/// A metric that the scenario defines. metrics/own_metrics.hpp compiles it, since only that layer knows the metrics.
struct OwnMetric : Definition {
    std::string formula;

    std::string origin;
    /// The settings that the formula reads, with their values.
    std::map<std::string, Real> settings;
    /// The other names in the formula, which must be metrics.
    std::vector<std::string> metrics;

    static void keys(auto& self, auto&& key) {
        key("formula", self.formula, "Works the metric out for each run, from other metrics and from settings.");
    }
};

struct ItemType : Definition {
    std::optional<RealAmount> price;

    static void keys(auto& self, auto&& key) {
        key("price", self.price, "What one of the item adds to the metric loot_value. A formula reads settings.");
    }
};

} // namespace npcsim
