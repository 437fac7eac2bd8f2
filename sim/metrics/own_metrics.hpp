#pragma once

// The metrics that a scenario defines by formulas.

#include "content/content.hpp"
#include "formula/formula.hpp"
#include "metrics/readings.hpp"

namespace npcsim {

class OwnMetrics {
public:
    OwnMetrics() = default;
    /// Compiles the formulas over the metrics in `infos`, and appends their own. A formula is also worked out for each
    /// type and group that has the metrics which it reads. Throws InputError.
    OwnMetrics(const Content& content, std::vector<MetricInfo>& infos);

    /// Takes a run's other readings, and appends the own ones. A formula has no value in a run in which it divides by
    /// zero, or reads a metric that has none.
    void append_to(std::vector<Reading>& values) const;

private:
    std::vector<Formula> formulas_;
};

} // namespace npcsim
