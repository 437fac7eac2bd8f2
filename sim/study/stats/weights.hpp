#pragma once

// Weighs the changes of a comparison against the first of them.

#include "study/results.hpp"

namespace npcsim {

/// Names the sum of a metric's value in one variant less its value in the first tuning. A worth's interval needs it.
inline DetailKey gap_to_first_change(const std::string& metric) { return {"gap", metric}; }

/// A row for each tuning, as docs/commands.md lists them. `comparison` is the comparison's report.
Value::List weights_of(const Results& results, const Value& comparison);

/// A change such as "npc.1.hp+=10", in parts.
struct WeighedChange {
    std::string key;
    std::string change; // "+=10"
    /// What it adds to the key. Unset if it multiplies or replaces the value.
    std::optional<double> points{};

    static WeighedChange parse(const std::string& assignment);
};

} // namespace npcsim
