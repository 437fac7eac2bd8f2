#pragma once

#include "metrics/tally.hpp"
#include "settings/value.hpp"

namespace npcsim {

/// The metrics of one content: the whole world's first, then each part's.
class Metrics {
public:
    explicit Metrics(const Content& content);

    [[nodiscard]] const std::vector<MetricInfo>& infos() const { return infos_; }
    /// One for each of `infos`. A metric that has no value (a time to kill where nothing died) is never 0.
    void read(const Tally& tally, std::vector<Reading>& values) const;

private:
    void read(const Tally& tally, Readings& readings) const;
    void read_world(const Tally& tally, Readings& readings) const;

    std::vector<const Role*> subjects_;
    std::vector<bool> shells_; // by subject
    std::map<std::string_view, Name> items_;
    std::map<std::string_view, Name> attributes_;
    std::vector<MetricInfo> infos_;
};

/// A number, or null for none.
Value value_of(Reading reading, const MetricInfo& info);

/// Every metric of a run by its flat name.
Value metrics_of(const Tally& tally);

} // namespace npcsim
