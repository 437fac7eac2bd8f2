#include "ops/check.hpp"
#include "formats/output/wording.hpp"
#include "options/shared_options.hpp"
#include "text/terminal.hpp"

#include <fmt/format.h>

namespace npcsim::cli {
namespace {

void print_findings(const ops::CheckResult& result) {
    std::string contents = "The design is reviewed once it loads.";
    if (const Content* content = result.content.get()) {
        contents = fmt::format("It has {}, {} and {}.", counted(std::ssize(content->scenes), "scene"),
                               counted(std::ssize(content->npc_types), "NPC type"),
                               counted(static_cast<std::int64_t>(content->actor_count()), "actor"));
    }
    Style style = result.warnings.empty() ? Style::good : Style::caution;
    if (!result.errors.empty()) style = Style::bad;
    print_line(fmt::format("{} and {}. {}", counted(std::ssize(result.errors), "error"),
                           counted(std::ssize(result.warnings), "warning"), contents),
               style);
}

class CheckCommand : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        input_.declare(arguments);
        arguments.flag("--strict", strict_, "Exit 1 if there are warnings");
        arguments.flag("--json", json_, "Print the errors and warnings as JSON");
        arguments.flag("--quiet", quiet_, "Print nothing but errors");
    }

    ExitCode run() override {
        const ops::CheckResult result = ops::check(input_.inputs());
        for (const std::string& note : result.notes) {
            if (!quiet_ && !json_) report("note", note);
        }
        for (const std::string& warning : result.warnings) {
            if (!quiet_ && !json_) report("warning", warning);
        }
        for (const std::string& error : result.errors) report("error", error);
        if (json_) print_json(ops::json_of(result));
        else if (!quiet_) print_findings(result);
        if (!result.errors.empty()) return ExitCode::bad_input;
        return strict_ && !result.warnings.empty() ? ExitCode::differs : ExitCode::fine;
    }

private:
    InputOptions input_;
    bool strict_ = false;
    bool json_ = false;
    bool quiet_ = false;
};

} // namespace

CommandInfo check_info() {
    return {"check", "List every error and design warning, without running",
            "npcsim check scenario.toml --tuning tougher.toml", std::make_unique<CheckCommand>()};
}

} // namespace npcsim::cli
