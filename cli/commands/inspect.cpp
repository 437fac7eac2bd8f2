#include "ops/inspect.hpp"
#include "formats/output/wording.hpp"
#include "options/shared_options.hpp"
#include "text/terminal.hpp"

#include <fmt/format.h>

namespace npcsim::cli {
namespace {

void print_overview(const Path& path, const Value& tree) {
    const auto when = [&](const Value& tick) {
        return tick_text(Tick{static_cast<std::uint32_t>(tick.integer())}, tree["tick_ms"].integer());
    };
    const bool is_cut = tree["cut"].flag();
    TextTable table({"Recording", path.string()});
    table.add({"Run", fmt::format("{}, seed {}", cell_text(tree["name"]), cell_text(tree["seed"]))});
    table.add(
        {"Lasts until", when(tree["ticks"]) + (is_cut ? ", where it is cut" : ", hash " + cell_text(tree["hash"]))});
    for (const Value& tick : tree["branches"].list()) table.add({"Branches after", when(tick)});
    table.add({"Holds", fmt::format("{} and {}, in {}",
                                    tree["detail"].text() == word(Detail::state) ? "hashes, events, changes" : "hashes",
                                    counted(tree["snapshots"].integer(), "snapshot"),
                                    counted(tree["bytes"].integer(), "byte"))});
    table.add({"Versions", fmt::format("format {}, rules revision {}", tree["format"].integer(),
                                       tree["rules_revision"].integer())});
    table.add({"Scenes", std::to_string(tree["scenes"].list().size())});
    table.add({"Source", cell_text(tree["source"])});
    for (const char* metric : {"kills", "player_deaths", "events"}) {
        if (!is_cut) table.add({metric, number_text(tree["metrics"][metric])});
    }
    print_table(table);
}

void print_world(const Value::List& actors, const Value::List& items) {
    TextTable table({"Scene", "Id>", "NPC>", "State", "X>", "Y>", "HP>", "Target>"});
    for (const Value& actor : actors) {
        std::vector<std::string> cells;
        for (const char* field : {"scene", "id", "npc", "state", "x", "y", "hp", "target"})
            cells.push_back(cell_text(actor[field]));
        table.add(cells);
    }
    print_table(table);
    print_line(fmt::format("{}, and {} on the ground.", counted(std::ssize(actors), "actor"),
                           counted(std::ssize(items), "item")));
}

void print_actor(const Value& actor) {
    TextTable table({"Field", "Value"});
    for (const auto& [name, value] : actor.object()) {
        const bool is_blank = value.is_null() || value == Value(0) || value == Value(false);
        if (!is_blank || name == "id" || name == "x" || name == "y" || name == "hp")
            table.add({name, cell_text(value)});
    }
    print_table(table);
}

class InspectCommand : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        arguments.required_path("recording", request_.recording, "F.npcr", "The recording");
        declare_moment(arguments, request_.at, "--tick");
        arguments.number("--id", request_.id, 0, number_of(ActorId::none) - 1, "Show one actor, with all its fields");
        arguments.text("--scene", request_.scene, "NAME", "Show one scene");
        arguments.flag("--json", json_, "Print as JSON");
    }

    ExitCode run() override {
        if (request_.at.is_given() || request_.id || !request_.scene.empty()) {
            print_state(ops::inspect(request_, terminal_context()));
        } else if (const Value overview = ops::overview(request_.recording, terminal_context()); json_) {
            print_json(overview);
        } else {
            print_overview(request_.recording, overview);
        }
        return ExitCode::fine;
    }

private:
    void print_state(const ops::InspectResult& result) const {
        if (json_) return print_json(ops::json_of(result));
        print_line(fmt::format("After {}, hash {}", tick_text(result.tick, result.tick_ms), format_hash(result.hash)));
        if (request_.id) print_actor(result.state.actors.front());
        else print_world(result.state.actors, result.state.items);
    }

    ops::InspectRequest request_;
    bool json_ = false;
};

} // namespace

CommandInfo inspect_info() {
    return {"inspect", "Show what a recording holds, or the world or one actor at a tick",
            "npcsim inspect a.npcr --tick 400 --id 100", std::make_unique<InspectCommand>()};
}

} // namespace npcsim::cli
