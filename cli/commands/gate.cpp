#include "ops/gate.hpp"
#include "commands/study_command.hpp"
#include "ops/reports/gate_report.hpp"
#include "text/terminal.hpp"

namespace npcsim::cli {
namespace {

class GateCommand : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        arguments.required_texts("scenarios", scenarios_, "F.toml", "The scenarios, as they are now");
        arguments.required_text("--against", request_.against, "REF", "A git revision, or a folder with the old files");
        input_.declare_changes(arguments);
        arguments.number("--min-runs", request_.min_runs, 2, max_runs,
                         "The fewest runs of each version (default: 128)");
        arguments.number("--runs,--max-runs", max_runs_, 2, max_runs, "The most runs of each version (default: 4096)");
        arguments.output("--markdown", request_.markdown, "F.md", "Write a comment for the pull request");
        arguments.output("--junit", request_.junit, "F.xml", "Write the expectations' results for a CI system");
        arguments.output("--csv", request_.csv, "F.csv", "Write the expectations' results as a table");
        engine_.declare(arguments);
        arguments.flag("--json", json_, "Print the result as JSON");
        arguments.flag("--quiet", quiet_, "Print no summary, progress or warnings");
    }

    ExitCode run() override {
        ops::GateResult result;
        const bool reports = with_study_context(engine_, quiet_, Progress::always, [&](const ops::Context& context) {
            request_.scenarios.assign(scenarios_.begin(), scenarios_.end());
            request_.changes = input_.changes();
            request_.max_runs = max_runs_.value_or(std::max(request_.max_runs, request_.min_runs.value_or(0)));
            result = ops::gate(request_, context);
        });
        if (!reports) return ExitCode::fine;
        if (json_) print_json(ops::json_of(result));
        else if (!quiet_) print_text(ops::gate_text(result));
        for (const ops::GatedScenario& scenario : result.scenarios) {
            for (const auto& [metric, expectation, judgement] : scenario.expectations) {
                if (judgement.standing == Standing::missed)
                    report("expectation failed",
                           expectation.origin.describe() + ": " + metric.text() + ", " + judgement.reason);
            }
        }
        return result.standing() == Standing::missed ? ExitCode::differs : ExitCode::fine;
    }

private:
    ops::GateRequest request_;
    std::vector<std::string> scenarios_;
    InputOptions input_;
    EngineOptions engine_;
    std::optional<std::int64_t> max_runs_;
    bool json_ = false;
    bool quiet_ = false;
};

} // namespace

CommandInfo gate_info() {
    return {"gate", "Compare scenarios with an earlier revision, and judge their expectations",
            "npcsim gate boss.toml --against origin/main --markdown comment.md", std::make_unique<GateCommand>()};
}

} // namespace npcsim::cli
