#include "formats/io/json.hpp"
#include "referee/referee.hpp"
#include "settings/numbers.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"

#include <set>

namespace npcsim::testing::imported_world_test {
namespace {

using Words = std::vector<std::string>;
using Amounts = std::set<std::int64_t>;

/// The example server in `server`, imported into `out`.
struct Imported : Sandbox {
    Imported() {
        std::filesystem::copy(project_file("examples/servers/hercules"), path("server"),
                              std::filesystem::copy_options::recursive);
        REQUIRE(import().exit_code == 0);
    }

    Output import(const Words& options = {}) const {
        Words command{"import", "hercules", "server", "-o", "out"};
        command.insert(command.end(), options.begin(), options.end());
        return npcsim(command);
    }

    void edit(const std::string& file, const std::string& old, const std::string& fresh) const {
        write(file, replaced(read(file), old, fresh));
    }

    /// The amounts of an actor's hits with a skill, in a duel that nobody can win.
    [[nodiscard]] Amounts hits(int id, const Value& skill, const std::string& tuning) const {
        write("tuning.toml", "duration = '20m'\nnpc.'*'.hp = 100000000\nplayers.player.hp = 100000000\n" + tuning);
        const Output run = npcsim({"run", "out/duel.toml", "--tuning", "tuning.toml", "--events", "-", "--quiet"});
        INFO(run.err);
        REQUIRE(run.exit_code == 0);
        Amounts amounts;
        for (std::string_view lines = run.out; !lines.empty();) {
            const std::string_view line = take_line(lines);
            if (line.find("\"damage\"") == std::string_view::npos) continue;
            const Value event = parse_json(line);
            if (event["id"] == Value(id) && event["skill"] == skill) amounts.insert(event["damage"].integer());
        }
        amounts.erase(0);
        return amounts;
    }
};

} // namespace

TEST_CASE("an imported world runs, with and without hunters") {
    const Imported files;
    const Value counts = files.import({"--json"}).json();
    CHECK(Value::List{counts["types"], counts["monsters"], counts["scenes"], counts["skill_rows"],
                      counts["skill_rows_modelled"]} == Value::List{4, 30, 2, 9, 7});
    // The queen brings three slaves.
    CHECK(files.npcsim({"run", "out/world.toml", "--json"}).json()["metrics"]["spawns"] == Value(33));
    const Output hunt = files.npcsim({"run", "out/world.toml", "--tuning", "out/hunters.toml", "--duration", "40s",
                                      "--set", "tick_ms=50", "--paranoid", "--json"});
    CHECK(hunt.exit_code == 0);
    CHECK(hunt.json()["metrics"]["kills"].integer() > 0);
    CHECK(files.import({"--json", "--scene", "cave"}).json()["monsters"] == Value(5));
}

TEST_CASE("a recording of an imported duel replays without the imported files") {
    const Imported files;
    REQUIRE(files
                .npcsim({"run", "out/duel.toml", "--set", "spawn.monster.npc=3003", "--duration", "5s", "--record",
                         "a.npcr"})
                .exit_code == 0);
    std::filesystem::remove_all(files.path("out"));
    const Output replay = files.npcsim({"replay", "a.npcr"});
    CHECK(replay.err.empty());
    CHECK(replay.exit_code == 0);
}

TEST_CASE("a player's damage follows the game's steps") {
    const Imported files;
    // The weapon rolls 40 to 42, and a one-handed sword does 80% of that to a small monster: 32, 32 or 33. STR 20, DEX
    // 40 and LUK 5 add 20 + 4 + 8 + 1. The slime's VIT takes 6, refining adds 15, and water takes 30% of water, rounded
    // up. A crit takes the weapon's 43 and ignores VIT: (34 + 33 + 15) * 30%.
    const std::string build = "players.player.stats = { str = 20, dex = 40, luk = 5, weapon_level = 1, weapon_atk = "
                              "43, crit = 50, attack_element = ";
    CHECK(files.hits(1, {}, build + "'neutral' }") == Amounts{74, 75, 82});
    CHECK(files.hits(1, {}, build + "'water' }") == Amounts{23, 25});
}

TEST_CASE("a monster's damage follows the game's steps") {
    const Imported files;
    // The hound rolls 60 or 61. DEF lets 80% through, and VIT 14 takes 7. Its skill doubles the roll, and does 140% to
    // earth.
    const std::string duel =
        "spawn.monster.npc = 3002\nnpc.3002.attack_max = 62\nplayers.player.stats = { vit = 14, element = 'earth_1' }";
    CHECK(files.hits(2, {}, duel) == Amounts{41});
    CHECK(files.hits(2, "NPC_FIREATTACK", duel) == Amounts{124, 126});
}

TEST_CASE("a run and a study that meet a skipped skill say so") {
    const Imported files;
    for (const char* command : {"run", "batch"}) {
        const Words duel{command, "out/duel.toml", "--set", "players.player.hp=10000000", "--duration", "2m"};
        CHECK(files.npcsim(duel).err.find("WZ_METEOR") == std::string::npos);
        Words queen = duel;
        queen.insert(queen.end(), {"--set", "spawn.monster.npc=3003"});
        CHECK_SAYS(files.npcsim(queen).err, "WZ_METEOR");
    }
}

TEST_CASE("a second import loses no edit") {
    const Imported files;
    files.edit("out/players.csv", "archer40", "mine");
    files.edit("server/db/mob_db2.conf", "Hp: 1900", "Hp: 1901");
    CHECK(files.import().exit_code == 0);
    CHECK_SAYS(files.read("out/players.csv"), "mine");
    CHECK_SAYS(files.read("out/npcs.csv"), ",1901,");

    files.edit("out/npcs.csv", ",1901,", ",1902,");
    files.edit("server/db/mob_db2.conf", "Hp: 1901", "Hp: 1903");
    CHECK_SAYS(files.error_of({"import", "hercules", "server", "-o", "out"}), "your own changes to npcs.csv");
    CHECK_SAYS(files.read("out/npcs.csv"), ",1902,");
    CHECK(files.import({"--force"}).exit_code == 0);
    CHECK_SAYS(files.read("out/npcs.csv"), ",1903,");

    files.write("mine/world.toml", "precious");
    CHECK_SAYS(files.error_of({"import", "hercules", "server", "-o", "mine"}), "world.toml");
    CHECK(files.read("mine/world.toml") == "precious");
}

TEST_CASE("both real servers import whole, with most skill rows modelled", "[long]") {
    NEEDS_SHARED(shared_file("data/servers"));
    // These are the numbers of entries and of spawned monsters, as a script of a few lines counts them in the files.
    for (const auto& [server, types, monsters, scenes, rows] :
         {std::tuple("hercules", 1007, 37'930, 290, 5515), {"rathena", 1004, 38'984, 313, 5494}}) {
        const Sandbox files;
        const Value counts =
            files.npcsim({"import", server, shared_file("data/servers") / server, "-o", ".", "--json"}).json();
        CHECK(Value::List{counts["types"], counts["monsters"], counts["scenes"], counts["skill_rows"]} ==
              Value::List{types, monsters, scenes, rows});
        CHECK(counts["skill_rows_modelled"].integer() * 100 >= rows * 60);
        const Output run =
            files.npcsim({"run", "world.toml", "--tuning", "hunters.toml", "--duration", "20s", "--json"});
        CHECK(run.json()["metrics"]["kills"].integer() > 100);
    }
}

TEST_CASE("the imported rules predict the duels that were measured on Hercules", "[long]") {
    const Path table = shared_file("data/referee/duels.csv");
    NEEDS_SHARED(table);
    const referee::Referee referee;
    for (const referee::Matchup& matchup : referee::read_matchups(table)) {
        INFO(matchup.id);
        const referee::Result result = referee.predict(matchup, 1500);
        CHECK(std::abs(result.win_rate - matchup.win_rate.value()) <= 0.05);
        CHECK(std::abs(result.length_mean_s / matchup.length_mean_s.value() - 1) <= 0.03);
    }
}

TEST_CASE("every skill of the ruleset reaches the side that it is meant for") {
    const Imported files;
    CHECK(files.npcsim({"check", "out/duel.toml"}).err.find("the caster and its allies") == std::string::npos);
    files.write("curse.toml", "npc.3100.priority = [{ skill = 'NPC_WIDECURSE', values = { level = 5 } }]\n");
    const Output run = files.npcsim({"run", "out/duel.toml", "--tuning", "curse.toml", "--set",
                                     "spawn.monster.npc=3100", "--events", "-", "--quiet"});
    CHECK_SAYS(run.out, R"("id":1,"status":"curse")");
}

} // namespace npcsim::testing::imported_world_test
