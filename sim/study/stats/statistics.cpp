#include "study/stats/statistics.hpp"

#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <boost/multiprecision/cpp_int.hpp>

namespace npcsim {
namespace {

// At start-up Boost tries out numbers that need a full long double. Valgrind has none, so they must not throw there.
using MathPolicy =
    boost::math::policies::policy<boost::math::policies::overflow_error<boost::math::policies::ignore_error>>;
using Normal = boost::math::normal_distribution<double, MathPolicy>;
using StudentsT = boost::math::students_t_distribution<double, MathPolicy>;

Interval wilson_interval(double share, double runs) {
    const double z = boost::math::quantile(Normal(), 1 - default_risk / 2);
    const double centre = (share + z * z / (2 * runs)) / (1 + z * z / runs);
    const double half = z * std::sqrt(share * (1 - share) / runs + z * z / (4 * runs * runs)) / (1 + z * z / runs);
    return {share == 0 ? 0 : centre - half, share == 1 ? 1 : centre + half};
}

} // namespace

std::optional<double> mean_of(const Moments& moments, const MetricInfo& info) {
    if (moments.count == 0) return std::nullopt;
    return static_cast<double>(moments.sum) / static_cast<double>(Wide{moments.count} * info.unit());
}

std::optional<double> variance_of(const Moments& moments, const MetricInfo& info) {
    using Exact = boost::multiprecision::int256_t;
    if (moments.count < 2) return std::nullopt;
    const Exact squares = (Exact(moments.square_high) << 64) + Exact(moments.square_low);
    const Exact spread = squares * moments.count - Exact(moments.sum) * Exact(moments.sum);
    const auto runs = static_cast<double>(moments.count);
    const auto unit = static_cast<double>(info.unit());
    return std::max(spread.convert_to<double>(), 0.0) / (runs * (runs - 1) * unit * unit);
}

std::optional<Interval> t_interval(const Moments& moments, const MetricInfo& info, double risk) {
    const std::optional<double> variance = variance_of(moments, info);
    if (!variance) return std::nullopt;
    const auto runs = static_cast<double>(moments.count);
    const double t = *variance == 0 ? 0 : boost::math::quantile(boost::math::complement(StudentsT(runs - 1), risk / 2));
    const double half = t * std::sqrt(*variance / runs);
    return Interval{*mean_of(moments, info) - half, *mean_of(moments, info) + half};
}

std::optional<Interval> interval_of(const Moments& moments, const MetricInfo& info) {
    if (info.kind != MetricKind::chance || moments.count == 0) return t_interval(moments, info);
    return wilson_interval(*mean_of(moments, info), static_cast<double>(moments.count));
}

} // namespace npcsim
