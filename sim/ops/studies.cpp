#include "ops/studies.hpp"

#include "core/error.hpp"
#include "ops/support/shell_words.hpp"
#include "ops/support/study_job.hpp"
#include "study/results_file.hpp"
#include "study/runner/axis.hpp"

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

    std::string arguments = request.baseline.empty() ? "" : " --baseline " + shell_word(request.baseline);
    for (const std::string& file : files) arguments += ' ' + shell_word(file);
    for (const std::string& one : tries) arguments += " --try " + shell_word(one);
    return arguments;
}

std::string add_points(const SweepRequest& request, Study& study, VariantLoader& loader) {
    if (request.axes.empty()) throw InputError("say what to sweep, such as --vary npc.1.hp=100..500:100");
    std::vector<Axis> axes;
    std::string arguments = request.one_at_a_time ? " --one-at-a-time" : "";
    for (const std::string& text : request.axes) {
        axes.push_back(Axis::parse(text));
        arguments += " --vary " + shell_word(text);
    }
    const std::vector<Value> points = points_of(axes, request.one_at_a_time);
    study.expect_variants(points.size());
    for (const Value& point : points) {
        Inputs inputs = request.study.inputs;
        for (const Axis& axis : axes) {
            if (!point[axis.key].is_null())
                inputs.overrides.push_back({"--vary " + axis.key, axis.assignment(point[axis.key])});
        }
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
    std::vector<std::pair<std::string, Results>> all_results;
    all_results.reserve(request.files.size());
    for (const Path& file : request.files)
        all_results.emplace_back(file.string(), results_from_text(read_file(file), file.string()));
    StudyResult result = result_of(join(std::move(all_results)));
    write_study_outputs(result, request.outputs, {}, context.cancel);
    return result;
}

} // namespace npcsim::ops
