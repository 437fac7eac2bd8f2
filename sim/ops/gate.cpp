#include "ops/gate.hpp"

#include "core/error.hpp"
#include "formats/io/git.hpp"
#include "formats/io/output_files.hpp"
#include "formats/output/junit.hpp"
#include "formats/output/wording.hpp"
#include "formats/tables/workbook_writer.hpp"
#include "ops/reports/answers.hpp"
#include "ops/reports/gate_report.hpp"
#include "ops/reports/study_csv.hpp"
#include "ops/support/outputs.hpp"
#include "ops/support/shell_words.hpp"
#include "ops/support/variants.hpp"
#include "study/report.hpp"
#include "study/runner/stopping.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <span>

namespace npcsim::ops {
namespace {

constexpr std::int64_t default_gate_min_runs = 128;
constexpr std::size_t max_moved_metrics = 5;

/// The folder may be a copy of the scenario's folder, or of any folder above that. The longest match wins.
std::optional<Path> old_scenario_in(const Path& folder, const Path& scenario) {
    std::optional<Path> found;
    Path tail;
    for (Path rest = platform::full_path(scenario); rest.has_relative_path(); rest = rest.parent_path()) {
        tail = tail.empty() ? rest.filename() : rest.filename() / tail;
        if (std::error_code ignored; std::filesystem::is_regular_file(folder / tail, ignored)) found = folder / tail;
    }
    return found;
}

/// Returns what reads a scenario's old files, or nothing if the scenario did not exist. The files go by their present
/// names, so that both versions' messages name the same files. Those that are read from a folder are added to `files`.
FileReader old_files_of(const Path& scenario, const std::string& against, std::vector<Path>& files) {
    const Path own_folder = platform::full_path(scenario).parent_path();
    if (std::error_code ignored; std::filesystem::is_directory(against, ignored)) {
        const std::optional<Path> old = old_scenario_in(against, scenario);
        if (!old) return {};
        if (id_of_file(*old) == id_of_file(scenario))
            throw InputError(
                fmt::format("--against {}: it holds {} itself. Name a folder with a copy of the old files.", against,
                            scenario.string()));
        return [own_folder, old_folder = old->parent_path(), &files](const Path& path, std::size_t max_bytes) {
            const Path within = platform::relative_path(platform::full_path(path), own_folder);
            const Path copy = old_folder.has_root_path() ? platform::full_path(old_folder / within)
                                                         : (old_folder / within).lexically_normal();
            // A file outside the scenario's folder, such as a shared map, need not have been copied.
            const bool is_shared = *within.begin() == ".." && !std::filesystem::exists(copy);
            return read_file(files.emplace_back(is_shared ? path : copy), max_bytes);
        };
    }
    try {
        const GitRevision revision(own_folder, against);
        if (!revision.has(scenario)) return {};
        return [revision](const Path& path, std::size_t max_bytes) { return revision.read(path, max_bytes); };
    } catch (const InputError& problem) {
        throw InputError(fmt::format("--against {}: it is no folder, and {}.", against, problem.what()));
    }
}

/// One scenario's two versions. The new one is the study's last variant, and the only one if nothing has changed.
struct GateStudy {
    GatedScenario result;
    std::vector<Expectation> expectations{};
    Study study{StudyKind::compare};
    bool has_old_files = false;
};

/// A pull request may be the one that mends a scenario, so an old version that does not load is no error.
std::optional<Scenario> load_old(const Inputs& inputs, const FileReader& reader, std::int64_t seed,
                                 GatedScenario& result) {
    if (!reader) {
        result.why_alone = "the scenario is new";
        return std::nullopt;
    }
    // The tunings are the same for both versions, and need not be among the old files.
    Inputs old = inputs;
    old.reader = [&](const Path& path, std::size_t max_bytes) {
        return std::ranges::count(inputs.tunings, path) > 0 ? read_file(path, max_bytes) : reader(path, max_bytes);
    };
    old.overrides.push_back({"--seed", fmt::format("seed={}", seed)});
    try {
        Diagnostics warnings;
        Scenario scenario = load(old, warnings).scenario;
        static_cast<void>(Metrics(*scenario.content));
        return scenario;
    } catch (const InputError& problem) {
        const std::string_view message = problem.what();
        result.why_alone = fmt::format("the old version does not load ({})", message.substr(0, message.find('\n')));
        return std::nullopt;
    }
}

GateStudy prepare_gate(const GateRequest& request, const Path& path, const Context& context, std::vector<Path>& files) {
    GateStudy gated{{path.string()}};
    Inputs inputs = request.changes;
    inputs.scenario = path;
    VariantLoader loader(context);
    const Scenario scenario = loader.load(inputs);
    loader.warn_of_unread_changes();
    check_expectation_names(scenario.expectations, *scenario.content);
    gated.expectations = scenario.expectations;
    for (Path& file : loader.files()) files.push_back(std::move(file));

    const FileReader reader = old_files_of(path, request.against, files);
    gated.has_old_files = static_cast<bool>(reader);
    const std::string command = "npcsim run" + arguments_for(inputs);
    if (const std::optional<Scenario> old = load_old(inputs, reader, scenario.content->run.seed, gated.result)) {
        gated.result.edits = edits_between(old->settings, scenario.settings);
        if (!gated.result.edits.empty()) gated.study.add_variant(*old, "before", "(with the old files) " + command);
    } else {
        context.warn(
            fmt::format("{}: there is nothing to compare it with, since {}", path.string(), gated.result.why_alone));
    }
    gated.study.add_variant(scenario, "after", command);
    return gated;
}

/// Doubles the runs until no expectation is in doubt. All looks at all expectations share one risk of being wrong.
std::vector<Judgement> run_until_judged(GateStudy& gated, const RunPlan& plan, double risk, const Context& context) {
    const WorkerPool pool = context.worker_pool();
    const std::vector<std::int64_t> looks = plan.looks();
    Results& results = gated.study.results;
    results.looks = std::ssize(looks);
    std::vector<Judgement> judgements;
    for (const std::int64_t runs : looks) {
        gated.study.run(gated.study.seeds(0, runs), pool);
        judgements.clear();
        for (const Expectation& expectation : gated.expectations)
            judgements.push_back(standing_of(expectation, results.variants.back(), runs,
                                             risk / static_cast<double>(looks.size()), runs == looks.back()));
        const std::int64_t open = std::ranges::count(judgements, Standing::inconclusive, &Judgement::standing);
        if (open == 0 || runs == looks.back()) break;
        context.report_status(fmt::format("{}: after {}, {} in doubt", gated.result.path, counted(runs, "run"),
                                          counted(open, "expectation")));
    }
    return judgements;
}

void fill_result(GateStudy& gated, const std::vector<Judgement>& judgements) {
    Results& results = gated.study.results;
    GatedScenario& result = gated.result;
    result.seeds = results.done;
    for (const Expectation& expectation : gated.expectations) results.chosen_metrics.push_back(expectation.row);
    const Value differences =
        results.variants.size() > 1 ? report_of(results)["tunings"].list().front()["metrics"] : Value::Object{};
    const MemberIndex differences_by_name(differences);
    const Variant& after = results.variants.back();
    const auto metric_named = [&](const std::string& name) {
        return GateMetric{name, after.metrics[*after.find(name)].kind,
                          result.why_alone.empty() ? estimate_tree(results.variants.front(), name, results.done.size())
                                                   : Value(),
                          estimate_tree(after, name, results.done.size()), differences_by_name[name]};
    };
    for (std::size_t i = 0; i < judgements.size(); ++i)
        result.expectations.push_back({metric_named(gated.expectations[i].row), gated.expectations[i], judgements[i]});
    const std::set<std::string_view> expected(results.chosen_metrics.begin(), results.chosen_metrics.end());
    for (const Value::Member* metric : KeyMetrics(results).of(differences)) {
        const Value& verdict = metric->value["verdict"];
        const bool is_clear = verdict == Value("higher") || verdict == Value("lower");
        const bool is_minor = metric->name.starts_with("time_in_") || metric->name.starts_with("npc_deaths") ||
                              metric->name.starts_with("time_to_kill_p") || metric->name == "events";
        if (is_clear && !is_minor && !expected.contains(metric->name))
            result.moved.push_back(metric_named(metric->name));
    }
    std::ranges::stable_partition(result.moved,
                                  [](const GateMetric& metric) { return metric.name.find('.') == std::string::npos; });
    result.moved.resize(std::min(result.moved.size(), max_moved_metrics));
}

Value gate_metric_tree(const GateMetric& metric) {
    const Value& difference = metric.difference;
    return Value::Object{{"metric", metric.name},        {"before", metric.before},  {"after", metric.after},
                         {"delta", difference["delta"]}, {"low", difference["low"]}, {"high", difference["high"]}};
}

Value gate_expectation_tree(const GateExpectation& one) {
    Value tree = gate_metric_tree(one.metric);
    tree.add("min", or_null(one.expectation.min)).add("max", or_null(one.expectation.max));
    tree.add("standing", word(one.judgement.standing)).add("reason", one.judgement.reason);
    return tree;
}

void write_gate_outputs(const GateRequest& request, const GateResult& result, CancelToken cancel) {
    Value::List rows;
    std::vector<TestResult> tests;
    for (const GatedScenario& scenario : result.scenarios) {
        for (const GateExpectation& one : scenario.expectations) {
            Value::Object row = gate_expectation_tree(one).object();
            row.insert(row.begin(), {"scenario", scenario.path});
            rows.emplace_back(std::move(row));
            tests.push_back(
                {scenario.path + ": " + one.metric.name,
                 one.judgement.standing == Standing::missed ? TestResult::Kind::failure : TestResult::Kind::passed,
                 fmt::format("{}, {}\n{}", one.metric.text(), one.judgement.reason, scenario.summary())});
        }
    }
    FileContents files;
    if (!request.markdown.empty()) files.emplace_back(request.markdown, gate_markdown(result));
    if (!request.junit.empty()) files.emplace_back(request.junit, to_junit("npcsim gate", tests));
    if (!request.csv.empty()) files.emplace_back(request.csv, table_bytes_for(request.csv, rows_csv(rows)));
    write_files(files, cancel);
}

} // namespace

std::string GateMetric::text() const {
    std::string label = name;
    if (kind == MetricKind::chance) std::ranges::replace(label, '_', ' ');
    const auto mean_text = [&](const Value& estimate) {
        return estimate["mean"].is_null() ? "no value" : metric_text(estimate["mean"], kind);
    };
    return fmt::format("{} {}{}", label, before.is_null() || before == after ? "" : mean_text(before) + " → ",
                       mean_text(after));
}

std::string GatedScenario::summary() const {
    std::vector<std::string> parts;
    if (!why_alone.empty() || edits.empty()) parts.push_back(why_alone.empty() ? "no setting has changed" : why_alone);
    for (const Edit& edit : std::span(edits).first(std::min(edits.size(), max_edits_in_summary)))
        parts.push_back(edit.text());
    if (edits.size() > max_edits_in_summary)
        parts.push_back("and " + counted(static_cast<std::int64_t>(edits.size() - max_edits_in_summary), "more edit"));
    const bool all_met = std::ranges::all_of(
        expectations, [](const GateExpectation& one) { return one.judgement.standing == Standing::met; });
    constexpr std::size_t max_parts = 10;
    for (const auto& [metric, expectation, judgement] : expectations) {
        if ((judgement.standing == Standing::met && !all_met) || parts.size() >= max_parts) continue;
        parts.push_back(fmt::format("{}, {}{}", metric.text(),
                                    judgement.standing == Standing::inconclusive ? "inconclusive: " : "",
                                    judgement.reason));
    }
    if (expectations.empty())
        parts.push_back(moved.empty() ? "it has no [expect]" : moved.front().text() + ", but it has no [expect]");
    return fmt::format("{}.", fmt::join(parts, "; "));
}

std::int64_t GateResult::count(Standing standing) const {
    std::int64_t total = 0;
    for (const GatedScenario& scenario : scenarios)
        total += std::ranges::count_if(scenario.expectations,
                                       [&](const GateExpectation& one) { return one.judgement.standing == standing; });
    return total;
}

Standing GateResult::standing() const {
    if (count(Standing::missed) > 0) return Standing::missed;
    return count(Standing::inconclusive) > 0 ? Standing::inconclusive : Standing::met;
}

std::string GateResult::tally_text() const {
    std::vector<std::string> parts;
    for (const Standing one : {Standing::missed, Standing::inconclusive, Standing::met}) {
        if (count(one) > 0)
            parts.push_back(fmt::format(
                "{} {}", parts.empty() ? counted(count(one), "expectation") : grouped(count(one)), word(one)));
    }
    return parts.empty() ? "no expectations" : fmt::to_string(fmt::join(parts, ", "));
}

GateResult gate(const GateRequest& request, const Context& context) {
    const RunPlan plan{.min_runs = request.min_runs.value_or(std::min(default_gate_min_runs, request.max_runs)),
                       .max_runs = request.max_runs,
                       .until_clear = true};
    if (plan.min_runs > plan.max_runs) throw InputError("--min-runs is above the most runs");
    if (request.scenarios.empty() || request.against.empty())
        throw InputError("name a scenario, and with --against a git revision or a folder with the old files");
    std::vector<GateStudy> studies;
    std::size_t expectations = 0;
    context.prepare_together([&] {
        std::vector<Path> files;
        for (const Path& path : request.scenarios)
            expectations += studies.emplace_back(prepare_gate(request, path, context, files)).expectations.size();
        if (std::filesystem::is_directory(request.against) && std::ranges::none_of(studies, &GateStudy::has_old_files))
            throw InputError(fmt::format("--against {}: it has no {}. Name a folder with a copy of the old files.",
                                         request.against, request.scenarios.front().filename().string()));
        if (context.is_first_process()) check_before_work({request.markdown, request.junit, request.csv}, files);
    });
    GateResult result{request.against};
    for (GateStudy& gated : studies) {
        fill_result(gated, run_until_judged(gated, plan,
                                            default_risk / static_cast<double>(std::max<std::size_t>(expectations, 1)),
                                            context));
        VariantLoader messages(context);
        messages.warn_of_placeholders(gated.study.results);
        for (const Expectation& one : gated.expectations) messages.note_mixed_types(gated.study.results, one.row);
        result.scenarios.push_back(std::move(gated.result));
        gated.study = Study(StudyKind::compare);
    }
    if (context.is_first_process()) write_gate_outputs(request, result, context.cancel);
    return result;
}

Value json_of(const GateResult& result) {
    Value::List scenarios;
    for (const GatedScenario& scenario : result.scenarios) {
        Value::List edits;
        Value::List expectations;
        Value::List moved;
        for (const Edit& edit : scenario.edits)
            edits.emplace_back(Value::Object{{"key", edit.key},
                                             {"origin", edit.origin},
                                             {"a", edit.before},
                                             {"b", edit.after},
                                             {"text", edit.text()}});
        for (const GateExpectation& one : scenario.expectations) expectations.push_back(gate_expectation_tree(one));
        for (const GateMetric& metric : scenario.moved) moved.push_back(gate_metric_tree(metric));
        scenarios.emplace_back(Value::Object{{"scenario", scenario.path},
                                             {"compared", scenario.why_alone.empty()},
                                             {"runs", scenario.seeds.size()},
                                             {"seeds", scenario.seeds.text()},
                                             {"summary", scenario.summary()},
                                             {"settings", edits},
                                             {"expectations", expectations},
                                             {"moved", moved}});
    }
    return Value::Object{{"against", result.against}, {"standing", word(result.standing())}, {"scenarios", scenarios}};
}

} // namespace npcsim::ops
