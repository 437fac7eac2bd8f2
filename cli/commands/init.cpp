#include "ops/init.hpp"
#include "core/error.hpp"
#include "formats/output/wording.hpp"
#include "ops/support/shell_words.hpp"
#include "options/shared_options.hpp"
#include "text/terminal.hpp"

#include <fmt/format.h>

namespace npcsim::cli {
namespace {

class InitCommand : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        arguments.text("dir", folder_, "DIR", "The folder for it (default: this one)");
        arguments.text_list("--from", tables_, "F", "Write the scenario for these CSV tables and workbooks");
        arguments.text("--encoding", encoding_, "NAME", "The code page of those CSV tables, such as big5");
        arguments.flag("--quiet", quiet_, "Print nothing but errors");
    }

    ExitCode run() override {
        if (!tables_.empty()) return run_from_tables();
        if (!encoding_.empty()) throw InputError("--encoding is for the tables of --from. Name them, or leave it out.");
        ops::init(folder_, terminal_context());
        if (quiet_) return ExitCode::fine;
        print_line("Wrote scenario.toml, npcs.csv, spawns.csv, tougher.toml and npcsim.schema.json.");
        print_line();
        print_line(folder_.empty() ? "Next:" : fmt::format("Next, in {}:", folder_), Style::heading);
        print_line("  npcsim run scenario.toml");
        print_line("  npcsim compare scenario.toml tougher.toml");
        print_line("  npcsim export scenario.toml --tuning tougher.toml -o server");
        print_line("Or change a number in npcs.csv, save it as edited.csv, and:");
        print_line("  npcsim compare scenario.toml --try tables.npcs.file=edited.csv");
        return ExitCode::fine;
    }

private:
    ExitCode run_from_tables() {
        // --from takes every word after it, but a last one that is no file and has no extension is the folder.
        const Path last = tables_.back();
        std::error_code unreadable;
        const bool is_folder = std::filesystem::is_directory(last, unreadable) ||
                               (!last.has_extension() && !std::filesystem::exists(last, unreadable));
        if (folder_.empty() && tables_.size() > 1 && is_folder) {
            folder_ = tables_.back();
            tables_.pop_back();
        }
        const ops::InitFromResult result =
            ops::init_from({{tables_.begin(), tables_.end()}, folder_, encoding_}, terminal_context(quiet_));
        if (!quiet_) print_tables(result);
        for (const std::string& error : result.errors) report("error", error);
        return result.errors.empty() ? ExitCode::fine : ExitCode::differs;
    }

    static void print_tables(const ops::InitFromResult& result) {
        TextTable used({"table", "read as", "rows>", "keys>", "stats>"});
        for (const ops::InitFromResult::Table& table : result.tables) {
            if (table.left_out.empty())
                used.add({table.place, table.kind, grouped(table.rows), grouped(table.keys), grouped(table.stats)});
        }
        print_table(used);
        for (const ops::InitFromResult::Table& table : result.tables) {
            if (!table.left_out.empty())
                print_line(fmt::format("Left out: {}: {}.", table.place, table.left_out), Style::caution);
            for (const std::string& doubt : table.doubts)
                print_line(fmt::format("{}: {}{}", table.place, doubt, doubt.ends_with('.') ? "" : "."),
                           Style::caution);
        }
        print_line();
        print_line(fmt::format("Wrote {} and npcsim.schema.json. Check its columns: each is a guess.",
                               result.scenario.string()));
        print_line(result.errors.empty() ? "Next:" : "It loads once the errors below are corrected. Then:",
                   Style::heading);
        print_line("  npcsim run " + path_word(result.scenario));
    }

    std::string folder_;
    std::vector<std::string> tables_;
    std::string encoding_;
    bool quiet_ = false;
};

} // namespace

CommandInfo init_info() {
    return {"init", "Write a commented starter project, or a scenario for your own tables", "npcsim init my-world",
            std::make_unique<InitCommand>()};
}

} // namespace npcsim::cli
