#pragma once

#include "metrics/metrics.hpp"
#include "settings/schema/expectation.hpp"

namespace npcsim {

/// The place of a metric. Throws InputError, which starts with `asker` and suggests the nearest name.
std::size_t find_metric(const std::vector<MetricInfo>& infos, const std::string& name, std::string_view asker);

/// Throws InputError if an expectation names no metric of this content.
void check_expectation_names(const std::vector<Expectation>& expectations, const Content& content);

struct Verdict {
    const Expectation* expectation = nullptr;
    Value value;
    bool met = false;

    /// A metric without a value meets no expectation.
    Verdict(const Expectation& expected, Value found);
    /// "kills is 3, expected from 5 to 10".
    [[nodiscard]] std::string describe() const;
};

std::vector<Verdict> judge(const std::vector<Expectation>& expectations, const Value& metrics);

} // namespace npcsim
