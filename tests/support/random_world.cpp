#include "formats/io/output_files.hpp"
#include "support/toml_writer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace npcsim::testing {
namespace {

class ClassicWriter : TomlWriter {
public:
    ClassicWriter(std::uint64_t seed, RandomWorld& world, bool is_sparse)
        : TomlWriter(seed, world.toml), world_(world), is_sparse_(is_sparse), scene_count_(rolls.between(1, 3)) {}

    void write() {
        set("seed", rolls.between(0, 1000));
        set("duration", "'80s'");
        pick("tick_ms", {"50", "50", "20", "130"});
        write_rules();
        for (int i = 0; i < scene_count_; ++i) write_scene(i);
        write_skills();
        for (int i = 0; i < type_count; ++i) write_type(i);
        for (int i = 0; i < spawn_count; ++i) write_spawn(i);
        for (int i = 0; i < group_count; ++i) write_group(i);
        for (int i = rolls.between(0, is_sparse_ ? 8 : 25); i > 0; --i) write_command();
    }

private:
    void pick_scene() { set("scene", fmt::format("'s{}'", rolls.below(scene_count_))); }

    void write_rules() {
        table("rules");
        pick_word("damage", {"subtract", "ratio"});
        pick_flag("death_all_at_once");
        pick("item_life_ms", {"0", "400", "5000"});
        pick("regen_ms", {"1000", "170"});
    }

    void write_scene(int index) {
        const int width = rolls.between(smallest_side, 30) * (is_sparse_ ? 4 : 1);
        const int height = rolls.between(smallest_side, 30) * (is_sparse_ ? 4 : 1);
        const int percent_blocked = rolls.between(0, 3) * 12;
        world_.maps.push_back(random_drawing(rolls, width, height, percent_blocked));
        table(fmt::format("scene.s{}", index));
        set("map", fmt::format("'{}'", index));
        pick("safe", {"[]", "[[0, 0, 3, 3]]", "[[5, 2, 2, 9], [9, 9, 3, 3]]"});
    }

    void write_skills() {
        for (const char* name : {"a", "b", "c"}) {
            table(fmt::format("skill.{}", name));
            if (rolls.below(3) != 0) pick("range", {"0", "1", "4", "9"});
            if (!is_sparse_) pick("radius", {"0", "0", "2"});
            else if (one_in(20)) set("radius", 40);
            if (is_sparse_ && one_in(20)) set("warmup_ms", 8000);
            pick("hate_percent", {"0", "100", "400"});
            pick("cooldown_ms", {"0", "900", "4000"});
        }
        toml +=
            "[drop.loot]\nitems = [{ item = 'x', chance_per_10000 = 5000 }, { item = 'y', chance_per_10000 = 3000 }]\n"
            "[job.tank]\nhate_percent = 300\n";
        for (const char* name : {"p", "q"}) write_profile(name);
    }

    void write_profile(const char* name) {
        table(fmt::format("ai.{}", name));
        pick_flag("aggressive");
        pick_flag("flees");
        pick("flee_ms", {"0", "700", "3000"});
        if (!is_sparse_) return;
        pick_any<Targeting>("target");
        pick_any<Leash>("leash");
        pick_any<ReturnBy>("return_by");
        pick_flag("heal_on_return");
        pick("think_ms", {"0", "0", "0", "200"});
        pick_flag("assist");
        if (one_in(10)) toml += "calls_help = true\nhelp_radius = 60\n";
    }

    void write_stats() {
        pick("hp", {"1", "40", "120", "400"});
        pick("regen", {"0", "0", "7"});
        pick("attack_max", {"0", "15", "15", "30", "60"});
        pick("defense", {"0", "5"});
        pick("avoid", {"0", "60"});
        pick("attack_range", {"0", "1", "1", "5"});
        pick("alert_radius", {"0", "3", "7", "15"});
        pick("walk_ms", {"0", "60", "300", "300"});
        pick("run_ms", {"0", "50", "170", "170", "400"});
        pick("attack_ms", {"0", "300", "1000"});
        pick("life_ms", {"0", "0", "0", "9000"});
        pick("skills", {"[]", "['a']", "['a', 'b', 'c']"});
    }

    void write_type(int index) {
        table(fmt::format("npc.{}", index));
        write_stats();
        pick_word("kind", {"monster", "monster", "monster", "monster", "gun"});
        pick("wander_radius", {"0", "2", "8"});
        pick("pursue_radius", {"0", "3", "8", "30"});
        pick("idle_ms", {"0", "600"});
        pick("stand_ms", {"0", "500"});
        pick("give_up_ms", {"0", "0", "1500"});
        pick("flee_percent", {"0", "60", "100"});
        pick("exp", {"0", "17"});
        pick_word("ai", {"classic", "p", "q"});
        pick("drops", {"[]", "['loot']"});
        pick_flag("map_boss");
    }

    void write_placement(int id) {
        set("id", id);
        pick_scene();
        set("at", cell());
        set("count", rolls.between(1, 4) * (is_sparse_ && id >= 100 ? 2 : 1));
        pick("spread", {"0", is_sparse_ ? "50" : "2", is_sparse_ ? "120" : "20"});
        pick("respawn_ms", {"0", "1", "800", "800", "3000"});
    }

    void write_spawn(int index) {
        table(fmt::format("spawn.n{}", index));
        write_placement(100 + 10 * index);
        set("npc", rolls.below(type_count));
    }

    void write_group(int index) {
        table(fmt::format("players.g{}", index));
        write_placement(10 * index);
        write_stats();
        pick_word("behavior", {"stand", "roam", "hunt", "hunt"});
        pick_word("job", {"", "tank"});
        pick("prey", {"[]", "[]", "[0, 1]"});
        pick("rest_percent", {"0", "70"});
        pick("rest_regen", {"0", "25"});
    }

    void write_command() {
        table("[command]");
        set("time", fmt::format("'{}ms'", rolls.below(25'000)));
        auto action = static_cast<Action>(rolls.index(index_of(Action::spawn) + 1));
        if (is_sparse_ && action == Action::cast && !one_in(10)) action = Action::attack;
        set("action", fmt::format("'{}'", word(action)));
        set("id", action == Action::kill || action == Action::spawn ? npc_id() : player_id());
        const bool casts_at_cell = action == Action::cast && rolls.below(2) == 0;
        if (action == Action::move || action == Action::teleport || casts_at_cell) set("to", cell());
        if (action == Action::teleport) pick_scene();
        if (action == Action::cast) pick_word("skill", {"a", "b"});
        if (action == Action::attack || (action == Action::cast && !casts_at_cell)) set("target", npc_id());
    }

    RandomWorld& world_;
    bool is_sparse_;
    int scene_count_;
};

} // namespace

Drawing random_drawing(Rolls& rolls, int width, int height, int percent_blocked) {
    Drawing drawing(height, std::string(width, '.'));
    for (std::string& row : drawing) {
        for (char& cell : row) cell = rolls.below(100) < percent_blocked ? '#' : '.';
    }
    return drawing;
}

RandomWorld::RandomWorld(std::uint64_t seed, Density density) {
    ClassicWriter(seed, *this, density == Density::sparse).write();
    if (density == Density::sparse) return;
    if (seed % 3 != 0) whole_ai = whole_ai_layer(seed, static_cast<int>(maps.size()));
    if (seed % 3 == 2) open_model = open_model_layer(seed);
}

std::string RandomWorld::save(const Path& folder) const {
    std::filesystem::create_directories(folder);
    write_file(folder / "world.toml", toml);
    write_file(folder / "whole-ai.toml", whole_ai);
    write_file(folder / "open-model.toml", open_model);
    for (std::size_t i = 0; i < maps.size(); ++i) {
        std::string text = fmt::format("type octile\nheight {}\nwidth {}\nmap\n{}\n", maps[i].size(), maps[i][0].size(),
                                       fmt::join(maps[i], "\n"));
        std::replace(text.begin(), text.end(), '#', '@');
        write_file(folder / std::to_string(i), text);
    }
    return fmt::format("npcsim run --paranoid {0}/world.toml --tuning {0}/whole-ai.toml --tuning {0}/open-model.toml",
                       folder.string());
}

} // namespace npcsim::testing
