#include "ops/replay.hpp"
#include "formats/output/wording.hpp"
#include "options/shared_options.hpp"
#include "text/terminal.hpp"

#include <fmt/format.h>

namespace npcsim::cli {
namespace {

class ReplayCommand : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        arguments.required_texts("recordings", names_, "F.npcr", "Recordings, or folders of them");
        arguments.flag("--current", request_.current,
                       "Use today's scenario, tables and scripts, and not those stored in each recording");
        arguments.flag("--update", request_.update, "Record anew those that differ, and say what changed");
        arguments.output("--junit", request_.junit, "F.xml", "Write the results for a CI system");
        engine_.declare(arguments);
        arguments.flag("--json", json_, "Print the results as JSON");
        arguments.flag("--quiet", quiet_, "Print only what fails");
    }

    ExitCode run() override {
        request_.recordings.assign(names_.begin(), names_.end());
        const ops::ReplayResult result = ops::replay(request_, engine_.context(quiet_));
        for (const ops::ReplayedRecording& one : result.recordings) print(one.verdict);
        if (json_) print_json(ops::json_of(result));
        else if (!quiet_ && (result.recordings.size() > 1 || request_.update)) print_totals(result);
        if (result.count(TestResult::Kind::error) > 0) return ExitCode::bad_input;
        return result.all_passed() ? ExitCode::fine : ExitCode::differs;
    }

private:
    void print(const TestResult& verdict) const {
        if (verdict.kind == TestResult::Kind::error) return report("error", verdict.report);
        const bool is_long = std::ranges::count(verdict.report, '\n') > 1;
        if (!json_ && (verdict.kind == TestResult::Kind::failure || !quiet_))
            print_text(verdict.report + (is_long ? "\n" : ""));
    }

    void print_totals(const ops::ReplayResult& result) const {
        const std::int64_t updated = std::ranges::count_if(result.recordings, &ops::ReplayedRecording::is_updated);
        print_line(fmt::format("{} of {} verified{}.", result.count(TestResult::Kind::passed) - updated,
                               counted(std::ssize(result.recordings), "recording"),
                               request_.update ? fmt::format(", {} updated", updated) : ""));
    }

    std::vector<std::string> names_;
    ops::ReplayRequest request_;
    EngineOptions engine_;
    bool json_ = false;
    bool quiet_ = false;
};

} // namespace

CommandInfo replay_info() {
    return {"replay", "Simulate recordings again, and check every tick's hash",
            "npcsim replay replays/ --current --junit replay.xml", std::make_unique<ReplayCommand>()};
}

} // namespace npcsim::cli
