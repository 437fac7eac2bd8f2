#include "ops/support/tune_parts.hpp"

#include "core/error.hpp"
#include "formats/io/toml.hpp"
#include "formats/output/wording.hpp"
#include "ops/reports/answers.hpp"
#include "settings/numbers.hpp"
#include "settings/setting_numbers.hpp"
#include "study/runner/stopping.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace npcsim::ops {
namespace {

/// A time is only read as one for a metric in milliseconds.
std::optional<double> time_for(const std::string& metric, const std::string& text) {
    const std::optional<Millis> time = metric.find("_ms") != std::string::npos ? parse_duration(text) : std::nullopt;
    return time ? std::optional(static_cast<double>(time->n)) : std::nullopt;
}

/// Reads a plain target: a number, a percentage or a time.
std::optional<double> plain_target(const Target& target) {
    if (const std::optional<double> time = time_for(target.metric, target.wanted)) return time;
    const bool is_percentage = target.wanted.ends_with('%');
    const std::optional<Decimal> number =
        parse_decimal(trimmed(target.wanted.substr(0, target.wanted.size() - (is_percentage ? 1 : 0))));
    if (!number) return std::nullopt;
    return static_cast<double>(number->digits) / static_cast<double>(number->divisor) / (is_percentage ? 100 : 1);
}

/// Follows an assignment's tree down to its value, and adds the names on the way to `parts`.
Value assigned_value(const std::string& assignment, std::vector<std::string>& parts) {
    Value tree = parse_assignment(assignment, Origin::of("--vary"));
    for (; tree.is<Value::Object>(); tree = Value(tree.object().front().value))
        parts.push_back(tree.object().front().name);
    return tree;
}

} // namespace

Axis range_to_search(const std::string& vary) {
    Axis axis = Axis::parse(vary);
    if (!axis.span)
        throw InputError(
            fmt::format("--vary {}: tune needs a range, KEY=LO..HI. For a list of values, use sweep.", vary));
    if (axis.key.ends_with('*') && axis.span->step == 0) axis.span->refine_to(10'000);
    return axis;
}

std::vector<std::string> parts_of_key(const std::string& key) {
    std::vector<std::string> parts;
    assigned_value(key + "=1", parts);
    return parts;
}

// A row's name may have an equals sign in it, and so may a formula.
Target Target::parse(const std::string& text) {
    const auto split_at = [&](std::size_t equals) {
        return Target{std::string(trimmed(text.substr(0, equals))), std::string(trimmed(text.substr(equals + 1)))};
    };
    const std::size_t last = text.rfind('=');
    if (last == std::string::npos || split_at(last).wanted.empty() || split_at(text.find('=')).metric.empty())
        throw InputError(fmt::format("--target must be METRIC=VALUE, such as win_rate=0.6, not '{}'", text));
    const bool is_comparison = last > 0 && std::string_view("<>=!").find(text[last - 1]) != std::string_view::npos;
    return !is_comparison && plain_target(split_at(last)) ? split_at(last) : split_at(text.find('='));
}

Goal Target::goal_for(const TuneRequest& request, const Settings& settings, const std::string& row) const {
    Goal goal{.metric = metric, .run_limit = request.max_runs};
    const std::optional<double> plain = plain_target(*this);
    goal.target = plain
                      ? *plain
                      : evaluate_over_settings(row.empty() ? "--target" : "--target for " + row, wanted, settings, row);
    const std::optional<double> time = time_for(metric, request.tolerance);
    goal.tolerance = time ? *time : Margin::parse(request.tolerance, "--tolerance").around(goal.target);
    goal.missing_percent = 100 * Margin::parse(request.allow_missing, "--allow-missing").amount;
    if (goal.missing_percent > 100)
        throw InputError(
            fmt::format("--allow-missing must be a share of the runs, such as 40%, not '{}'", request.allow_missing));
    return goal;
}

std::string outcome_text(const Tuned& search, const Goal& goal, const std::string& assignment) {
    if (!search.best || !search.best->has_mean())
        return fmt::format("The range holds no answer: {} has no value in it.", goal.metric);
    const Probe& best = *search.best;
    const std::int64_t missing = best.estimate["missing"].integer();
    const std::string result = fmt::format(
        "{} gives {} {} (95% interval {}{})", assignment, goal.metric, number_text(best.mean()),
        interval_text(best.estimate),
        missing == 0 ? "" : fmt::format("; no value in {} of {}", grouped(missing), counted(best.seeds.size(), "run")));
    const std::string wanted = fmt::format("{} ± {}", number_text(goal.target), number_text(goal.tolerance));
    switch (search.outcome) {
    case Tuned::Outcome::confirmed: return fmt::format("{} on {}.", result, counted(best.seeds.size(), "fresh seed"));
    case Tuned::Outcome::unconfirmed:
        return fmt::format("No value held up on fresh seeds: {}, not {}. Allow more --runs, or a wider --tolerance.",
                           result, wanted);
    case Tuned::Outcome::jumps:
        return fmt::format("The range holds no answer: the metric jumps past {}. Nearest, {}.", wanted, result);
    case Tuned::Outcome::censored:
        return fmt::format(
            "The range holds no answer: before the metric reaches {}, over {}% of the runs have no value. Nearest, {}. "
            "To count the remaining runs alone, raise --allow-missing.",
            wanted, number_text(goal.missing_percent), result);
    default:
        return fmt::format("The range holds no answer: no value tried reaches {}. Nearest, {}. Widen the range.",
                           wanted, result);
    }
}

std::string tuning_line(const Axis& axis, const Value& value) {
    std::vector<std::string> parts;
    const Value assigned = assigned_value(axis.assignment(value), parts);
    for (std::string& part : parts) part = toml_key(part);
    return fmt::format("{} = {}\n", fmt::join(parts, "."),
                       (assigned.text() == value.to_toml() ? value : assigned).to_toml());
}

Path proposed_tuning_file(const TuneRequest& request) {
    return request.output_must_be_new ? first_accepted_name(request.output, is_unused) : request.output;
}

Path write_tuning(const TuneRequest& request, const std::string& tuning, FileContents others, const Context& context) {
    if (!context.is_first_process()) return {};
    std::optional<ReservedName> reserved;
    Path file;
    if (!tuning.empty() && !request.output.empty()) {
        file = request.output_must_be_new ? reserved.emplace(request.output).path() : request.output;
        others.emplace_back(file, tuning);
    }
    write_files(others, context.cancel);
    return file;
}

} // namespace npcsim::ops
