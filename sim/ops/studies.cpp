#include "ops/studies.hpp"

#include "core/error.hpp"
#include "ops/support/shell_words.hpp"
#include "ops/support/study_job.hpp"
#include "replay/recording/provenance.hpp"
#include "study/results_file.hpp"
#include "study/runner/axis.hpp"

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
    const auto& [files, tries] = request.tunings;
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

std::string add_points(const SweepRequest& request, Study& study, VariantLoader& loader) {
    if (request.axes.empty()) throw InputError("say what to sweep, such as --vary npc.1.hp=100..500:100");
    std::vector<Axis> axes;
    std::string arguments = request.one_at_a_time ? " --one-at-a-time" : "";
    for (const std::string& text : request.axes) {
        const std::string relative = axis_with_relative_paths(text);
        axes.push_back(Axis::parse(relative));
        arguments += " --vary " + shell_word(relative);
    }
    const std::vector<Value> points = points_of(axes, request.one_at_a_time);
    study.expect_variants(points.size());
    for (const Value& point : points) {
        Inputs inputs = request.study.inputs;
        for (const auto& [key, value] : point.object())
            inputs.overrides.push_back({"--vary " + key, Axis{key, {}, {}}.assignment(value)});
        loader.add_to(study, inputs, "", point);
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
