#include "formats/binary/struct_file.hpp"
#include "formats/io/encoding.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "support/story.hpp"

namespace npcsim::testing::export_test {
namespace {

std::string fields(std::initializer_list<std::int32_t> numbers) {
    std::string bytes;
    for (const std::int32_t number : numbers) append_int32(bytes, number);
    return bytes;
}

/// One type, with garbage after its name.
std::string dictionary(std::string name, std::int32_t hp, std::int32_t ai, std::int32_t speed) {
    name += '\0';
    name.resize(52, '\xcd');
    return fields({1, 77}) + name + fields({hp, ai, 5, 9, 20, 77, 1, 77, speed, 700, 77, 0});
}

std::string points(std::int32_t x, std::int32_t seconds) {
    return fields({2, 7, x, 5, 1, seconds, 99, 8, 9, 9, 1, 2, 99});
}

struct Sources : Sandbox {
    void write_scenario(const std::string& settings) const {
        write("s.toml", "duration = '5s'\nscene.s.size = 20\nplayers.p = { at = [3, 3], attack_max = 9 }\n" + settings);
    }
    void write_binary_scenario(const std::string& more = "") const {
        write("npc.dict", dictionary("Wolf", 300, 0, 4));
        write("maps/a.pos", points(5, 30));
        write_scenario("tables.dict = 'npc.dict'\nscene.s.pos = 'maps/a.pos'\nscene.s.pos_interval = 's'\n" + more);
    }
    [[nodiscard]] Output export_files(const std::string& tuning) const {
        write("t.toml", tuning);
        return npcsim({"export", "s.toml", "--tuning", "t.toml", "-o", "out"});
    }
    /// The exported files give the run that the tuning gave.
    [[nodiscard]] bool runs_as_tuned() const {
        write("out/s.toml", read("s.toml"));
        return hash_of({"out/s.toml"}) == hash_of({"s.toml", "--tuning", "t.toml"});
    }
};

} // namespace

TEST_CASE("export changes only the tuned bytes of binary files") {
    const Sources files;
    files.write_binary_scenario();
    CHECK(
        files
            .export_files(
                "name = 'harder'\nnpc.1 = { name = '蓝翼狼', hp = '*1.1', ai = 'brave', walk_ms = 125, run_ms = 125 }\n"
                "spawn.7 = { at = [6, 5], respawn_ms = 45000 }")
            .exit_code == 0);
    CHECK(files.read("out/npc.dict") == dictionary("\xc0\xb6\xd2\xed\xc0\xc7", 330, 3, 8));
    CHECK(files.read("out/maps/a.pos") == points(6, 45));
    CHECK(files.runs_as_tuned());
    CHECK(files.npcsim({"export", "--dict", "npc.dict", "--pos", "maps/a.pos", "--set", "npc.*.hp+=1", "-o", "out"})
              .err.empty());
    CHECK(files.read("out/npc.dict") == dictionary("Wolf", 301, 0, 4));
}

TEST_CASE("export lists what a format cannot hold and writes the rest") {
    const Sources files;
    files.write_binary_scenario();
    const Output outcome = files.export_files(
        "npc.1 = { hp = 7, alert_radius = 3, walk_ms = 300, run_ms = 300, name = '" + std::string(49, 'x') +
        "' }\nspawn.7.respawn_ms = 1500\nrules.aim_limit = 9\n"
        "spawn.new = { npc = 1, at = [1, 1] }");
    CHECK(outcome.exit_code == 1);
    for (const char* line : {"npc.1.alert_radius = 3: npc.dict cannot hold it", "the nearest steps take 250 and 333 ms",
                             "takes 49 bytes, but a record has room for 48", "its intervals are whole seconds",
                             "rules.aim_limit = 9: no table", "spawn.new = a new row"})
        CHECK_SAYS(outcome.out, line);
    CHECK(files.read("out/npc.dict") == dictionary("Wolf", 7, 0, 4));
    CHECK(files.read("out/maps/a.pos") == points(5, 30));
}

TEST_CASE("export keeps a table's encoding and line ends and quotes and unused cells") {
    const auto table = [](const char* wolf, const char* bear) {
        return fmt::format("怪物表;;\r\n\r\nID;npcName; hpMax ;icon;npcType;Gold;exp;;\r\n{}\r\n;;;\r\n"
                           "3;\"a\r\nb\";1 200;;2;;50,0\r\n{}",
                           wolf, bear);
    };
    const std::string before = table("1;\"狼\"; 300 ;a.png;2;FALSE;\"10\";;", "2;熊;80");
    const std::string after = table("1;\"'=狼\"; 330 ;a.png;4;TRUE;\"15\";;", "2;\"熊;\";80;;;;9");
    for (const auto& [encoding, mark] : {std::pair("UTF-8", "\xef\xbb\xbf"), std::pair("UTF-16LE", "\xff\xfe"),
                                         std::pair("UTF-16BE", "\xfe\xff"), std::pair(gbk_superset, "")}) {
        const Sources files;
        files.write("npcs.csv", mark + transcode(before, "UTF-8", encoding).value());
        files.write_scenario("tables.npcs = 'npcs.csv'\nspawn.a = { npc = 1, at = [4, 4] }");
        CHECK(files
                  .export_files("npc.1 = { name = '=狼', hp = 330, rank = 'boss', gold = true, exp = 15 }\n"
                                "npc.2 = { name = '熊;', exp = 9 }")
                  .exit_code == 0);
        CHECK(files.read("out/npcs.csv") == mark + transcode(after, "UTF-8", encoding).value());
        CHECK(files.runs_as_tuned());
    }
}

TEST_CASE("export writes pairs and lists and drops and a template's values") {
    const Sources files;
    files.write("spawns.csv", "id,npc,x,y,spread_x,waypoints\n1,1,4,04,,\n");
    files.write("drops.csv", "group,item,chance_per_10000\nloot,pelt,6000\nloot,fang,\"1,000\"\n");
    files.write("players.csv", "name,base,count,hp\nmage,,0,50\nann,mage,,\n");
    files.write_scenario(
        "npc.1 = {}\ntables = { spawns = 'spawns.csv', drops = 'drops.csv', players = 'players.csv' }");
    CHECK(files
              .export_files(
                  "spawn.1 = { at = [5, 4], spread = [2, 0], waypoints = [[1, 2], [3, 4]] }\nplayers.mage.hp = 60\n"
                  "drop.loot.items = [{ item = 'fang', chance_per_10000 = 1000 }, { item = 'pelt', chance_per_10000 "
                  "= 10 }]")
              .exit_code == 0);
    CHECK(files.read("out/spawns.csv") == "id,npc,x,y,spread_x,waypoints\n1,1,5,04,2,\"1,2|3,4\"\n");
    CHECK(files.read("out/drops.csv") == "group,item,chance_per_10000\nloot,pelt,10\nloot,fang,\"1,000\"\n");
    CHECK(files.read("out/players.csv") == "name,base,count,hp\nmage,,0,60\nann,mage,,\n");
    CHECK_SAYS(files.export_files("spawn.1.spread = 2").out, "it has no column 'spread_y'");
    CHECK(files.read("out/spawns.csv") == files.read("spawns.csv"));
}

TEST_CASE("export writes each drop entry to the row that is most like it") {
    const Sources files;
    files.write("drops.csv", "group,item,count,rebirth\ng,gem,1,5\ng,gem,2,6\ng,ore,3,7\ng,gem,4,8\n");
    files.write_scenario("tables.drops = 'drops.csv'");
    // The last row stays. The first two keep their item and one number, and the third keeps only its numbers.
    CHECK(files
              .export_files(
                  "drop.g.items = [{ item = 'axe', count = 3, rebirth = 7 }, { item = 'gem', count = 2, rebirth = 0 }, "
                  "{ item = 'gem', count = 4, rebirth = 8 }, { item = 'gem', count = 9, rebirth = 5 }]")
              .exit_code == 0);
    CHECK(files.read("out/drops.csv") == "group,item,count,rebirth\ng,gem,9,5\ng,gem,2,0\ng,axe,3,7\ng,gem,4,8\n");
}

TEST_CASE("export writes a value to the layer that gives it") {
    const Sources files;
    files.write("npcs.csv", "id,hp,attack_max\n1,500,\n");
    files.write_binary_scenario("tables.npcs = 'npcs.csv'\nnpc.1.stand_ms = 1");
    const Output outcome = files.export_files("npc.1 = { hp = 600, stand_ms = 700 }");
    CHECK_SAYS(outcome.err, "this sets npc.1.stand_ms too, and wins over the exported file");
    CHECK(files.read("out/npcs.csv") == "id,hp,attack_max\n1,600,\n");
    CHECK(files.read("out/npc.dict") == files.read("npc.dict"));
}

TEST_CASE("export never writes over its sources") {
    const Sources files;
    files.write_binary_scenario();
    for (const char* folder : {".", "new/..", "maps/.."})
        CHECK_SAYS(files.error_of({"export", "s.toml", "--set", "npc.1.hp=1", "-o", folder}), "it is also an input");
    CHECK_SAYS(files.error_of({"export", "s.toml", "-o", "npc.dict"}), "cannot make this folder");
    CHECK(files.read("npc.dict") == dictionary("Wolf", 300, 0, 4));
}

} // namespace npcsim::testing::export_test
