#include "study/stats/pivot.hpp"

#include "core/error.hpp"
#include "formats/output/wording.hpp"
#include "formula/real.hpp"
#include "study/report.hpp"
#include "study/stats/level_curve.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace npcsim {
namespace {

/// A type stands out if it is off its level's curve by this factor, and by three times as much as is usual.
constexpr double least_factor = 1.25;
constexpr double usual_deviations = 3 * 1.4826; // the second factor turns a median deviation into a standard one

bool is_usable(const Value& estimate) {
    const std::int64_t missing = estimate["missing"].integer();
    return !estimate["mean"].is_null() && !is_censored(missing, missing + estimate["runs"].integer());
}

/// How one type's cells compare with the curves through them.
struct Deviations {
    std::vector<double> ratios;
    /// The same from the end of each interval that is nearest to the curve, so that luck makes no type stand out.
    std::vector<double> least_ratios;
    /// The cells that lack a value in too many runs, though most types of this level or above have one there.
    std::size_t gaps = 0;
};

/// `cells` has one estimate for each type, all at the same value of the other key.
void compare_with_curve(const Value::List& types, const std::vector<const Value*>& cells,
                        std::vector<Deviations>& deviations) {
    std::vector<LevelPoint> points;
    std::map<double, std::pair<int, int>, std::greater<>> usable_of_all; // by level
    for (std::size_t i = 0; i < types.size(); ++i) {
        auto& [usable, all] = usable_of_all[types[i]["level"].number()];
        ++all;
        if (!is_usable(*cells[i])) continue;
        ++usable;
        points.push_back({types[i]["level"].number(), (*cells[i])["mean"].number()});
    }
    std::pair<int, int> above{};
    for (auto& [level, counts] : usable_of_all)
        counts = above = {above.first + counts.first, above.second + counts.second};

    const std::optional<LevelCurve> curve = LevelCurve::through(points);
    for (std::size_t i = 0; i < types.size(); ++i) {
        const Value& cell = *cells[i];
        const double level = types[i]["level"].number();
        if (!is_usable(cell)) {
            const auto [usable, all] = usable_of_all.at(level);
            deviations[i].gaps += 2 * usable > all ? 1 : 0;
            continue;
        }
        const double expected = curve ? curve->at(level) : 0;
        if (expected <= 0) continue;
        const double mean = cell["mean"].number();
        deviations[i].ratios.push_back(mean / expected);
        deviations[i].least_ratios.push_back(
            (cell["low"].is_null() ? mean : std::clamp(expected, cell["low"].number(), cell["high"].number())) /
            expected);
    }
}

double distance_from_curve(double ratio) { return std::abs(logarithm(std::max(ratio, 1e-3))); }

Value outlier_tree(const Value& axis, std::size_t index, const Value& ratio, const std::string& finding) {
    const Value& type = axis["types"].list()[index];
    const std::string& name = type["name"].text();
    const std::string text = fmt::format("{}{}, level {}: {}.", type["who"].text(),
                                         name.empty() ? "" : " (" + name + ')', number_text(type["level"]), finding);
    return Value::Object{{"key", axis["key"]},
                         {"value", axis["values"].list()[index]},
                         {"who", type["who"]},
                         {"name", name},
                         {"level", type["level"]},
                         {"ratio", ratio},
                         {"text", text}};
}

/// `lines` has a list of cells for each value of the other key.
void add_outliers(Value::List& outliers, const Value& axis, const std::vector<std::vector<const Value*>>& lines,
                  const std::string& metric) {
    if (axis["types"].is_null()) return;
    const Value::List& types = axis["types"].list();
    if (types.size() != axis["values"].list().size()) throw InputError("the pivot does not match the sweep's points");
    std::vector<Deviations> deviations(types.size());
    for (const auto& cells : lines) compare_with_curve(types, cells, deviations);
    std::vector<double> distances;
    for (const Deviations& one : deviations) {
        if (!one.ratios.empty()) distances.push_back(distance_from_curve(median_of(one.ratios)));
    }
    const double limit =
        std::max(logarithm(least_factor), distances.empty() ? 0 : usual_deviations * median_of(distances));
    for (std::size_t i = 0; i < types.size(); ++i) {
        const Deviations& one = deviations[i];
        if (!one.ratios.empty() && distance_from_curve(median_of(one.least_ratios)) > limit) {
            const double ratio = median_of(one.ratios);
            outliers.push_back(outlier_tree(
                axis, i, ratio, fmt::format("{} is {:.2f} times what its level's curve gives", metric, ratio)));
        } else if (one.gaps > one.ratios.size()) {
            outliers.push_back(outlier_tree(
                axis, i, {},
                fmt::format("{} often has no value, where it has one for most types of this level and above", metric)));
        }
    }
}

} // namespace

Value pivot_of(const Results& results) {
    const Value::List& axes = results.questions.pivot.list();
    const Value no_columns = Value::Object{{"values", Value::List{Value()}}};
    const Value& row_axis = axes.empty() ? no_columns : axes.front();
    const Value& column_axis = axes.size() > 1 ? axes[1] : no_columns;
    const std::size_t height = row_axis["values"].list().size();
    const std::size_t width = column_axis["values"].list().size();
    if (height * width != results.variants.size()) throw InputError("the pivot does not match the sweep's points");

    const std::string metric = results.headline_metric();
    std::vector<Value::List> cells(height);
    for (std::size_t i = 0; i < results.variants.size(); ++i)
        cells[i / width].push_back(estimate_tree(results.variants[i], metric, results.done.size()));
    std::vector<std::vector<const Value*>> rows(height);
    std::vector<std::vector<const Value*>> columns(width);
    for (std::size_t i = 0; i < results.variants.size(); ++i) {
        rows[i / width].push_back(&cells[i / width][i % width]);
        columns[i % width].push_back(&cells[i / width][i % width]);
    }
    Value::List outliers;
    add_outliers(outliers, row_axis, columns, metric);
    add_outliers(outliers, column_axis, rows, metric);
    std::ranges::stable_sort(outliers, std::greater(), [](const Value& one) {
        return one["ratio"].is_null() ? std::numeric_limits<double>::infinity()
                                      : distance_from_curve(one["ratio"].number());
    });
    return Value::Object{{"metric", metric},
                         {"row_key", row_axis["key"]},
                         {"column_key", column_axis["key"]},
                         {"rows", row_axis["values"]},
                         {"columns", column_axis["values"]},
                         {"cells", Value::List(cells.begin(), cells.end())},
                         {"outliers", outliers}};
}

} // namespace npcsim
