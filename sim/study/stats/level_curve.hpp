#pragma once

// Fits how a metric grows with level, in a way that a few odd types cannot bend.

#include <optional>
#include <vector>

namespace npcsim {

struct LevelPoint {
    double level = 0;
    double value = 0;
};

/// A straight line, a power of the level or an exponential, whichever fits best.
struct LevelCurve {
    bool has_log_level = false;
    bool has_log_value = false;
    double slope = 0;
    double intercept = 0;

    /// Fits by Theil and Sen's method: the slope is the median of the slopes between pairs of points. Returns nothing
    /// for fewer than four points, among which no point is the odd one.
    static std::optional<LevelCurve> through(const std::vector<LevelPoint>& points);
    [[nodiscard]] double at(double level) const;
};

/// There must be a value.
double median_of(std::vector<double> values);

} // namespace npcsim
