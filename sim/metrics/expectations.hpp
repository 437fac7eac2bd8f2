#pragma once

// Judges a run's metrics against the bounds in `[expect]`.

#include "metrics/metrics.hpp"
#include "settings/name_index.hpp"
#include "settings/schema/expectation.hpp"

#include <unordered_map>

namespace npcsim {

/// Finds many metrics by name. `infos` must outlive the index.
class MetricIndex {
public:
    explicit MetricIndex(const std::vector<MetricInfo>& infos);

    [[nodiscard]] bool contains(const std::string& name) const { return places_.contains(name); }
    /// Returns a metric's index in `infos`. For an unknown name it throws InputError, whose message starts with `asker`
    /// and suggests the nearest name.
    std::size_t find(const std::string& name, std::string_view asker);

private:
    const std::vector<MetricInfo>& infos_;
    std::unordered_map<std::string_view, std::size_t> places_;
    std::optional<NameIndex> names_; // built for the first unknown name
};

/// Does as `MetricIndex::find`, for a single name.
std::size_t find_metric(const std::vector<MetricInfo>& infos, const std::string& name, std::string_view asker);

/// Reports an error for each expectation that names no metric of this content, or for a faulty own metric.
void report_unknown_metrics(const std::vector<Expectation>& expectations, const Content& content,
                            Diagnostics& diagnostics);
/// Throws InputError for the same faults.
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
