#include "ops/run.hpp"

#include "core/error.hpp"
#include "formats/tables/csv.hpp"
#include "formats/tables/workbook_writer.hpp"
#include "ops/reports/run_page.hpp"
#include "ops/reports/study_csv.hpp"
#include "ops/support/placeholders.hpp"
#include "replay/recording/provenance.hpp"

namespace npcsim::ops {
namespace {

std::string metrics_csv(const Value& metrics) {
    std::string csv = csv_line({"metric", "value"});
    for (const auto& [name, value] : metrics.object()) csv += csv_line({name, value.is_null() ? "" : value.to_toml()});
    return csv;
}

/// The recording's settings up to the moment of the branch. Empty for a run from the start.
std::vector<Epoch> epochs_before_branch(const RunRequest& request, CancelToken cancel) {
    if (request.from.empty()) return {};
    Recording recording(request.from, cancel);
    const Tick tick = request.at.in(recording, Tick{});
    std::vector<Epoch> epochs = recording.history().earlier;
    std::erase_if(epochs, [&](const Epoch& epoch) { return epoch.until >= tick; });
    epochs.push_back({recording.history().at(tick), tick, tick ? recording.hash_at(tick) : 0});
    return epochs;
}

void check_branch_of(const History& history) {
    const Epoch& last = history.earlier.back();
    check_branch(*last.scenario.content, *history.present.content);
    if (history.present.content->last_tick() < last.until)
        throw InputError("the duration counts from the start of the run, and ends before --at. Lengthen it.");
}

RunSummary run_and_write(const RunRequest& request, const Inputs& inputs, const History& history,
                         const std::vector<std::string>& messages, const Context& context) {
    RunOptions options{.schedule = context.schedule,
                       .for_each = context.world_options().for_each,
                       .paranoid = request.paranoid,
                       .meter = request.meter || !request.html.path.empty(),
                       .cancel = context.cancel,
                       .progress = context.progress};
    std::optional<OutputFile> event_file;
    std::optional<Recorder> recorder;
    Timeline timeline;
    if (!request.events.empty()) options.event_file = &event_file.emplace(request.events);
    if (!request.html.path.empty()) options.watch = [&](const World& world) { timeline.add(world); };
    if (!request.record.empty())
        options.recorder =
            &recorder.emplace(request.record, history, request.detail, describe_inputs(inputs, request.record));
    RunSummary summary = run_once(history, options);

    FileContents reports;
    if (!request.html.path.empty()) {
        const Value page = run_page_data(inputs, request.from.string(), history, summary, timeline, messages);
        reports.emplace_back(request.html.path, request.html.render(page));
    }
    if (!request.csv.empty())
        reports.emplace_back(request.csv, table_bytes_for(request.csv, request.meter ? meter_csv(summary.meter["meter"])
                                                                                     : metrics_csv(summary.metrics)));
    if (!request.meter) summary.meter = {};
    std::vector<OutputFile*> streamed;
    // The recording goes first, since its working name could be the name of another output.
    if (recorder) streamed.push_back(&recorder->file());
    if (event_file) streamed.push_back(&*event_file);
    write_files(reports, context.cancel, streamed);
    return summary;
}

} // namespace

bool RunResult::meets_expectations() const { return std::ranges::all_of(verdicts, &Verdict::met); }

RunResult run(const RunRequest& request, const Context& context) {
    std::vector<Epoch> earlier = epochs_before_branch(request, context.cancel);
    Inputs inputs = request.inputs;
    if (!earlier.empty()) inputs.base = &earlier.back().scenario;
    Diagnostics diagnostics;
    Loaded loaded = load(inputs, diagnostics);
    // Moving the epochs leaves each where it is, so `inputs.base` stays valid.
    const auto history = std::make_shared<const History>(History{std::move(loaded.scenario), std::move(earlier)});
    const Scenario& scenario = history->present;
    if (!request.from.empty()) {
        check_branch_of(*history);
        loaded.files.push_back(request.from);
    }
    check_expectation_names(scenario.expectations, *scenario.content);
    check_before_work({request.record, request.events, request.csv, request.html.path}, loaded.files);
    for (const std::string& note : loaded.notes) context.note(note);
    context.warn(diagnostics);
    std::vector<std::string> messages = loaded.notes;
    for (const std::string& warning : diagnostics.warnings()) messages.push_back(warning);

    RunResult result{{history, &scenario}, run_and_write(request, inputs, *history, messages, context), {}, history};
    if (const auto warning = placeholder_warning(result.summary.metrics)) context.warn(*warning);
    result.verdicts = judge(scenario.expectations, result.summary.metrics);
    return result;
}

Value json_of(const RunResult& result) {
    const RunSummary& summary = result.summary;
    Value tree = Value::Object{{"ticks", summary.ticks.n},
                               {"hash", format_hash(summary.hash)},
                               {"outcome", word(summary.outcome)},
                               {"metrics", summary.metrics}};
    Value::List expectations;
    for (const Verdict& verdict : result.verdicts) {
        expectations.emplace_back(
            Value::Object{{"metric", verdict.expectation->row}, {"value", verdict.value}, {"met", verdict.met}});
    }
    if (!expectations.empty()) tree.add("expectations", expectations);
    if (summary.meter.is_null()) return tree;
    for (const auto& [name, rows] : summary.meter.object()) tree.add(name, rows);
    return tree;
}

} // namespace npcsim::ops
