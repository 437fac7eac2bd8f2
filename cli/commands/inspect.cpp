#include "core/error.hpp"
#include "formats/output/wording.hpp"
#include "options/shared_options.hpp"
#include "text/diff_report.hpp"
#include "text/terminal.hpp"
#include "text/text_table.hpp"

#include <fmt/format.h>

namespace npcsim::cli {
namespace {

Value overview(const Recording& recording) {
    const Value result = recording.result();
    const std::vector<std::string>& scenes = recording.schema().scenes;
    Value::List branches;
    for (const Tick tick : recording.branch_ticks()) branches.emplace_back(tick.n);
    return Value::Object{{"name", recording.settings()["name"]},
                         {"seed", recording.settings()["seed"]},
                         {"ticks", recording.last_tick().n},
                         {"tick_ms", recording.tick_ms()},
                         {"hash", result["hash"]},
                         {"cut", recording.is_cut()},
                         {"detail", word(recording.detail())},
                         {"format", recording_format},
                         {"rules_revision", recording.rules_revision()},
                         {"bytes", std::filesystem::file_size(recording.path())},
                         {"snapshots", recording.snapshot_ticks().size()},
                         {"scenes", Value::List(scenes.begin(), scenes.end())},
                         {"branches", branches},
                         {"source", recording.source()},
                         {"metrics", result["metrics"]},
                         {"settings", recording.settings()}};
}

void print_overview(const Recording& recording, const Value& tree) {
    TextTable table({"Recording", recording.path().string()});
    table.add({"Run", fmt::format("{}, seed {}", cell_text(tree["name"]), cell_text(tree["seed"]))});
    table.add({"Lasts until", tick_text(recording.last_tick(), recording.tick_ms()) +
                                  (recording.is_cut() ? ", where it is cut" : ", hash " + cell_text(tree["hash"]))});
    for (const Tick tick : recording.branch_ticks())
        table.add({"Branches after", tick_text(tick, recording.tick_ms())});
    table.add(
        {"Holds",
         fmt::format("{} and {}, in {}", recording.detail() == Detail::state ? "hashes, events, changes" : "hashes",
                     counted(tree["snapshots"].integer(), "snapshot"), counted(tree["bytes"].integer(), "byte"))});
    table.add({"Versions", fmt::format("format {}, rules revision {}", recording_format, recording.rules_revision())});
    table.add({"Scenes", std::to_string(recording.schema().scenes.size())});
    table.add({"Source", cell_text(tree["source"])});
    for (const char* metric : {"kills", "player_deaths", "events"}) {
        if (!recording.is_cut()) table.add({metric, number_text(tree["metrics"][metric])});
    }
    table.print();
}

void print_world(const Value::List& actors, const Value::List& items) {
    TextTable table({"Scene", "Id>", "NPC>", "State", "X>", "Y>", "HP>", "Target>"});
    for (const Value& actor : actors) {
        std::vector<std::string> cells;
        for (const char* field : {"scene", "id", "npc", "state", "x", "y", "hp", "target"})
            cells.push_back(cell_text(actor[field]));
        table.add(cells);
    }
    table.print();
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
    table.print();
}

class Inspect : public Subcommand {
public:
    void declare(Arguments& arguments) override {
        arguments.required_text("recording", path_, "F.npcr", "The recording");
        moment_.declare(arguments, "--tick");
        arguments.number("--id", id_, 0, number_of(ActorId::none) - 1, "Show one actor, with all its fields");
        arguments.text("--scene", scene_, "NAME", "Show one scene");
        arguments.flag("--json", json_, "Print as JSON");
    }

    ExitCode run() override {
        Recording recording(path_);
        if (recording.is_cut()) report("warning", cut_notice(recording));
        if (moment_.is_given() || id_ || !scene_.empty()) show_state(recording, moment_.in(recording));
        else if (json_) print_json(overview(recording));
        else print_overview(recording, overview(recording));
        return ExitCode::fine;
    }

private:
    void show_state(Recording& recording, Tick tick) const {
        const std::vector<std::string>& scenes = recording.schema().scenes;
        if (!scene_.empty() && std::find(scenes.begin(), scenes.end(), scene_) == scenes.end())
            throw InputError(fmt::format("{}: unknown scene '{}'. {}", path_, scene_, suggestion(scene_, scenes)));
        const std::optional<StateTable> state = recording.find_state(tick);
        if (!state)
            throw InputError(fmt::format(
                "{}: it holds only hashes, and this build does not reproduce tick {}. Record it with --detail state.",
                path_, tick.n));
        const StateView view = state->view(scene_, id_ ? std::optional(actor_id(*id_)) : std::nullopt);
        if (id_ && view.actors.empty())
            throw InputError(
                fmt::format("{}: there is no actor {} at tick {}. Without --id, it lists all.", path_, *id_, tick.n));
        const std::string hash = format_hash(recording.hash_at(tick));
        if (json_)
            return print_json(Value::Object{{"tick", tick.n},
                                            {"hash", hash},
                                            {"actors", view.actors},
                                            {"items", view.items},
                                            {"scenes", view.scenes}});
        print_line(fmt::format("After {}, hash {}", tick_text(tick, recording.tick_ms()), hash));
        if (id_) print_actor(view.actors.front());
        else print_world(view.actors, view.items);
    }

    std::string path_;
    MomentOptions moment_;
    std::optional<std::int64_t> id_;
    std::string scene_;
    bool json_ = false;
};

} // namespace

CommandInfo inspect_info() {
    return {"inspect", "Show what a recording holds, or the world or one actor at a tick",
            "npcsim inspect a.npcr --tick 400 --id 100", std::make_unique<Inspect>()};
}

} // namespace npcsim::cli
