#include "study/stats/level_curve.hpp"

#include "formula/real.hpp"

#include <algorithm>
#include <cmath>

namespace npcsim {
namespace {

LevelCurve fitted(LevelCurve curve, std::vector<LevelPoint> points) {
    constexpr std::size_t most_paired = 200;
    for (LevelPoint& point : points)
        point = {curve.has_log_level ? logarithm(point.level) : point.level,
                 curve.has_log_value ? logarithm(point.value) : point.value};
    const std::size_t stride = points.size() / most_paired + 1;
    std::vector<double> slopes;
    for (std::size_t i = 0; i < points.size(); i += stride) {
        for (std::size_t k = 0; k < i; k += stride) {
            if (points[i].level != points[k].level)
                slopes.push_back((points[i].value - points[k].value) / (points[i].level - points[k].level));
        }
    }
    curve.slope = slopes.empty() ? 0 : median_of(std::move(slopes));
    std::vector<double> intercepts;
    intercepts.reserve(points.size());
    for (const LevelPoint& point : points) intercepts.push_back(point.value - curve.slope * point.level);
    curve.intercept = median_of(std::move(intercepts));
    return curve;
}

/// The mean relative error. Each point's is capped, so that the odd types do not choose the shape.
double misfit_of(const LevelCurve& curve, const std::vector<LevelPoint>& points) {
    constexpr double cap = 0.25;
    double sum = 0;
    for (const LevelPoint& point : points) {
        const double expected = curve.at(point.level);
        sum += expected > 0 ? std::min(std::abs(point.value / expected - 1), cap) : cap;
    }
    return sum / static_cast<double>(points.size());
}

} // namespace

double median_of(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

std::optional<LevelCurve> LevelCurve::through(const std::vector<LevelPoint>& points) {
    if (points.size() < 4) return std::nullopt;
    std::vector<LevelCurve> curves{fitted({}, points)};
    if (std::ranges::all_of(points, [](const LevelPoint& point) { return point.value > 0; })) {
        curves.push_back(fitted({.has_log_value = true}, points));
        if (std::ranges::all_of(points, [](const LevelPoint& point) { return point.level > 0; }))
            curves.push_back(fitted({.has_log_level = true, .has_log_value = true}, points));
    }
    return std::ranges::min(curves, {}, [&](const LevelCurve& curve) { return misfit_of(curve, points); });
}

double LevelCurve::at(double level) const {
    const double value = intercept + slope * (has_log_level ? logarithm(std::max(level, 1e-9)) : level);
    return has_log_value ? exponential(value) : value;
}

} // namespace npcsim
