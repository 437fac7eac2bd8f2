#include "ops/run.hpp"
#include "core/error.hpp"
#include "formats/output/wording.hpp"
#include "options/shared_options.hpp"
#include "pages/page.hpp"
#include "text/meter_text.hpp"
#include "text/summary.hpp"
#include "text/terminal.hpp"

#include <fmt/format.h>

namespace npcsim::cli {
namespace {

class RunCommand : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        input_.declare(arguments);
        arguments.path("--from", request_.from, "F.npcr",
                       "Carry on from a moment of a recording, instead of a scenario");
        declare_moment(arguments, request_.at, "--at-tick");
        arguments.output("--record", request_.record, "F.npcr", "Write a recording");
        arguments.choice("--detail", detail_, {"state", "hash"},
                         "Record every event and changed field (default), or only hashes");
        arguments.output("--events", request_.events, "F.jsonl", "Write every event, as JSON Lines");
        arguments.output("--csv", request_.csv, "F.csv", "Write every metric, or else the meter, as a table");
        arguments.page("--html", request_.html.path, "Write a report with charts, as one page that works offline");
        arguments.watch();
        declare_meter(arguments, by_);
        engine_.declare(arguments);
        arguments.flag("--paranoid", request_.paranoid,
                       "Check every tick against a second world that is saved and restored as it goes");
        arguments.flag("--json", json_, "Print the ticks, the hash and every metric, as JSON");
        arguments.flag("--quiet", quiet_, "Print no summary, notes or warnings");
    }

    ExitCode run() override {
        if (!detail_.empty() && request_.record.empty())
            throw InputError("--detail says what to record. Add --record F.npcr.");
        if (request_.at.is_given() && request_.from.empty())
            throw InputError("--at is a moment of a recording. Add --from F.npcr.");
        request_.inputs = request_.from.empty() ? input_.inputs() : input_.inputs_for_branch();
        request_.detail = detail_ == "hash" ? Detail::hash : Detail::state;
        request_.meter = !by_.empty();
        request_.html.render = report_page;
        const ops::RunResult result = ops::run(request_, engine_.context(quiet_));
        print(result);
        return result.meets_expectations() ? ExitCode::fine : ExitCode::differs;
    }

private:
    void print(const ops::RunResult& result) const {
        if (json_) {
            print_json(ops::json_of(result));
        } else if (!quiet_) {
            print_summary(*result.scenario->content, result.summary);
            if (request_.meter) print_text(meter_text(result.summary.meter));
            if (result.meets_expectations() && !result.verdicts.empty())
                print_line(counted(std::ssize(result.verdicts), "expectation") + " met.");
        }
        for (const Verdict& verdict : result.verdicts) {
            if (!verdict.met)
                report("expectation failed", verdict.expectation->origin.describe() + ": " + verdict.describe());
        }
    }

    ops::RunRequest request_;
    InputOptions input_;
    EngineOptions engine_;
    std::string detail_;
    std::string by_;
    bool json_ = false;
    bool quiet_ = false;
};

} // namespace

CommandInfo run_info() {
    return {"run", "Run a world once, and sum it up", "npcsim run --dict npc.dict --pos map1.pos --record a.npcr",
            std::make_unique<RunCommand>()};
}

} // namespace npcsim::cli
