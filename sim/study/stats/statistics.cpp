#include "study/stats/statistics.hpp"

#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/beta.hpp>
#include <boost/multiprecision/cpp_int.hpp>

namespace npcsim {
namespace {

// At start-up Boost tries out numbers that need a full long double. Valgrind has none, so they must not throw there.
using MathPolicy =
    boost::math::policies::policy<boost::math::policies::overflow_error<boost::math::policies::ignore_error>>;
using Normal = boost::math::normal_distribution<double, MathPolicy>;
using StudentsT = boost::math::students_t_distribution<double, MathPolicy>;

/// Clopper and Pearson's interval, which never misses more often than `risk`.
Interval exact_interval(double share, double runs, double risk) {
    const double events = share * runs;
    return {share == 0 ? 0 : boost::math::ibeta_inv(events, runs - events + 1, risk / 2, MathPolicy()),
            share == 1 ? 1 : boost::math::ibetac_inv(events + 1, runs - events, risk / 2, MathPolicy())};
}

/// After one to three events Wilson's nearer end is too far from 0, so that end is then the exact one.
Interval wilson_interval(double share, double runs, double risk) {
    constexpr double few_events = 3.5;
    const double z = boost::math::quantile(Normal(), 1 - risk / 2);
    const double centre = (share + z * z / (2 * runs)) / (1 + z * z / runs);
    const double half = z * std::sqrt(share * (1 - share) / runs + z * z / (4 * runs * runs)) / (1 + z * z / runs);
    const auto exact = [&] { return exact_interval(share, runs, risk); };
    return {share == 0                               ? 0
            : share * runs < few_events && share < 1 ? exact().low
                                                     : centre - half,
            share == 1                                     ? 1
            : (1 - share) * runs < few_events && share > 0 ? exact().high
                                                           : centre + half};
}

} // namespace

double t_quantile(double degrees_of_freedom, double risk) {
    return boost::math::quantile(boost::math::complement(StudentsT(degrees_of_freedom), risk / 2));
}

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
    const double t = *variance == 0 ? 0 : t_quantile(runs - 1, risk);
    const double half = t * std::sqrt(*variance / runs);
    return Interval{*mean_of(moments, info) - half, *mean_of(moments, info) + half};
}

std::optional<Interval> interval_of(const Moments& moments, const MetricInfo& info, const IntervalOptions& options) {
    if (moments.count == 0) return std::nullopt;
    const auto runs = static_cast<double>(moments.count);
    const double mean = *mean_of(moments, info);
    if (info.kind == MetricKind::chance)
        return (options.is_for_decision ? exact_interval : wilson_interval)(std::clamp(mean, 0.0, 1.0), runs,
                                                                            options.risk);
    const std::optional<Interval> student = t_interval(moments, info, options.risk);
    if (!student) return std::nullopt;

    const double variance = *variance_of(moments, info);
    const bool may_be_negative =
        info.kind == MetricKind::formula && (options.is_for_decision || !options.has_no_negative_run);
    const double lowest = may_be_negative ? -std::numeric_limits<double>::infinity() : 0;
    if (variance == 0 && (mean == 0 || options.is_for_decision)) {
        const double unseen = options.smallest_event * wilson_interval(0, runs, options.risk).high;
        return Interval{std::max(mean - unseen, lowest), mean + unseen};
    }
    // A metric that is `size` in `share` of the runs, and 0 in the rest, would have the same mean and variance.
    const double size = mean == 0 ? 0 : mean + variance * (runs - 1) / runs / mean;
    const double share = mean == 0 ? 1 : mean / size;
    if (share >= 0.5) return Interval{std::max(student->low, lowest), student->high};
    const Interval shares = exact_interval(share, runs, options.risk);
    // A few events also say little about how large one can be, unless all were of the smallest size.
    const double doubt = std::max(std::abs(size) - options.smallest_event, 0.0) / (share * runs);
    const auto [low, high] = std::minmax({size * shares.low, (size + std::copysign(doubt, size)) * shares.high});
    return Interval{lowest == 0 ? low : std::min(low, student->low), std::max(high, student->high)};
}

double smallest_event_of(const MetricInfo& info, double duration_ms) {
    const std::string_view name = std::string_view(info.name).substr(0, info.name.find('.'));
    if (info.kind != MetricKind::ratio || duration_ms <= 0) return 1;
    if (name.ends_with("_hour")) return 3'600'000 / duration_ms;
    return name.ends_with("_second") ? 1000 / duration_ms : 1;
}

std::optional<Interval> ratio_interval(const Moments& numerator, const Moments& denominator, const Moments& gaps,
                                       const MetricInfo& info) {
    const std::int64_t pairs = std::min({numerator.count, denominator.count, gaps.count});
    if (pairs < 2) return std::nullopt;
    const double a = *mean_of(numerator, info);
    const double b = *mean_of(denominator, info);
    const double t = t_quantile(static_cast<double>(pairs - 1), default_risk);
    const auto spread = [&](const Moments& moments) {
        return t * t * *variance_of(moments, info) / static_cast<double>(pairs);
    };
    const double covariance = (spread(numerator) + spread(denominator) - spread(gaps)) / 2;
    // The interval holds each r for which a - r b does not differ from 0. Its ends are the roots of a quadratic.
    const double square = b * b - spread(denominator);
    if (square <= 0) return std::nullopt;
    const double centre = (a * b - covariance) / square;
    const double half = std::sqrt(std::max(centre * centre - (a * a - spread(numerator)) / square, 0.0));
    // Adding 0 turns -0 into 0.
    return Interval{centre - half + 0.0, centre + half + 0.0};
}

std::optional<Interval> unpaired_interval(const Moments& a, const Moments& b, const MetricInfo& info, double risk) {
    if (a.count < 2 || b.count < 2) return std::nullopt;
    const double of_a = *variance_of(a, info) / static_cast<double>(a.count);
    const double of_b = *variance_of(b, info) / static_cast<double>(b.count);
    const double gap = *mean_of(a, info) - *mean_of(b, info);
    if (of_a + of_b == 0) return Interval{gap, gap};
    const double freedom =
        (of_a + of_b) * (of_a + of_b) /
        (of_a * of_a / static_cast<double>(a.count - 1) + of_b * of_b / static_cast<double>(b.count - 1));
    const double half = t_quantile(freedom, risk) * std::sqrt(of_a + of_b);
    return Interval{gap - half, gap + half};
}

} // namespace npcsim
