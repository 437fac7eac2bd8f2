#pragma once

// Judges a run's metrics against the bounds in `[expect]`.

#include "metrics/metrics.hpp"
#include "settings/schema/expectation.hpp"

namespace npcsim {

/// Returns a metric's index in `infos`. For an unknown name it throws InputError, whose message starts with `asker` and
/// suggests the nearest name.
std::size_t find_metric(const std::vector<MetricInfo>& infos, const std::string& name, std::string_view asker);

/// Throws InputError if an expectation names no metric of this content.
void check_expectation_names(const std::vector<Expectation>& expectations, const Content& content);

/// Whether a metric's value met one expectation.
struct Verdict {
    const Expectation* expectation = nullptr;
    Value value;
    bool met = false;

    /// A metric without a value meets no expectation.
    Verdict(const Expectation& expected, Value found);
    /// Returns text such as "kills is 3, expected from 5 to 10".
    [[nodiscard]] std::string describe() const;
};

std::vector<Verdict> judge(const std::vector<Expectation>& expectations, const Value& metrics);

} // namespace npcsim
