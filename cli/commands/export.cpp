#include "formats/export/export.hpp"
#include "core/error.hpp"
#include "formats/output/wording.hpp"
#include "ops/outputs.hpp"
#include "options/shared_options.hpp"
#include "text/terminal.hpp"
#include "text/text_table.hpp"

#include <fmt/format.h>

namespace npcsim::cli {
namespace {

bool is_left_out(const ExportResult::Change& change) { return !change.why_not.empty(); }

Value export_json(const ExportResult& exported) {
    Value::List files;
    Value::List written;
    Value::List left_out;
    for (const auto& file : exported.files) files.emplace_back(file.first.generic_string());
    for (const ExportResult::Change& change : exported.changes) {
        Value entry = Value::Object{{"key", change.key},
                                    {"from", change.before},
                                    {"to", change.after},
                                    {"file", change.file.empty() ? Value() : Value(change.file)}};
        if (is_left_out(change)) entry.add("reason", change.why_not);
        (is_left_out(change) ? left_out : written).push_back(std::move(entry));
    }
    return Value::Object{{"files", files}, {"written", written}, {"left_out", left_out}};
}

class ExportCommand : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        input_.declare(arguments);
        arguments.required_text("-o,--output", folder_, "DIR", "The folder for the copies");
        arguments.flag("--json", json_, "Print what was written and what was left out, as JSON");
        arguments.flag("--quiet", quiet_, "Print nothing but what was left out");
    }

    ExitCode run() override {
        if (folder_.empty()) throw InputError("-o is empty. Name a folder.");
        const Inputs tuned_inputs = input_.inputs();
        Diagnostics diagnostics;
        const Loaded tuned = load(tuned_inputs, diagnostics);
        Diagnostics repeated;
        const Loaded base = load({tuned_inputs.scenario, tuned_inputs.bare, {}, {}, {}}, repeated);
        const Path& anchor = tuned_inputs.bare ? tuned_inputs.bare->dict : tuned_inputs.scenario;
        ExportResult exported = export_files(base, tuned.scenario, anchor, diagnostics);
        std::vector<Path> inputs = base.files;
        inputs.insert(inputs.end(), tuned.files.begin(), tuned.files.end());
        write_copies(exported, inputs);

        if (!quiet_) report_warnings(diagnostics);
        if (json_) print_json(export_json(exported));
        else if (!quiet_) print_written(exported);
        for (const ExportResult::Change& change : exported.changes) {
            if (!is_left_out(change) || json_) continue;
            print_line(fmt::format("Left out: {} = {}: {}{}.", change.key, cell_text(change.after),
                                   change.file.empty() ? "" : change.file + " cannot hold it: ", change.why_not),
                       Style::caution);
        }
        return std::any_of(exported.changes.begin(), exported.changes.end(), is_left_out) ? ExitCode::differs
                                                                                          : ExitCode::fine;
    }

private:
    void write_copies(const ExportResult& exported, const std::vector<Path>& inputs) const {
        std::vector<std::pair<Path, std::string>> files;
        std::vector<Path> paths;
        for (const auto& [name, bytes] : exported.files) {
            // A folder that is yet to be made could hide an input behind "new/..".
            paths.push_back(std::filesystem::weakly_canonical(Path(folder_) / name));
            files.emplace_back(paths.back(), bytes);
        }
        check_outputs(paths, inputs);
        for (const Path& path : paths) make_folder(path.parent_path());
        write_outputs(files);
    }

    void print_written(const ExportResult& exported) const {
        constexpr std::int64_t max_listed = 40;
        TextTable table({"key", "from>", "to>", "file"});
        std::int64_t written = 0;
        for (const ExportResult::Change& change : exported.changes) {
            if (!is_left_out(change) && ++written <= max_listed)
                table.add({change.key, cell_text(change.before), cell_text(change.after), change.file});
        }
        if (written > 0) table.print();
        if (written > max_listed)
            print_line(fmt::format("and {} more, which --json lists", grouped(written - max_listed)));
        print_line(fmt::format("Wrote {} to {}, with {}.", counted(std::ssize(exported.files), "file"), folder_,
                               counted(written, "changed value")));
    }

    InputOptions input_;
    std::string folder_;
    bool json_ = false;
    bool quiet_ = false;
};

} // namespace

CommandInfo export_info() {
    return {"export", "Copy the tables and binary files, with only a tuning's values changed",
            "npcsim export scenario.toml --tuning tougher.toml -o server", std::make_unique<ExportCommand>()};
}

} // namespace npcsim::cli
