#include "ops/shrink.hpp"
#include "formats/output/wording.hpp"
#include "ops/support/shell_words.hpp"
#include "options/shared_options.hpp"
#include "text/terminal.hpp"

#include <fmt/format.h>

namespace npcsim::cli {
namespace {

void print_shrunk(const ops::ShrinkResult& result) {
    const Shrunk& shrunk = result.shrunk;
    print_line(fmt::format("From {} down to {} and {}, in {}: {}.",
                           counted(static_cast<std::int64_t>(result.actors_before), "actor"), result.actors,
                           counted(shrunk.sides[0].content->last_tick().n, "tick"), counted(shrunk.attempts, "attempt"),
                           shrunk.symptom));
    const std::string path = path_word(result.scenario_name);
    if (result.scenario_name != result.files[0]) print_line(fmt::format("Save the scenario as {}, and then:", path));
    if (result.second_run.empty()) return print_line("  npcsim run " + path);
    print_text(
        fmt::format("  npcsim run {} --record a.npcr\n  npcsim run {} --record b.npcr\n  npcsim diff a.npcr b.npcr\n",
                    path, result.second_run));
}

class ShrinkCommand : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        input_.declare(arguments);
        arguments.optional_texts("tunings", request_.tunings.files, "F.toml",
                                 "One tuning that parts from the scenario, or two that part from each other");
        arguments.texts("--try", request_.tunings.tries, "KEY=VALUE", "Such a tuning without a file");
        arguments.output("-o,--output", request_.output, "F.toml",
                         "The scenario to write (default: shrunk.toml, or the next free name)");
        arguments.flag("--json", json_, "Print the result as JSON");
        arguments.flag("--quiet", quiet_, "Print nothing but errors");
    }

    ExitCode run() override {
        input_.take_leading_tuning(request_.tunings.files);
        request_.inputs = input_.inputs();
        const ops::ShrinkResult result = ops::shrink(request_, terminal_context(quiet_));
        if (json_) print_json(ops::json_of(result));
        else if (!quiet_) print_shrunk(result);
        return ExitCode::fine;
    }

private:
    ops::ShrinkRequest request_;
    InputOptions input_;
    bool json_ = false;
    bool quiet_ = false;
};

} // namespace

CommandInfo shrink_info() {
    return {"shrink", "Find the smallest scenario that still fails an expectation, or parts from a tuning",
            "npcsim shrink classic.toml watchful.toml -o small.toml", std::make_unique<ShrinkCommand>()};
}

} // namespace npcsim::cli
