#include "ops/tune.hpp"

#include "core/error.hpp"
#include "formats/io/toml.hpp"
#include "formats/output/scenario_writer.hpp"
#include "formats/output/wording.hpp"
#include "metrics/expectations.hpp"
#include "ops/reports/answers.hpp"
#include "ops/support/outputs.hpp"
#include "ops/support/variants.hpp"
#include "settings/numbers.hpp"
#include "study/runner/stopping.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace npcsim::ops {
namespace {

/// The line of a tuning file that does what `--set` would.
std::string tuning_line(const std::string& assignment, const Value& value) {
    Value tree = parse_assignment(assignment, Origin::of("--vary"));
    std::vector<std::string> parts;
    for (; tree.is<Value::Object>(); tree = Value(tree.object().front().value))
        parts.push_back(toml_key(tree.object().front().name));
    return fmt::format("{} = {}\n", fmt::join(parts, "."), (tree.text() == value.to_toml() ? value : tree).to_toml());
}

Axis axis_of(const std::string& vary) {
    Axis axis = Axis::parse(vary);
    if (!axis.span)
        throw InputError(
            fmt::format("--vary {}: tune needs a range, KEY=LO..HI. For a list of values, use sweep.", vary));
    if (axis.key.ends_with('*') && axis.span->step == 0) axis.span->refine_to(10'000);
    return axis;
}

Goal goal_of(const TuneRequest& request) {
    const std::string& target = request.target;
    const std::size_t equals = std::min(target.rfind('='), target.size() - 1);
    Goal goal;
    goal.metric = trimmed(target.substr(0, equals));
    const std::string wanted(trimmed(target.substr(equals + 1)));
    const auto time_in = [&](const std::string& text) {
        return goal.metric.find("_ms") != std::string::npos ? parse_duration(text) : std::nullopt;
    };
    if (const std::optional<Millis> time = time_in(wanted)) goal.target = static_cast<double>(time->n);
    else if (target.find('=') != std::string::npos) goal.target = Margin::parse(wanted, "the value of --target").amount;
    else throw InputError(fmt::format("--target must be METRIC=VALUE, such as win_rate=0.6, not '{}'", target));
    const std::optional<Millis> time = time_in(request.tolerance);
    goal.tolerance =
        time ? static_cast<double>(time->n) : Margin::parse(request.tolerance, "--tolerance").around(goal.target);
    goal.run_limit = request.max_runs;
    return goal;
}

} // namespace

std::string TuneResult::answer() const {
    if (!search.best || !search.best->has_mean())
        return fmt::format("The range holds no answer: {} has no value in it.", goal.metric);
    const Probe& best = *search.best;
    const std::string result = fmt::format("{} gives {} {} (95% interval {})", axis.assignment(value_of(best)),
                                           goal.metric, number_text(best.mean()), interval_text(best.estimate));
    const std::string wanted = fmt::format("{} ± {}", number_text(goal.target), number_text(goal.tolerance));
    switch (search.outcome) {
    case Tuned::Outcome::confirmed: return fmt::format("{} on {}.", result, counted(best.seeds.size(), "fresh seed"));
    case Tuned::Outcome::unconfirmed:
        return fmt::format("No value held up on fresh seeds: {}, not {}. Allow more --runs, or a wider --tolerance.",
                           result, wanted);
    case Tuned::Outcome::jumps:
        return fmt::format("The range holds no answer: the metric jumps past {}. Nearest, {}.", wanted, result);
    default:
        return fmt::format("The range holds no answer: no value tried reaches {}. Nearest, {}. Widen the range.",
                           wanted, result);
    }
}

TuneResult tune(const TuneRequest& request, const Context& context) {
    TuneResult result{axis_of(request.vary), goal_of(request), {}, {}};
    const Axis& axis = result.axis;
    VariantLoader loader(context);
    const auto study_at = [&](const Value& value) {
        Inputs inputs = request.inputs;
        inputs.overrides.push_back({"--vary " + axis.key, axis.assignment(value)});
        Study study(StudyKind::batch);
        loader.add_to(study, inputs, "");
        if (study.first_seed() > max_amount) throw InputError("tune needs room for fresh seeds. Lower --seed.");
        return study;
    };
    context.prepare_together([&] {
        for (const std::int64_t end : {axis.span->low, axis.span->high})
            find_metric(study_at(axis.span->at(end)).results.variants[0].metrics.infos(), result.goal.metric,
                        "--target");
        if (context.is_first_process())
            check_before_work(
                {request.output_must_be_new ? first_accepted_name(request.output, is_unused) : request.output},
                loader.files());
    });

    result.search = search_for_value(*axis.span, result.goal, study_at, context.worker_pool());
    if (!result.is_found() || request.output.empty() || !context.is_first_process()) return result;
    const Value value = result.value_of(*result.search.best);
    std::optional<ReservedName> reserved;
    result.file = request.output_must_be_new ? reserved.emplace(request.output).path() : request.output;
    write_files({{result.file, toml_comment(result.answer()) + tuning_line(axis.assignment(value), value)}},
                context.cancel);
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
