#include "ops/tune.hpp"

#include "core/error.hpp"
#include "formats/output/scenario_writer.hpp"
#include "formats/output/wording.hpp"
#include "formats/tables/workbook_writer.hpp"
#include "ops/reports/answers.hpp"
#include "ops/reports/study_csv.hpp"
#include "ops/support/trials.hpp"
#include "ops/support/tune_parts.hpp"

#include <bit>
#include <fmt/format.h>
#include <numeric>

namespace npcsim::ops {
namespace {

std::vector<Override> change_to(const Axis& axis, std::int64_t place) {
    return {{"--vary " + axis.key, axis.assignment(axis.span->at(place))}};
}

/// Loads both ends of the range, so that a value which is not allowed is refused before any run.
Goal checked_goal(const TuneRequest& request, const Axis& axis, Trials& trials) {
    const Target target = Target::parse(request.target);
    const std::vector<std::string> parts = parts_of_key(axis.key);
    for (const std::int64_t end : {axis.span->low, axis.span->high}) {
        const Scenario scenario = trials.load(change_to(axis, end));
        if (scenario.content->run.seed > max_amount) throw InputError("tune needs room for fresh seeds. Lower --seed.");
        find_metric(Metrics(*scenario.content).infos(), target.metric, "--target");
    }
    return target.goal_for(request, trials.load({}).settings, parts.size() > 2 ? parts[0] + '.' + parts[1] : "");
}

} // namespace

std::string TuneResult::answer() const {
    return outcome_text(search, goal, search.best ? axis.assignment(value_of(*search.best)) : "");
}

TuneResult tune(const TuneRequest& request, const Context& context) {
    TuneResult result{range_to_search(request.vary), {}, {}, {}};
    const Axis& axis = result.axis;
    Trials trials(request, context);
    context.prepare_together([&] {
        result.goal = checked_goal(request, axis, trials);
        trials.prepare({proposed_tuning_file(request), request.csv});
    });
    const auto measure = [&](std::int64_t place, std::int64_t offset, std::int64_t runs) {
        Probe probe = trials.measure(change_to(axis, place), {result.goal.metric}, offset, runs).front();
        probe.place = place;
        const std::string missing = missing_text(probe.estimate["missing"].integer());
        context.report_status(fmt::format("{}: {} ({}) in {}{}", change_to(axis, place).front().assignment,
                                          number_text(probe.estimate["mean"]), interval_text(probe.estimate),
                                          counted(runs, "run"), missing.empty() ? "" : ", " + missing));
        return probe;
    };
    trials.keeping_results([&] {
        // Only the last few values of a search are near enough to the target to need many runs.
        const auto steps =
            static_cast<std::uint64_t>((axis.span->high - axis.span->low) / std::max<std::int64_t>(axis.span->step, 1));
        const std::int64_t fewest =
            (3 + std::min<std::int64_t>(std::bit_width(steps), 8)) * std::min(first_probe_runs, request.max_runs);
        trials.report_cost(change_to(axis, std::midpoint(axis.span->low, axis.span->high)), fewest,
                           fewest + 4 * request.max_runs);
        result.search = search_for_value(*axis.span, result.goal, measure);

        FileContents table;
        if (!request.csv.empty())
            table.emplace_back(request.csv, table_bytes_for(request.csv, rows_csv(json_of(result)["probes"].list())));
        const std::string tuning =
            result.is_found() ? toml_comment(result.answer()) + tuning_line(axis, result.value_of(*result.search.best))
                              : "";
        result.file = write_tuning(request, tuning, table, context);
    });
    return result;
}

Value json_of(const TuneResult& result) {
    const auto probe_tree = [&](const Probe& probe) -> Value {
        return Value(probe.estimate).add("value", result.value_of(probe)).add("seeds", probe.seeds.text());
    };
    const Tuned& search = result.search;
    Value::List probes;
    for (const Probe& probe : search.probes) probes.push_back(probe_tree(probe));
    return Value::Object{{"key", result.axis.key},
                         {"value", result.is_found() ? result.value_of(*search.best) : Value()},
                         {"outcome", word(search.outcome)},
                         {"metric", result.goal.metric},
                         {"target", result.goal.target},
                         {"tolerance", result.goal.tolerance},
                         {"best", search.best ? probe_tree(*search.best) : Value()},
                         {"file", result.file.empty() ? Value() : Value(result.file.string())},
                         {"probes", probes}};
}

} // namespace npcsim::ops
