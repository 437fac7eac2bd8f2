#include "ops/diff.hpp"
#include "options/shared_options.hpp"
#include "text/terminal.hpp"

namespace npcsim::cli {
namespace {

class DiffCommand : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        arguments.required_path("a", request_.a, "A.npcr", "One recording");
        arguments.required_path("b", request_.b, "B.npcr", "The other");
        arguments.flag("--json", json_, "Print the differences as JSON");
        arguments.flag("--quiet", quiet_, "Print nothing: the exit code tells");
    }

    ExitCode run() override {
        const ops::DiffResult result = ops::diff(request_, terminal_context());
        if (json_) print_json(ops::json_of(result));
        else if (!quiet_) print_text(result.text);
        return result.diff.same() ? ExitCode::fine : ExitCode::differs;
    }

private:
    ops::DiffRequest request_;
    bool json_ = false;
    bool quiet_ = false;
};

} // namespace

CommandInfo diff_info() {
    return {"diff", "Find the first tick, actor and field at which two recordings differ, and why",
            "npcsim diff a.npcr b.npcr", std::make_unique<DiffCommand>()};
}

} // namespace npcsim::cli
