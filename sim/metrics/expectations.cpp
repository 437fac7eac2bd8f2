#include "metrics/expectations.hpp"

#include "core/error.hpp"

#include <fmt/format.h>

namespace npcsim {

std::size_t find_metric(const std::vector<MetricInfo>& infos, const std::string& name, std::string_view asker) {
    const auto found =
        std::find_if(infos.begin(), infos.end(), [&](const MetricInfo& info) { return info.name == name; });
    if (found != infos.end()) return static_cast<std::size_t>(found - infos.begin());
    std::vector<std::string> names;
    names.reserve(infos.size());
    for (const MetricInfo& info : infos) names.push_back(info.name);
    throw InputError(fmt::format("{}: unknown metric '{}'. {}", asker, name, suggestion(name, names)));
}

void check_expectation_names(const std::vector<Expectation>& expectations, const Content& content) {
    if (expectations.empty()) return;
    const Metrics metrics(content);
    Diagnostics diagnostics;
    for (const Expectation& expectation : expectations) {
        try {
            find_metric(metrics.infos(), expectation.row, "expect");
        } catch (const InputError& problem) {
            diagnostics.error(expectation.origin, problem.what());
        }
    }
    diagnostics.stop_on_errors();
}

Verdict::Verdict(const Expectation& expected, Value found) : expectation(&expected), value(std::move(found)) {
    met = !value.is_null() && value.number() >= expected.min.value_or(value.number()) &&
          value.number() <= expected.max.value_or(value.number());
}

std::string Verdict::describe() const {
    const auto& [min, max] = std::pair(expectation->min, expectation->max);
    std::string wanted;
    if (min && max) wanted = *min == *max ? fmt::format("{}", *min) : fmt::format("from {} to {}", *min, *max);
    else if (min) wanted = fmt::format("at least {}", *min);
    else if (max) wanted = fmt::format("at most {}", *max);
    return fmt::format("{} {}, expected {}", expectation->row,
                       value.is_null() ? "has no value" : "is " + value.to_toml(), wanted);
}

std::vector<Verdict> judge(const std::vector<Expectation>& expectations, const Value& metrics) {
    std::vector<Verdict> verdicts;
    verdicts.reserve(expectations.size());
    for (const Expectation& expectation : expectations) verdicts.emplace_back(expectation, metrics[expectation.row]);
    return verdicts;
}

} // namespace npcsim
