#include "ops/tune.hpp"
#include "commands/study_command.hpp"
#include "formats/output/wording.hpp"
#include "ops/reports/answers.hpp"
#include "options/shared_options.hpp"
#include "text/terminal.hpp"

#include <fmt/format.h>

namespace npcsim::cli {
namespace {

void print_search(const ops::TuneResult& result) {
    TextTable table({result.axis.key + '>', result.goal.metric + '>', "95% interval>", "Runs>"});
    for (const Probe& probe : result.search.probes) {
        table.add({cell_text(result.value_of(probe)), number_text(probe.estimate["mean"]),
                   interval_text(probe.estimate), grouped(probe.seeds.size())});
    }
    print_text(table.text());
    if (result.is_found()) print_text(fmt::format("\n{}\nWrote {}.\n", result.answer(), output_text(result.file)));
}

class TuneCommand : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        input_.declare(arguments);
        arguments.required_text("--vary", request_.vary, "KEY=LO..HI",
                                "The key, and where to look; :STEP keeps to round values");
        arguments.required_text("--target", request_.target, "METRIC=VALUE",
                                "The mean that is wanted, such as win_rate=0.6 or time_to_kill_ms=45s");
        arguments.text("--tolerance", request_.tolerance, "5%",
                       "How near is near enough: a share of the target (default: 5%), or an amount");
        arguments.number("--runs,--max-runs", max_runs_, 1, ops::max_tune_runs,
                         "The most runs for one value (default: 4096)");
        arguments.output("-o,--output", request_.output, "F.toml",
                         "The tuning to write (default: tuned.toml, or the next free name)");
        engine_.declare(arguments);
        arguments.flag("--json", json_, "Print the result as JSON");
        arguments.flag("--quiet", quiet_, "Print no summary, progress or warnings");
    }

    ExitCode run() override {
        ops::TuneResult result;
        const bool reports = with_study_context(engine_, quiet_, [&](const ops::Context& context) {
            request_.inputs = input_.inputs();
            request_.max_runs = max_runs_.value_or(request_.max_runs);
            request_.output_must_be_new = request_.output.empty();
            if (request_.output.empty()) request_.output = "tuned.toml";
            result = ops::tune(request_, context);
        });
        if (!reports) return ExitCode::fine;
        if (json_) print_json(ops::json_of(result));
        else if (!quiet_) print_search(result);
        if (!result.is_found()) report("not found", result.answer());
        return result.is_found() ? ExitCode::fine : ExitCode::differs;
    }

private:
    ops::TuneRequest request_;
    InputOptions input_;
    EngineOptions engine_;
    std::optional<std::int64_t> max_runs_;
    bool json_ = false;
    bool quiet_ = false;
};

} // namespace

CommandInfo tune_info() {
    return {"tune", "Find the value of a setting that gives a wanted result",
            "npcsim tune boss.toml --vary npc.9000.hp=10000..200000 --target win_rate=0.6",
            std::make_unique<TuneCommand>()};
}

} // namespace npcsim::cli
