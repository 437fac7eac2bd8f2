#include "commands/study_output.hpp"

#include "formats/output/junit.hpp"
#include "formats/output/wording.hpp"
#include "formats/tables/csv.hpp"
#include "ops/outputs.hpp"
#include "ops/reports/answers.hpp"
#include "pages/page.hpp"
#include "study/report.hpp"
#include "study/results_file.hpp"
#include "text/study_text.hpp"
#include "text/terminal.hpp"

#include <fmt/format.h>

namespace npcsim::cli {
namespace {

using Texts = std::vector<std::string>;

/// A row for each metric of each group, after that group's own cells.
std::string tidy_table(Texts headings, const Texts& columns,
                       const std::vector<std::pair<Texts, const Value*>>& groups) {
    headings.emplace_back("metric");
    headings.insert(headings.end(), columns.begin(), columns.end());
    std::string csv = csv_line(headings);
    for (const auto& [labels, metrics] : groups) {
        for (const auto& [name, metric] : metrics->object()) {
            Texts cells = labels;
            cells.push_back(name);
            for (const std::string& column : columns)
                cells.push_back(metric[column].is_null() ? "" : cell_text(metric[column]));
            csv += csv_line(cells);
        }
    }
    return csv;
}

std::string csv_of(const Value& report, StudyKind kind) {
    if (kind == StudyKind::batch)
        return tidy_table(
            {}, {"mean", "low", "high", "runs", "missing", "sd", "min", "p5", "p25", "p50", "p75", "p95", "max"},
            {{{}, &report["metrics"]}});
    std::vector<std::pair<Texts, const Value*>> groups;
    if (kind == StudyKind::compare) {
        for (const Value& tuning : report["tunings"].list())
            groups.emplace_back(Texts{tuning["name"].text()}, &tuning["metrics"]);
        return tidy_table({"tuning"},
                          {"baseline", "mean", "delta", "low", "high", "verdict", "change", "pairs", "pairing_gain"},
                          groups);
    }
    const Texts keys = swept_keys(report);
    for (const Value& point : report["points"].list()) {
        Texts& labels = groups.emplace_back(Texts{}, &point["metrics"]).first;
        for (const std::string& key : keys)
            labels.push_back(point["values"][key].is_null() ? "" : cell_text(point["values"][key]));
    }
    return tidy_table(keys, {"mean", "low", "high", "runs", "missing"}, groups);
}

std::vector<TestResult> gate(const Results& study) {
    std::vector<TestResult> tests;
    for (const auto& [verdict, where] : judge(study)) {
        tests.push_back(
            {verdict.expectation->row, verdict.met ? TestResult::Kind::passed : TestResult::Kind::failure,
             fmt::format("{}: {} ({})", verdict.expectation->origin.describe(), verdict.describe(), where)});
    }
    return tests;
}

} // namespace

void StudyOutput::declare(Arguments& arguments, bool gates) {
    arguments.text("--results", results, "F.json", "Write the exact sums, which merge and --resume read");
    arguments.text("--csv", csv, "F.csv", "Write every metric, as a tidy table");
    arguments.text("--html", html, "F.html", "Write a report with charts, as one page that works offline");
    if (gates) arguments.text("--junit", junit, "F.xml", "Write the expectations' results for a CI system");
    arguments.flag("--json", json, "Print every metric, as JSON");
    arguments.flag("--quiet", quiet, "Print no summary, progress or warnings");
}

void StudyOutput::check(const std::vector<Path>& inputs) const {
    check_before_work({results, csv, junit, html}, inputs);
}

ExitCode StudyOutput::present(const Results& study, const StudyBackground& background) const {
    const Value tree = report_of(study);
    const std::vector<TestResult> tests = gate(study);
    std::vector<std::pair<Path, std::string>> files;
    if (!results.empty()) files.emplace_back(results, results_to_text(study));
    if (!csv.empty()) files.emplace_back(csv, csv_of(tree, study.kind));
    if (!junit.empty()) files.emplace_back(junit, to_junit("npcsim batch " + study.title, tests));
    if (!html.empty()) files.emplace_back(html, report_page(study_page_data(tree, study, background)));
    write_outputs(files);

    const bool all_met = std::all_of(tests.begin(), tests.end(),
                                     [](const TestResult& test) { return test.kind == TestResult::Kind::passed; });
    if (json) print_json(tree);
    else if (!quiet)
        print_text(study_text(tree, study) +
                   (all_met && !tests.empty() ? '\n' + counted(std::ssize(tests), "expectation") + " met.\n" : ""));
    for (const TestResult& test : tests) {
        if (test.kind != TestResult::Kind::passed) report("expectation failed", test.report);
    }
    return all_met ? ExitCode::fine : ExitCode::differs;
}

} // namespace npcsim::cli
