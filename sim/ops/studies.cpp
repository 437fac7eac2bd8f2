#include "ops/studies.hpp"

#include "core/error.hpp"
#include "ops/support/shell_words.hpp"
#include "ops/support/study_job.hpp"
#include "replay/recording/provenance.hpp"
#include "study/report.hpp"
#include "study/results_file.hpp"
#include "study/runner/axis.hpp"
#include "study/stats/weights.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace npcsim::ops {
namespace {

Value differences_tree(const Value& baseline, const Value& tuned) {
    Value::List changed;
    for (const SettingDifference& one : differences(baseline, tuned))
        changed.emplace_back(Value::Object{{"key", one.key}, {"a", one.a}, {"b", one.b}});
    return changed;
}

std::string add_tunings(const CompareRequest& request, Study& study, VariantLoader& loader) {
    const auto& [files, tries, option] = request.tunings;
    if (files.empty() && tries.empty())
        throw InputError("there is nothing to compare. Name a tuning file, or give --try KEY=VALUE.");
    const auto settings_of = [&](const VariantInputs& variant) {
        return loader.add_to(study, variant.inputs, variant.name).settings.to_tree();
    };
    const Inputs& inputs = request.study.inputs;
    const Value baseline =
        settings_of(request.baseline.empty() ? VariantInputs{"the scenario", inputs}
                                             : Tunings{{request.baseline}}.variants_of(inputs).front());
    Value::List changes;
    for (const VariantInputs& variant : request.tunings.variants_of(inputs))
        changes.push_back(differences_tree(baseline, settings_of(variant)));
    study.results.settings_that_differ = std::move(changes);

    std::string arguments = request.baseline.empty() ? "" : " --baseline " + path_word(request.baseline);
    for (const std::string& file : files) arguments += ' ' + path_word(file);
    for (const std::string& one : tries) arguments += " --try " + shell_word(with_relative_paths(one));
    return arguments;
}

/// As `with_relative_paths`, for each value of a `--vary`.
std::string axis_with_relative_paths(const std::string& text) {
    const Axis axis = Axis::parse(text);
    std::vector<std::string> values;
    bool is_changed = false;
    for (const Value& value : axis.listed) {
        const std::string assignment = with_relative_paths(axis.assignment(value));
        is_changed = is_changed || assignment != axis.assignment(value);
        values.push_back(assignment.substr(axis.key.size() + 1));
    }
    return is_changed ? fmt::format("{}={}", axis.key, fmt::join(values, ",")) : text;
}

std::string add_changes(const WeightsRequest& request, Study& study, VariantLoader& loader) {
    if (request.study.metrics.empty())
        throw InputError("say what to weigh the changes by, such as --metric time_to_kill_ms");
    if (request.changes.empty())
        throw InputError("say what to weigh, such as --vary players.knight.hp+=100 --vary players.knight.defense+=5");
    std::string arguments;
    for (const std::string& change : request.changes) {
        const Axis axis = Axis::parse(change);
        if (axis.span || axis.listed.size() != 1)
            throw InputError(fmt::format(
                "--vary {}: weights takes one change for each --vary, such as KEY+=10. For several values, use sweep.",
                change));
        arguments += " --vary " + shell_word(with_relative_paths(change));
    }
    study.results.questions.weights = true;
    add_tunings({request.study, {.tries = request.changes, .option = "--vary"}}, study, loader);
    // The sums that a worth needs are kept for one metric, so results that weigh by another must not be merged.
    study.results.fingerprint = format_hash(hash_text(study.results.fingerprint + request.study.metrics.front()));
    return arguments;
}

/// What `Questions::pivot` says of the type that a key's value names. Null for a key that names no type.
Value type_named_by(const std::string& key, const Value& value, const Settings& settings) {
    const bool names_npc = key.starts_with("spawn.") && key.ends_with(".npc");
    if (!names_npc && !key.ends_with(".base")) return {};
    const Table* table = find_table(names_npc ? "npc" : key.substr(0, key.find('.')));
    const Key* level_key = table != nullptr ? find_key(table->keys, "level") : nullptr;
    if (level_key == nullptr || !settings.rows(*table).contains(cell_text(value))) return {};
    const Row& row = settings.rows(*table).at(cell_text(value));
    const Value& level = settings.effective(*table, row, *level_key);
    if (!level.is_number()) return {};
    return Value::Object{{"who", table->path_of(cell_text(value))},
                         {"name", row.value("name").is_null() ? "" : row.value("name")},
                         {"level", level}};
}

Value pivot_axes(const std::vector<Axis>& axes, const Settings& settings) {
    Value::List trees;
    for (const Axis& axis : axes) {
        const Value::List values = axis.values();
        Value::List types;
        for (const Value& value : values) types.push_back(type_named_by(axis.key, value, settings));
        trees.emplace_back(Value::Object{{"key", axis.key},
                                         {"values", values},
                                         {"types", std::ranges::any_of(types, &Value::is_null) ? Value() : types}});
    }
    return trees;
}

std::string add_points(const SweepRequest& request, Study& study, VariantLoader& loader) {
    if (request.axes.empty()) throw InputError("say what to sweep, such as --vary npc.1.hp=100..500:100");
    if (request.pivot && (request.axes.size() > 2 || request.one_at_a_time))
        throw InputError("--pivot shows a whole grid of two keys. Give --vary twice, fix other keys with --set, and "
                         "leave out --one-at-a-time.");
    std::vector<Axis> axes;
    std::string arguments = request.one_at_a_time ? " --one-at-a-time" : request.pivot ? " --pivot" : "";
    for (const std::string& text : request.axes) {
        const std::string relative = axis_with_relative_paths(text);
        axes.push_back(Axis::parse(relative));
        arguments += " --vary " + shell_word(relative);
    }
    const std::vector<Value> points = points_of(axes, request.one_at_a_time);
    study.expect_variants(points.size());
    for (const Value& point : points) {
        const auto inputs_at = [&inputs = request.study.inputs, point] {
            Inputs changed = inputs;
            for (const auto& [key, value] : point.object())
                changed.overrides.push_back({"--vary " + key, Axis{key, {}, {}}.assignment(value)});
            return changed;
        };
        const Scenario scenario = loader.add_to(study, inputs_at(), "", point);
        study.allow_reloading([&loader, inputs_at] { return loader.load(inputs_at()); });
        if (request.pivot && &point == points.data())
            study.results.questions.pivot = pivot_axes(axes, scenario.settings);
    }
    return arguments;
}

} // namespace

bool StudyResult::meets_expectations() const {
    return std::ranges::all_of(expectations,
                               [](const TestResult& test) { return test.kind == TestResult::Kind::passed; });
}

StudyResult batch(const StudyRequest& request, const Context& context) {
    return run_study(StudyKind::batch, request, context, [&](Study& study, VariantLoader& loader) {
        loader.add_to(study, request.inputs, "");
        return "";
    });
}

StudyResult compare(const CompareRequest& request, const Context& context) {
    return run_study(StudyKind::compare, request.study, context, std::bind_front(add_tunings, std::cref(request)));
}

StudyResult sweep(const SweepRequest& request, const Context& context) {
    return run_study(StudyKind::sweep, request.study, context, std::bind_front(add_points, std::cref(request)));
}

StudyResult weights(const WeightsRequest& request, const Context& context) {
    return run_study(StudyKind::compare, request.study, context, std::bind_front(add_changes, std::cref(request)));
}

void write_json(const StudyResult& result, const std::function<void(const std::string&)>& write) {
    write_report_json(result.report, result.results, write);
}

StudyResult merge(const MergeRequest& request, const Context& context) {
    check_study_outputs(request.outputs, request.files);
    ResultJoiner joiner;
    for (const Path& file : request.files) {
        context.cancel.throw_if_cancelled();
        joiner.add(file.string(), results_from_text(read_file(file), file.string()));
    }
    Results joined = joiner.finish();
    StudyResult result = report_and_write(joined, request.outputs, {}, context.cancel);
    result.results = std::move(joined);
    return result;
}

} // namespace npcsim::ops
