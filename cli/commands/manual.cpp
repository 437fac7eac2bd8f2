#include "options/arguments.hpp"
#include "text/terminal.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace npcsim::cli {
namespace {

constexpr const char* manual_ending = R"(.SH EXIT STATUS
.TP
.B 0
Fine, or the same.
.TP
.B 1
Runs differ, or an expectation or a check failed.
.TP
.B 2
Bad usage or input, or an output that cannot be written.
.TP
.B 3
A fault in npcsim itself.
.TP
.B 130
Stopped by Ctrl\-C or another signal. The message says which files were written.
.SH ENVIRONMENT
.TP
.B NO_COLOR
Turns colour off.
.TP
.B CLICOLOR_FORCE
Sends colour to a pipe too.
.SH FILES
Under the folder that npcsim is installed in, such as /usr:
.TP
.I share/npcsim/scenarios
The bundled scenarios.
.TP
.I share/doc/npcsim
The full manual. Start at README.md.
)";

/// Escapes text so that roff prints it unchanged, and an example can be pasted into a shell.
std::string roff_text(std::string_view text) {
    std::string result = text.starts_with('.') ? R"(\&)" : "";
    for (; !text.empty(); text.remove_prefix(1)) {
        if (text.starts_with("±")) {
            result += R"(\(+-)";
            text.remove_prefix(std::string_view("±").size() - 1);
        } else if (text.front() == '\\') result += R"(\e)";
        else if (text.front() == '-') result += R"(\-)";
        else if (text.front() == '\'') result += R"(\(aq)";
        else result += text.front();
    }
    return result;
}

std::string option_heading(const OptionOutline& option) {
    std::vector<std::string> names;
    names.reserve(option.names.size());
    for (const std::string& name : option.names) names.push_back(fmt::format(R"(\fB{}\fR)", roff_text(name)));
    const std::string value = option.shape.empty() ? "" : fmt::format(R"(\fI{}\fR)", roff_text(option.shape));
    return fmt::format("{}{}{}{}", fmt::join(names, ", "), names.empty() || value.empty() ? "" : " ", value,
                       option.takes_many ? "..." : "");
}

std::string command_section(const CommandOutline& command) {
    std::string synopsis = fmt::format(R"(\fBnpcsim {}\fR)", command.name);
    std::string options;
    for (const OptionOutline& option : command.options) {
        if (!option.names.empty() && option.names.back() == "--help") continue;
        const std::string heading = option_heading(option);
        if (option.is_required) synopsis += ' ' + heading;
        else if (option.names.empty()) synopsis += " [" + heading + ']';
        options += fmt::format(".TP\n{}\n{}\n", heading, roff_text(option.help));
    }
    return fmt::format(".SS {}\n{} [\\fIoptions\\fR]\n.PP\n{}.\n{}.PP\nExample: {}\n", command.name, synopsis,
                       roff_text(command.summary), options, roff_text(command.example));
}

class ManualCommand : public Subcommand {
public:
    void declare(Arguments& arguments) override { outline_ = &arguments.program_outline(); }

    ExitCode run() override {
        print_text(fmt::format(R"(.TH NPCSIM 1 "" "npcsim {}"
.nh
.ad l
.SH NAME
npcsim \- simulate, record and replay MMO NPC AI
.SH SYNOPSIS
\fBnpcsim\fR \fICOMMAND\fR [\fIarguments\fR] [\fB\-\-help\fR]
.br
\fBnpcsim \-\-version\fR
.SH DESCRIPTION
{}
Results go to standard output; notes, warnings and errors go to standard error.
.SH COMMANDS
)",
                               NPCSIM_VERSION, roff_text(program_summary)));
        for (const CommandOutline& command : *outline_) print_text(command_section(command));
        print_text(manual_ending);
        return ExitCode::fine;
    }

private:
    const Outline* outline_ = nullptr;
};

} // namespace

CommandInfo manual_info() {
    return {"manual", "Print the manual page, in roff", "npcsim manual | man -l -", std::make_unique<ManualCommand>()};
}

} // namespace npcsim::cli
