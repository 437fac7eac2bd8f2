#pragma once

#include "core/trace.hpp"
#include "replay/recording.hpp"

namespace npcsim {

/// What one side's actor did in the tick where two runs part.
struct Testimony {
    std::vector<Value> events;
    std::vector<Fact> facts; // empty if this build cannot simulate that tick as it was recorded
};

struct RunDiff {
    /// The first tick that differs, or that only one side has. Unset if the runs are the same.
    Tick tick;
    /// Whether they agree for as long as both last.
    bool only_length_differs = false;
    std::vector<FieldDifference> fields;
    std::vector<SettingDifference> settings;
    /// Why there are no fields to show, though the hashes differ.
    std::string limitation;
    /// For the first actor in `fields`.
    std::array<Testimony, 2> testimonies;

    [[nodiscard]] bool same() const { return !tick; }
    /// Whether that actor's decisions in that tick read this setting.
    [[nodiscard]] bool was_read(const std::string& key) const;
};

RunDiff diff(Recording& a, Recording& b);

} // namespace npcsim
