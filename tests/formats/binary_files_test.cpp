#include "formats/binary/struct_file.hpp"
#include "formats/maps/packed_map.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "support/story.hpp"

namespace npcsim::testing::binary_files_test {
namespace {

const Texts gbk_names{"\xc0\xb6\xd2\xed", "\xc3\xa8"}; // the second is valid UTF-8 too
const Texts utf8_names{"蓝翼", "猫"};
const Texts bare_run{"--dict", "npc.dict", "--pos", "map.pos", "--duration", "10s"};

std::string int32s(std::initializer_list<std::int32_t> numbers) {
    std::string bytes;
    for (const std::int32_t number : numbers) append_int32(bytes, number);
    return bytes;
}

/// Returns a dictionary of types 1 and 2, laid out as a C compiler would.
std::string dict_file(const Texts& names, std::size_t name_field, char garbage = '\0', std::int32_t leftover = 0) {
    std::string bytes = int32s({2});
    for (std::int32_t id = 1; id <= 2; ++id) {
        std::string name = names.at(id - 1) + '\0';
        name.resize(name_field, garbage);
        bytes +=
            int32s({leftover}) + name + int32s({300 * id, 0, 5, 9, 20, leftover, id, leftover, 4, 700, leftover, 55});
    }
    return bytes;
}

std::string pos_file(const std::string& extra = "", std::int32_t interval = 2000) {
    return int32s({3}) + int32s({0, 5, 5, 1, interval}) + extra + int32s({71, 9, 5, 2, interval}) + extra +
           int32s({72, 30, 8, 2, 0}) + extra;
}

struct ServerFiles : Sandbox {
    ServerFiles() {
        write("npc.dict", dict_file(gbk_names, 52));
        write("map.pos", pos_file());
    }
    [[nodiscard]] Output run_bare(Texts more = {}) const {
        more.insert(more.begin(), bare_run.begin(), bare_run.end());
        more.insert(more.begin(), "run");
        return npcsim(more);
    }
    [[nodiscard]] std::string error_with(const std::string& file, const std::string& bytes) const {
        write(file, bytes);
        const Output outcome = run_bare();
        return outcome.exit_code == 2 ? outcome.err : "no error";
    }
};

} // namespace

TEST_CASE("a dictionary's fields become the settings that they stand for") {
    const ServerFiles files;
    const std::string world =
        "duration = '20s'\nscene.s = { size = 40, pos = 'map.pos' }\n"
        "players.p = { at = [9, 9], behavior = 'hunt', attack_max = 90, hp = 9999, alert_radius = 30 }\n";
    files.write("binary.toml", world + "tables.dict = 'npc.dict'");
    files.write("text.toml", world + "npc.'*' = { attack_min = 5, attack_max = 9, flee_percent = 20, walk_ms = 250, "
                                     "run_ms = 250, stand_ms = 700 }\n"
                                     "npc.1.hp = 300\nnpc.2.hp = 600");
    CHECK(files.hash_of({"binary.toml"}) == files.hash_of({"text.toml"}));
}

TEST_CASE("dictionaries load alike whatever their name length and packing and encoding and garbage") {
    const ServerFiles files;
    const std::string expected = files.run_bare().out;
    CHECK_SAYS(expected, "蓝翼");
    CHECK_SAYS(expected, "猫");
    for (const std::string& dict :
         {dict_file(gbk_names, 52, '\xcc', -7), dict_file(gbk_names, 50, 'x'), dict_file(gbk_names, 32),
          dict_file(gbk_names, 5), dict_file(utf8_names, 64, '\xfe'), dict_file(utf8_names, 21)}) {
        files.write("npc.dict", dict);
        CHECK(files.run_bare().out == expected);
    }
}

TEST_CASE("a name that fills its field is read with --name-bytes") {
    const ServerFiles files;
    std::string dict = dict_file({"Wolf", "Bear"}, 8, 'z');
    for (const std::size_t record : {4U, 64U}) dict.replace(record + 4, 8, "Badger\xcc\xcc");
    files.write("npc.dict", dict);
    CHECK_SAYS(files.run_bare({"--name-bytes", "6"}).out, "Badger  ");
}

TEST_CASE("refresh points may have further fields and intervals in seconds") {
    const ServerFiles files;
    const std::string expected = files.hash_of(bare_run);
    files.write("map.pos", pos_file("garbage!"));
    CHECK(files.hash_of(bare_run) == expected);
    files.write("map.pos", pos_file("", 2));
    CHECK(files.hash_of(bare_run) != expected);
    CHECK(files.run_bare({"--pos-interval", "s", "--json"}).json()["hash"] == Value(expected));
}

TEST_CASE("convert to CSV and back loses no field") {
    const ServerFiles files;
    const auto round_trip = [&](const std::string& extension, const std::string& bytes) {
        files.write("in" + extension, bytes);
        REQUIRE(files.npcsim({"convert", "in" + extension, "table.csv"}).exit_code == 0);
        REQUIRE(files.npcsim({"convert", "table.csv", "out" + extension}).exit_code == 0);
        return files.read("out" + extension) == bytes;
    };
    CHECK(round_trip(".dict", dict_file(gbk_names, 52, '\0', -7)));
    CHECK(round_trip(".dict", dict_file(utf8_names, 21, '\0', 12)));
    CHECK(round_trip(".dict", dict_file({"=1+1", " a,\"b\"\n"}, 32)));
    CHECK(round_trip(".dict", dict_file({"'@x", "007"}, 32)));
    CHECK(round_trip(".pos", pos_file()));
    CHECK(round_trip(".pos", pos_file(std::string("\x00\x10\xff", 3))));
}

TEST_CASE("what convert writes loads as a table and an edit to it reaches the binary file") {
    const ServerFiles files;
    files.npcsim({"convert", "npc.dict", "npcs.csv"});
    files.npcsim({"convert", "map.pos", "spawns.csv"});
    const std::string players = "players.p = { at = [9, 9], behavior = 'hunt', attack_max = 90, hp = 9999 }\n";
    files.write("binary.toml", players + "tables.dict = 'npc.dict'\nscene.s = { size = 40, pos = 'map.pos' }");
    files.write("tables.toml", players + "tables = { npcs = 'npcs.csv', spawns = 'spawns.csv' }\nscene.s.size = 40");
    CHECK(files.hash_of({"tables.toml"}) == files.hash_of({"binary.toml"}));
    CHECK(files.npcsim({"run", "tables.toml"}).err.empty());

    std::string csv = files.read("npcs.csv");
    files.write("npcs.csv", csv.replace(csv.find(",600,"), 5, ",\"1,200\","));
    const std::string edited = files.hash_of({"binary.toml", "--set", "npc.2.hp=1200"});
    files.npcsim({"convert", "npcs.csv", "npc.dict"});
    CHECK(files.hash_of({"binary.toml"}) == edited);
}

TEST_CASE("a failed convert leaves the earlier file whole") {
    const ServerFiles files;
    files.write("long.csv", "id,name,hp\n1," + std::string(60, 'x') + ",5\n");
    CHECK_SAYS(files.error_of({"convert", "long.csv", "npc.dict"}),
               "long.csv, line 2: the name takes 60 bytes, but a record has room for 52");
    CHECK(files.read("npc.dict") == dict_file(gbk_names, 52));
}

TEST_CASE("a bad dictionary gets an error with the file and the record and the cause") {
    const ServerFiles files;
    const std::string good = dict_file(gbk_names, 52);
    const auto with = [&](std::size_t offset, std::int32_t number) {
        return std::string(good).replace(offset, 4, int32s({number}));
    };
    CHECK_SAYS(files.error_with("npc.dict", good.substr(0, 151)), "npc.dict, record 2: the file is cut short");
    CHECK_SAYS(files.error_with("npc.dict", good.substr(0, 204)),
               "if the records are not 100 bytes each, the file is cut");
    CHECK_SAYS(files.error_with("npc.dict", "\x02"), "npc.dict: the file is cut short");
    CHECK_SAYS(files.error_with("npc.dict", good + "x"), "npc.dict: the file is too long for its count");
    CHECK_SAYS(files.error_with("npc.dict", with(0, -2)), "npc.dict: the record count is negative (-2)");
    CHECK_SAYS(files.error_with("npc.dict", with(0, 2'000'000'000)),
               "npc.dict: the record count, 2000000000, is too large");
    CHECK_SAYS(files.error_with("npc.dict", pos_file()), "npc.dict: this looks like a refresh-point file");
    CHECK_SAYS(files.error_with("npc.dict", "id,name\n1,Wolf\n"), "npc.dict: this is a text file");
    CHECK_SAYS(files.error_with("npc.dict", with(4 + 104 + 56 + 24, 1)),
               "npc.dict, record 2: duplicate type id 1: record 1 has it too");
    CHECK_SAYS(files.error_with("npc.dict", with(4 + 56 + 8, 10)),
               "npc.dict, record 1: npc.1.attack_min (10) is above attack_max (9)");
    CHECK_SAYS(files.error_with("npc.dict", with(4 + 56 + 4, 77)),
               "npc.dict, record 1: npc.1.ai is 77, but no profile has that number");
}

TEST_CASE("a bad refresh-point file gets an error with the file and the record and the cause") {
    const ServerFiles files;
    const auto with = [&](std::size_t offset, std::int32_t number) {
        return pos_file().replace(offset, 4, int32s({number}));
    };
    CHECK_SAYS(files.error_with("map.pos", pos_file().substr(0, 52)), "map.pos, record 3: the file is cut short");
    CHECK_SAYS(files.error_with("map.pos", with(0, -1)), "map.pos: the record count is negative");
    CHECK_SAYS(files.error_with("map.pos", dict_file(gbk_names, 52)), "this looks like an NPC dictionary");
    CHECK_SAYS(files.error_with("map.pos", with(44, 71)),
               "map.pos, record 3: duplicate id 71: it is also at map.pos, record 2");
    CHECK_SAYS(files.error_with("map.pos", with(36, 9)), "map.pos, record 2: spawn.71.npc: unknown NPC type '9'");
    CHECK_SAYS(files.error_with("map.pos", with(28, -4)), "map.pos, record 2: (-4, 5) is off the map");
    files.write("map.pos", pos_file());
    files.write("small.map", "type octile\nheight 1\nwidth 1\nmap\n.\n");
    CHECK_SAYS(files.run_bare({"--map", "small.map"}).err, "map.pos, record 1: spawn.0.at (5, 5) is off the map");
}

TEST_CASE("spare bits at the end of a packed map's row open no cell beyond its edge") {
    std::string bytes = pack_map(Grid::open_field(3, 1));
    bytes.back() = '\xff';
    const Grid grid = unpack_map(bytes);
    CHECK(grid.can_step({1, 0}, {2, 0}));
    CHECK_FALSE(grid.can_step({2, 0}, {3, 0}));
}

} // namespace npcsim::testing::binary_files_test
