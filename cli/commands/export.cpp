#include "ops/export.hpp"
#include "formats/output/wording.hpp"
#include "options/shared_options.hpp"
#include "text/terminal.hpp"

#include <fmt/format.h>

namespace npcsim::cli {
namespace {

class ExportCommand : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        input_.declare(arguments);
        arguments.required_path("-o,--output", folder_, "DIR", "The folder for the copies");
        arguments.flag("--json", json_, "Print what was written and what was left out, as JSON");
        arguments.flag("--quiet", quiet_, "Print nothing but what was left out");
    }

    ExitCode run() override {
        const ExportResult exported = ops::export_tuning({input_.inputs(), folder_}, terminal_context(quiet_));
        if (json_) print_json(ops::json_of(exported));
        else if (!quiet_) print_written(exported);
        for (const ExportResult::Change& change : exported.changes) {
            if (!ops::is_left_out(change) || json_) continue;
            print_line(fmt::format("Left out: {} = {}: {}{}.", change.key, cell_text(change.after),
                                   change.file.empty() ? "" : change.file + " cannot hold it: ", change.why_not),
                       Style::caution);
        }
        return std::ranges::any_of(exported.changes, ops::is_left_out) ? ExitCode::differs : ExitCode::fine;
    }

private:
    void print_written(const ExportResult& exported) const {
        constexpr std::int64_t max_listed = 40;
        TextTable table({"key", "from>", "to>", "file"});
        std::int64_t written = 0;
        for (const ExportResult::Change& change : exported.changes) {
            if (!ops::is_left_out(change) && ++written <= max_listed)
                table.add({change.key, cell_text(change.before), cell_text(change.after), change.file});
        }
        if (written > 0) print_table(table);
        if (written > max_listed)
            print_line(fmt::format("and {} more, which --json lists", grouped(written - max_listed)));
        print_line(fmt::format("Wrote {} to {}, with {}.", counted(std::ssize(exported.files), "file"),
                               folder_.string(), counted(written, "changed value")));
    }

    InputOptions input_;
    Path folder_;
    bool json_ = false;
    bool quiet_ = false;
};

} // namespace

CommandInfo export_info() {
    return {"export", "Copy the tables and binary files, with only a tuning's values changed",
            "npcsim export scenario.toml --tuning tougher.toml -o server", std::make_unique<ExportCommand>()};
}

} // namespace npcsim::cli
