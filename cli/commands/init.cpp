#include "ops/init.hpp"
#include "options/shared_options.hpp"
#include "text/terminal.hpp"

#include <fmt/format.h>

namespace npcsim::cli {
namespace {

class InitCommand : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        arguments.text("dir", folder_, "DIR", "The folder for it (default: this one)");
        arguments.flag("--quiet", quiet_, "Print nothing but errors");
    }

    ExitCode run() override {
        ops::init(folder_, terminal_context());
        if (quiet_) return ExitCode::fine;
        print_line("Wrote scenario.toml, npcs.csv, spawns.csv, tougher.toml and npcsim.schema.json.");
        print_line();
        print_line(folder_.empty() ? "Next:" : fmt::format("Next, in {}:", folder_), Style::heading);
        print_line("  npcsim run scenario.toml");
        print_line("  npcsim compare scenario.toml tougher.toml");
        print_line("  npcsim export scenario.toml --tuning tougher.toml -o server");
        print_line("Or change a number in npcs.csv, save it as edited.csv, and:");
        print_line("  npcsim compare scenario.toml --try tables.npcs=edited.csv");
        return ExitCode::fine;
    }

private:
    std::string folder_;
    bool quiet_ = false;
};

} // namespace

CommandInfo init_info() {
    return {"init", "Write a commented starter project", "npcsim init my-world", std::make_unique<InitCommand>()};
}

} // namespace npcsim::cli
