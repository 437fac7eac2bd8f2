#pragma once

#include "metrics/own_metrics.hpp"
#include "metrics/tally.hpp"
#include "settings/value.hpp"

namespace npcsim {

/// Turns a tally into metrics. The whole world's metrics come first, then those of each type, group and item, and last
/// the scenario's own.
class Metrics {
public:
    /// Throws InputError if one of the scenario's own metrics is faulty.
    explicit Metrics(const Content& content);

    [[nodiscard]] const std::vector<MetricInfo>& infos() const { return infos_; }
    /// Frees `infos`, for a caller that keeps its own copy. `read` still works.
    void release_infos() { infos_ = std::vector<MetricInfo>(); }
    /// Fills `values` with one reading for each of `infos`. A metric that has no value (a time to kill where nothing
    /// died) reads as `no_reading`, never as 0.
    void read(const Tally& tally, std::vector<Reading>& values) const;

private:
    void read(const Tally& tally, Readings& readings) const;
    void read_world(const Tally& tally, Readings& readings) const;

    std::vector<const Role*> subjects_;
    std::vector<bool> shells_;          // by subject: whether it fires shells
    std::vector<std::int64_t> players_; // by subject: how many players it has
    std::map<std::string_view, Name> items_;
    std::map<std::string_view, Name> attributes_;
    std::map<std::string_view, Name> placeholders_;
    std::vector<MetricInfo> infos_;
    OwnMetrics own_;
};

/// Returns a reading as a number, or null for `no_reading`.
Value value_of(Reading reading, const MetricInfo& info);

/// Returns every metric of a run, as a table by full name.
Value metrics_of(const Tally& tally);

} // namespace npcsim
