#include "metrics/expectations.hpp"

#include "core/error.hpp"

#include <cmath>
#include <fmt/format.h>

namespace npcsim {

MetricIndex::MetricIndex(const std::vector<MetricInfo>& infos) : infos_(infos) {
    places_.reserve(infos.size());
    for (std::size_t i = 0; i < infos.size(); ++i) places_.try_emplace(infos[i].name, i);
}

std::size_t MetricIndex::find(const std::string& name, std::string_view asker) {
    if (const auto found = places_.find(name); found != places_.end()) return found->second;
    if (!names_) {
        std::vector<std::string> names;
        names.reserve(infos_.size());
        for (const MetricInfo& info : infos_) names.push_back(info.name);
        names_.emplace(std::move(names));
    }
    throw InputError(fmt::format("{}: unknown metric '{}'. {}", asker, name, names_->suggestion(name)));
}

std::size_t find_metric(const std::vector<MetricInfo>& infos, const std::string& name, std::string_view asker) {
    const auto found =
        std::find_if(infos.begin(), infos.end(), [&](const MetricInfo& info) { return info.name == name; });
    return found != infos.end() ? static_cast<std::size_t>(found - infos.begin())
                                : MetricIndex(infos).find(name, asker);
}

void report_unknown_metrics(const std::vector<Expectation>& expectations, const Content& content,
                            Diagnostics& diagnostics) {
    if (expectations.empty() && content.own_metrics.empty()) return;
    std::optional<Metrics> metrics;
    if (!diagnostics.attempt([&] { metrics.emplace(content); })) return;
    MetricIndex index(metrics->infos());
    for (const Expectation& expectation : expectations) {
        if (index.contains(expectation.row)) continue;
        try {
            if (diagnostics.shows_next_error()) index.find(expectation.row, "expect");
            else diagnostics.error(expectation.origin, "unknown metric");
        } catch (const InputError& problem) {
            diagnostics.error(expectation.origin, problem.what());
        }
    }
}

void check_expectation_names(const std::vector<Expectation>& expectations, const Content& content) {
    Diagnostics diagnostics;
    report_unknown_metrics(expectations, content, diagnostics);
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
    if (value.is_null()) return fmt::format("{} has no value, expected {}", expectation->row, wanted);
    // A mean is rounded for people, unless that would take it to the other side of a bound.
    const double scale = std::abs(value.number()) >= 1000 ? 10 : 10'000;
    const Value rounded = value.is<double>() ? Value(std::round(value.number() * scale) / scale) : value;
    return fmt::format("{} is {}, expected {}", expectation->row,
                       (Verdict(*expectation, rounded).met == met ? rounded : value).to_toml(), wanted);
}

std::vector<Verdict> judge(const std::vector<Expectation>& expectations, const Value& metrics) {
    std::vector<Verdict> verdicts;
    verdicts.reserve(expectations.size());
    std::unordered_map<std::string_view, Value> values;
    for (const Expectation& expectation : expectations) values[expectation.row];
    if (!values.empty() && metrics.is<Value::Object>()) {
        for (const auto& [name, value] : metrics.object()) {
            if (const auto wanted = values.find(name); wanted != values.end()) wanted->second = value;
        }
    }
    for (const Expectation& expectation : expectations) verdicts.emplace_back(expectation, values[expectation.row]);
    return verdicts;
}

} // namespace npcsim
