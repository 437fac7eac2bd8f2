#include "ops/import.hpp"
#include "formats/output/wording.hpp"
#include "import/front_ends.hpp"
#include "ops/support/shell_words.hpp"
#include "options/shared_options.hpp"
#include "text/terminal.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace npcsim::cli {
namespace {

/// Prints a heading, and under it a list that is wrapped between its items.
void print_wrapped_list(const std::string& heading, const std::vector<std::string>& items) {
    constexpr std::size_t width = 100;
    if (items.empty()) return;
    print_line(heading);
    std::string line = " ";
    for (const std::string& item : items) {
        if (line.size() + item.size() > width) print_line(std::exchange(line, " "));
        line += ' ' + item + (&item != &items.back() ? "," : "");
    }
    print_line(line);
}

class ImportCommand : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        static const std::string servers =
            fmt::format("The kind of server: {}", fmt::join(importing::server_names(), " or "));
        arguments.required_text("server", request_.server, "SERVER", servers.c_str());
        arguments.required_path("tree", request_.tree, "DIR", "The top of the server's checkout, which has db and npc");
        arguments.required_path("-o,--output", request_.folder, "DIR", "The folder for world.toml and its tables");
        arguments.texts("--scene", request_.scenes, "NAME", "Take only this map; give it again for more");
        arguments.flag("--force", request_.force, "Replace files in that folder even if you have edited them");
        arguments.flag("--json", json_, "Print the counts and the skills as JSON");
        arguments.flag("--quiet", quiet_, "Print nothing but errors");
    }

    ExitCode run() override {
        const ops::ImportResult result = ops::import_server(request_, terminal_context(quiet_));
        if (json_) print_json(ops::json_of(result));
        else if (!quiet_) print_summary(result);
        return ExitCode::fine;
    }

private:
    static void print_skills(const importing::ImportedWorld& world) {
        constexpr std::array headings{
            "Skills that are checked against duels measured on Hercules:", "Skills that are modelled, but unchecked:",
            "Skills that are skipped. Each takes its cast time and does nothing, and a run that meets one says so:"};
        for (std::size_t support = 0; support < headings.size(); ++support) {
            std::vector<std::string> names;
            for (const auto& [name, use] : world.skills) {
                if (index_of(use.support) == support) names.push_back(name);
            }
            print_wrapped_list(headings.at(support), names);
        }
        std::vector<std::string> conditions;
        conditions.reserve(world.rows_left_out.size());
        for (const auto& [condition, rows] : world.rows_left_out)
            conditions.push_back(fmt::format("{} ({})", condition, counted(rows, "row")));
        print_wrapped_list("Rows that are left out, because their condition or state is not modelled:", conditions);
    }

    void print_summary(const ops::ImportResult& result) const {
        const importing::ImportedWorld& world = result.world;
        print_skills(world);
        print_wrapped_list("Files that you have edited, and that stay as they are:", result.kept);
        print_line("");
        print_line(fmt::format("Wrote {}: {}, and {} on {}.", (request_.folder / "world.toml").string(),
                               counted(world.types, "monster type"), counted(world.monsters, "monster"),
                               counted(world.scenes, "map")));
        print_line(fmt::format("Modelled: {} of {}.", grouped(world.skill_rows_modelled()),
                               counted(world.skill_rows(), "skill row")));
        print_line(fmt::format("Next, try a duel: npcsim batch {} --set spawn.monster.npc=ID",
                               path_word(request_.folder / "duel.toml")));
    }

    ops::ImportRequest request_;
    bool json_ = false;
    bool quiet_ = false;
};

} // namespace

CommandInfo import_info() {
    return {"import", "Turn a Hercules or rAthena server's own files into a world",
            "npcsim import hercules ~/Hercules -o my-server", std::make_unique<ImportCommand>()};
}

} // namespace npcsim::cli
