#include "formats/output/wording.hpp"
#include "metrics/expectations.hpp"
#include "options/shared_options.hpp"
#include "settings/lint/design_review.hpp"
#include "text/printable.hpp"
#include "text/terminal.hpp"

#include <fmt/format.h>

namespace npcsim::cli {
namespace {

/// A reader that stops at its file's faults reports them together.
Value::List one_a_line(const std::vector<std::string>& messages) {
    Value::List lines;
    for (const std::string& message : messages) {
        for (const std::string_view line : split_lines(message)) lines.emplace_back(line);
    }
    return lines;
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
        const Inputs inputs = input_.inputs();
        Diagnostics diagnostics = Diagnostics::thorough();
        std::string contents;
        diagnostics.attempt([&] {
            const Scenario scenario = load(inputs, diagnostics).scenario;
            const Content& content = *scenario.content;
            contents = fmt::format(" It has {}, {} and {}.", counted(std::ssize(content.scenes), "scene"),
                                   counted(std::ssize(content.npc_types), "NPC type"),
                                   counted(static_cast<std::int64_t>(content.actor_count()), "actor"));
            review_design(scenario, diagnostics);
            for (const Expectation& expectation : scenario.expectations)
                diagnostics.attempt([&] { check_expectation_names({expectation}, content); });
        });
        const Value::List errors = one_a_line(diagnostics.errors());
        const std::vector<std::string> warnings = diagnostics.warnings();
        if (!quiet_ && !json_) report_warnings(diagnostics);
        for (const Value& error : errors) report("error", error.text());
        if (json_) {
            print_json(Value::Object{{"errors", errors}, {"warnings", Value::List(warnings.begin(), warnings.end())}});
        } else if (!quiet_) {
            print_line(fmt::format("{} and {}.{}", counted(std::ssize(errors), "error"),
                                   counted(std::ssize(warnings), "warning"),
                                   contents.empty() ? " The design is reviewed once it loads." : contents),
                       !errors.empty()    ? Style::bad
                       : warnings.empty() ? Style::good
                                          : Style::caution);
        }
        if (!errors.empty()) return ExitCode::bad_input;
        return strict_ && !warnings.empty() ? ExitCode::differs : ExitCode::fine;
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
