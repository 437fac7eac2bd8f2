#include "core/error.hpp"
#include "formats/output/wording.hpp"
#include "formats/tables/csv.hpp"
#include "metrics/expectations.hpp"
#include "ops/outputs.hpp"
#include "ops/reports/run_page.hpp"
#include "options/shared_options.hpp"
#include "pages/page.hpp"
#include "replay/recording/provenance.hpp"
#include "text/summary.hpp"
#include "text/terminal.hpp"

#include <algorithm>

namespace npcsim::cli {
namespace {

std::string metrics_csv(const Value& metrics) {
    std::string csv = csv_line({"metric", "value"});
    for (const auto& [name, value] : metrics.object()) csv += csv_line({name, value.is_null() ? "" : value.to_toml()});
    return csv;
}

class Run : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        input_.declare(arguments);
        arguments.text("--from", from_, "F.npcr", "Carry on from a moment of a recording, instead of a scenario");
        moment_.declare(arguments, "--at-tick");
        arguments.text("--record", record_, "F.npcr", "Write a recording");
        arguments.choice("--detail", detail_, {"state", "hash"},
                         "Record every event and changed field (default), or only hashes");
        arguments.text("--events", events_, "F.jsonl", "Write every event, as JSON Lines");
        arguments.text("--csv", csv_, "F.csv", "Write every metric, as a table");
        arguments.text("--html", html_, "F.html", "Write a report with charts, as one page that works offline");
        engine_.declare(arguments);
        arguments.flag("--paranoid", paranoid_,
                       "Check every tick against a second world that is saved and restored as it goes");
        arguments.flag("--json", json_, "Print the ticks, the hash and every metric, as JSON");
        arguments.flag("--quiet", quiet_, "Print no summary, notes or warnings");
    }

    ExitCode run() override {
        if (!detail_.empty() && record_.empty()) throw InputError("--detail says what to record. Add --record F.npcr.");
        if (moment_.is_given() && from_.empty())
            throw InputError("--at is a moment of a recording. Add --from F.npcr.");
        std::vector<Epoch> earlier = from_.empty() ? std::vector<Epoch>{} : epochs_to_branch_from();
        const Inputs inputs = earlier.empty() ? input_.inputs() : input_.inputs_on(earlier.back().scenario);
        Diagnostics diagnostics;
        Loaded loaded = load(inputs, diagnostics);
        const History history{std::move(loaded.scenario), std::move(earlier)};
        const Scenario& scenario = history.present;
        if (!from_.empty()) {
            check_branch(*history.earlier.back().scenario.content, *scenario.content);
            if (scenario.content->last_tick() < history.earlier.back().until)
                throw InputError("the duration counts from the start of the run, and ends before --at. Lengthen it.");
            loaded.files.emplace_back(from_);
        }
        check_expectation_names(scenario.expectations, *scenario.content);
        check_before_work({record_, events_, csv_, html_}, loaded.files);
        if (!quiet_) {
            for (const std::string& note : loaded.notes) report("note", note);
            report_warnings(diagnostics);
        }
        const RunResult result = simulate(inputs, history);
        return present(*scenario.content, result, judge(scenario.expectations, result.metrics));
    }

private:
    [[nodiscard]] std::vector<Epoch> epochs_to_branch_from() const {
        Recording recording(from_);
        const Tick tick = moment_.in(recording, Tick{});
        std::vector<Epoch> epochs = recording.history().earlier;
        std::erase_if(epochs, [&](const Epoch& epoch) { return epoch.until >= tick; });
        epochs.push_back({recording.history().at(tick), tick, tick ? recording.hash_at(tick) : 0});
        return epochs;
    }

    [[nodiscard]] RunResult simulate(const Inputs& inputs, const History& history) const {
        const WorldOptions world = engine_.world();
        RunOptions options{world.schedule, world.for_each, paranoid_};
        std::optional<OutputFile> event_file;
        std::optional<Recorder> recorder;
        Timeline timeline;
        if (!events_.empty()) options.event_file = &event_file.emplace(events_);
        if (!html_.empty()) options.watch = [&](const World& watched) { timeline.add(watched); };
        if (!record_.empty()) {
            options.recorder = &recorder.emplace(record_, history, detail_ == "hash" ? Detail::hash : Detail::state,
                                                 describe_inputs(inputs, record_));
        }
        RunResult result = run_once(history, options);
        std::vector<std::pair<Path, std::string>> reports;
        if (!html_.empty())
            reports.emplace_back(html_, report_page(run_page_data(inputs, from_, history, result, timeline)));
        if (!csv_.empty()) reports.emplace_back(csv_, metrics_csv(result.metrics));
        write_outputs(reports);
        // Only now is every output sure to be whole.
        if (event_file) event_file->commit();
        if (recorder) recorder->commit();
        return result;
    }

    [[nodiscard]] ExitCode present(const Content& content, const RunResult& result,
                                   const std::vector<Verdict>& verdicts) const {
        const bool all_met =
            std::all_of(verdicts.begin(), verdicts.end(), [](const Verdict& verdict) { return verdict.met; });
        if (json_) {
            Value tree = Value::Object{{"ticks", result.ticks.n},
                                       {"hash", format_hash(result.hash)},
                                       {"outcome", word(result.outcome)},
                                       {"metrics", result.metrics}};
            Value::List judged;
            for (const Verdict& verdict : verdicts) {
                judged.emplace_back(Value::Object{
                    {"metric", verdict.expectation->row}, {"value", verdict.value}, {"met", verdict.met}});
            }
            if (!judged.empty()) tree.add("expectations", judged);
            print_json(tree);
        } else if (!quiet_) {
            print_summary(content, result);
            if (all_met && !verdicts.empty()) print_line(counted(std::ssize(verdicts), "expectation") + " met.");
        }
        for (const Verdict& verdict : verdicts) {
            if (!verdict.met)
                report("expectation failed", verdict.expectation->origin.describe() + ": " + verdict.describe());
        }
        return all_met ? ExitCode::fine : ExitCode::differs;
    }

    InputOptions input_;
    EngineOptions engine_;
    std::string from_;
    MomentOptions moment_;
    std::string record_;
    std::string detail_;
    std::string events_;
    std::string csv_;
    std::string html_;
    bool paranoid_ = false;
    bool json_ = false;
    bool quiet_ = false;
};

} // namespace

CommandInfo run_info() {
    return {"run", "Run a world once, and sum it up", "npcsim run --dict npc.dict --pos map1.pos --record a.npcr",
            std::make_unique<Run>()};
}

} // namespace npcsim::cli
