#include "core/error.hpp"
#include "formats/io/encoding.hpp"
#include "import/front_ends.hpp"
#include "import/mapping/world_files.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"

#include <fmt/ranges.h>

namespace npcsim::testing::readers_test {
namespace {

const std::string mob_conf = "db/pre-re/mob_db.conf";
const std::string mob_yml = "db/pre-re/mob_db.yml";
const std::string spawn_script = "npc/pre-re/mobs/fields.txt";

/// One of the example servers in memory, for a test to change.
struct Server {
    explicit Server(std::string kind) : name(std::move(kind)) {
        const Path top = project_file("examples/servers/" + name);
        for (const auto& entry : std::filesystem::recursive_directory_iterator(top)) {
            if (entry.is_regular_file())
                files[entry.path().lexically_relative(top).generic_string()] = read_file(entry);
        }
    }

    Server& with(const std::string& file, const std::string& old, const std::string& fresh) {
        files[file] = replaced(files.at(file), old, fresh);
        return *this;
    }

    importing::ImportedWorld world(const std::vector<std::string>& scenes = {}) {
        importing::ServerFiles tree(files);
        Diagnostics diagnostics;
        auto result =
            importing::map_to_world(importing::read_server(name, tree, scenes, diagnostics), "server", diagnostics);
        warnings = fmt::format("{}", fmt::join(diagnostics.warnings(), "\n"));
        return result;
    }

    std::string table(const std::string& file) { return world().files.at(file); }

    std::string error(const std::vector<std::string>& scenes = {}) {
        try {
            world(scenes);
        } catch (const InputError& problem) {
            return problem.what();
        }
        return "no error";
    }

    std::string name;
    std::map<std::string, std::string> files;
    std::string warnings;
};

} // namespace

TEST_CASE("the same monsters give the same world from either server's files") {
    Server hercules("hercules");
    Server rathena("rathena");
    CHECK(hercules.world().files == rathena.world().files);
    CHECK((hercules.warnings + rathena.warnings).empty());
}

TEST_CASE("a server's figures reach the tables") {
    const importing::ImportedWorld world = Server("hercules").world();
    CHECK(Value::List{world.types, world.monsters, world.scenes} == Value::List{4, 30, 2});
    CHECK_SAYS(world.files.at("npcs.csv"), "\n3002,Dune "
                                           "Hound,normal,brute,22,900,60,80,10,5,1,25,20,10,40,5,fire_2,medium,1,1200,"
                                           "500,300,200,200,10,12,7,aggressive,1,,,210,d3002_1\n");
    // An item may drop twice. The second MVP prize has 40% of the half that the first leaves.
    CHECK_SAYS(world.files.at("drops.csv"), "d3001_2,Berry,1000\nd3001_3,Berry,150\n");
    CHECK_SAYS(world.files.at("drops.csv"), "d3003_mvp,Ash_Crown,5000\nd3003_mvp,Ember,2000\n");
    CHECK_SAYS(world.files.at("elements.csv"), "\nfire_2,100,160,100,0,100,");
    CHECK_SAYS(world.files.at("sizes.csv"), "\ndagger,100,80,60\n");
    CHECK_SAYS(world.files.at("spawns.csv"), ",dunes,3001,20,24,16,24,16,5000\n");
    CHECK_SAYS(world.files.at("spawns.csv"), ",dunes,3002,5,30,10,4,3,\"20000 + rand(0, 10000)\"\n");
    CHECK_SAYS(world.files.at("spawns.csv"), "\"max(5000, 3000 + rand(0, 4000))\"\n");
    // In the third row, cell 3 is a gap and cell 4 is water.
    CHECK_SAYS(world.files.at("maps/cave.map"), "\n@..@......@............@\n");
}

TEST_CASE("skill rows keep their order, and each is modelled, skipped or left out") {
    const importing::ImportedWorld world = Server("rathena").world();
    CHECK_SAYS(world.files.at("priorities.csv"),
               "3002,NPC_FIREATTACK,2,,fight,berserk,target,20.00,0,5000,true\n"
               "3002,NPC_FIREATTACK,1,,fight,angry,target,20.00,0,5000,true\n"
               "3003,NPC_SUMMONSLAVE_3003,3,,spawn,,self,100.00,0,0,false\n"
               "3003,AL_HEAL,5,,fight,berserk and own_hp <= 30,self,50.01,1000,10000,true\n");
    CHECK_SAYS(world.files.at("summons.toml"), R"(npc = 3002, count = "(skill_level + 1) // 2")");
    CHECK_SAYS(world.files.at("skills.csv"), "if(skill_level <= 1, 2, if(skill_level <= 2, 4, 6))");
    CHECK_SAYS(world.files.at("skills.csv"), "\nWZ_METEOR,9,true\n");
    CHECK(world.skill_rows() == 9);
    CHECK(world.skill_rows_modelled() == 7);
    CHECK(world.rows_left_out == std::map<std::string, std::int64_t>{{"rudeattacked", 1}});
    CHECK(world.skills.at("AL_HEAL").support == importing::SkillSupport::checked);
    CHECK(world.skills.at("KN_SPEARBOOMERANG").support == importing::SkillSupport::unchecked);
    CHECK(world.skills.at("WZ_METEOR").support == importing::SkillSupport::skipped);
}

TEST_CASE("a server's own files change the stock monsters") {
    Server hercules("hercules");
    hercules.with("db/mob_db2.conf", "mob_db: (", "mob_db: ( { Id: 3002  Inherit: true  Hp: 1_500 },");
    hercules.files["db/mob_skill_db2.conf"] =
        "mob_skill_db: ({ ASH_QUEEN: { AL_HEAL: { ClearSkills: true } } ALL_MOBS_BOSS: { AL_HEAL: { Rate: 99 } } })";
    Server rathena("rathena");
    rathena.files["db/import/mob_db.yml"] += "  - Id: 3002\n    Hp: 1500\n";
    rathena.files["db/import/mob_skill_db.txt"] =
        "3003,clear,,,,,,,,,,,,,,,,,\n-1,x,any,3,1,99,0,0,no,target,always,,,,,,,,\n";
    const importing::ImportedWorld world = hercules.world();
    CHECK(world.files == rathena.world().files);
    CHECK_SAYS(world.files.at("npcs.csv"), "\n3002,Dune Hound,normal,brute,22,1500,60,80,");
    CHECK_SAYS(world.files.at("priorities.csv"), "true\n3003,AL_HEAL,1,,always,,target,1.00,0,0,false\n3100,");
}

TEST_CASE("a list of scripts decides which spawns count, and other script lines are passed over") {
    for (const auto& [kind, main] :
         {std::pair("hercules", "npc_global_list: (\n@include \"npc/own.conf\"\n//\"npc/pre-re/mobs/fields.txt\",\n)"),
          std::pair("rathena", "import: npc/own.conf\n//npc: npc/pre-re/mobs/fields.txt\n")}) {
        Server server(kind);
        server.files["npc/pre-re/scripts_main.conf"] = main;
        server.files["npc/own.conf"] = server.name == "rathena" ? "npc: npc/own.txt\nnpc: npc/gone.txt\n"
                                                                : "\"npc/own.txt\",\n\"npc/gone.txt\",\n";
        server.files["npc/own.txt"] =
            "cave,2,2,4\tscript\tGuide\t1,{\n\tmes \"}\"; // }\ncave,5,5\tmonster\tA\t3001,50\n}\n"
            "/*\ncave,5,5\tmonster\tA\t3001,60\n*/\ncave\tmapflag\tnosave\ncave,5,5\tmonster\tA\t3001,7 // seven\n";
        CHECK(server.world().monsters == 7);
        CHECK_SAYS(server.warnings, "npc/own.conf, line 2: npc/gone.txt is missing");
    }
}

TEST_CASE("files from Windows, or with comments in another code page, give the same world") {
    for (const char* kind : {"hercules", "rathena"}) {
        Server server(kind);
        const auto expected = server.world().files;
        for (auto& [name, bytes] : server.files) {
            if (name.ends_with(".dat") || name.ends_with(".mcache")) continue;
            std::string saved = name.ends_with(".yml") ? "\xef\xbb\xbf# caf\xe9\r\n" : "// \xb0\xa1\xe9\r\n";
            for (const char c : bytes) saved += c == '\n' ? "\r\n" : std::string(1, c);
            bytes = saved;
        }
        CHECK(server.world().files == expected);
    }
}

TEST_CASE("a slip in a server's file gets the file, the line and the cause") {
    CHECK_SAYS(Server("hercules").with(mob_conf, "Hp: 140", "Hp: 14o").error(),
               "mob_db.conf, line 7: Hp must be a whole number");
    CHECK_SAYS(Server("hercules").with(mob_conf, "Hp: 140", "Hp 140").error(),
               "line 7: a colon after Hp should be here");
    CHECK_SAYS(Server("hercules").with(mob_conf, "Exp: 12", "Hp: 12").error(), "line 8: Hp is also on line 7");
    CHECK_SAYS(Server("hercules").with(mob_conf, "Slime\"", "Slime").error(), "line 5: this text has no closing quote");
    CHECK_SAYS(Server("hercules").with(mob_conf, "},\n{", "}\n{").error(), "line 28: a comma");
    CHECK_SAYS(Server("hercules").with(mob_conf, "Ele_Water", "Ele_Watre").error(), "line 16: 'Ele_Watre' is unknown");
    CHECK_SAYS(Server("hercules").with("db/pre-re/mob_skill_db.conf", "DUNE_HOUND", "DUNE").error(),
               "line 3: DUNE is no monster");
    CHECK_SAYS(Server("rathena").with(mob_yml, "Hp: 140", "Hp:").error(),
               "mob_db.yml, line 10: Hp must be a whole number");
    CHECK_SAYS(Server("rathena").with(mob_yml, "    Hp: 140", "     Hp: 140").error(),
               "line 10: this is not valid YAML");
    CHECK_SAYS(Server("rathena").with(mob_yml, "Ai: 01", "Ai: 14").error(), "Ai 14 is no AI type");
    CHECK_SAYS(Server("rathena").with("db/pre-re/mob_skill_db.txt", "attack", "atack").error(),
               "line 2: 'atack' is unknown as State");
    CHECK_SAYS(Server("rathena").with(spawn_script, "\tmonster\tMoss", " monster Moss").error(),
               "fields.txt, line 2: this is no spawn line");
    CHECK_SAYS(Server("rathena").with(spawn_script, "3001", "3009").error(), "line 2: mob_db has no monster 3009");
    CHECK_SAYS(Server("rathena").error({"dunse"}), "dunes");

    Server misspelt("hercules");
    misspelt.with(mob_conf, "Hp: 140", "HP: 140").world();
    CHECK_SAYS(misspelt.warnings, "line 7: HP is an unknown key");
}

TEST_CASE("a file that is cut short is refused by its name") {
    for (const auto& [kind, file] : {std::pair("hercules", "db/pre-re/mob_db.conf"),
                                     {"hercules", "db/pre-re/mob_skill_db.conf"},
                                     {"hercules", "db/pre-re/skill_db.conf"},
                                     {"hercules", "db/pre-re/size_fix.txt"},
                                     {"hercules", "maps/pre-re/cave.mcache"},
                                     {"rathena", "db/map_cache.dat"}}) {
        Server server(kind);
        const std::string whole = server.files.at(file);
        for (std::size_t tenths = 0; tenths < 9; ++tenths) {
            server.files[file] = whole.substr(0, whole.size() * tenths / 10);
            INFO(tenths);
            CHECK_SAYS(server.error(), file);
        }
    }
    Server server("rathena");
    std::string& rows = server.files["db/pre-re/mob_skill_db.txt"];
    rows.resize(rows.size() - 12);
    CHECK_SAYS(server.error(), "mob_skill_db.txt, line 10: a row has 19 columns");

    Server yaml("rathena");
    yaml.files[mob_yml].resize(yaml.files[mob_yml].find("  - Id: 3003"));
    CHECK_SAYS(
        yaml.error(),
        "no monster 3003. Correct the id, or restore mob_db if it is cut short at db/pre-re/mob_db.yml, line 36");
    Server spawns("hercules");
    spawns.with(spawn_script, "60000,0\n", "600").world();
    CHECK_SAYS(spawns.warnings, "fields.txt, line 5: the file stops without a line end");
}

TEST_CASE("renewal data and the wrong kind of server are refused") {
    Server moved("hercules");
    moved.files["db/re/mob_db.conf"] = moved.files.at(mob_conf);
    moved.world();
    CHECK_SAYS(moved.warnings, "renewal data is left out");
    moved.files.erase(mob_conf);
    CHECK_SAYS(moved.error(), "db/re/mob_db.conf: this is renewal data");

    CHECK_SAYS(Server("rathena").with(mob_yml, "Hp: 140", "Resistance: 140").error(),
               "line 10: Resistance is renewal data");
    CHECK_SAYS(Server("hercules")
                   .with(mob_conf, "Exp: 12", "Def: 120")
                   .with(mob_conf, "Def: 10", "Def: 101")
                   .with(mob_conf, "Def: 25", "Def: 250")
                   .error(),
               "this is renewal data: 3 of 4");
    Server other("rathena");
    other.name = "hercules";
    CHECK_SAYS(other.error(), "npcsim import rathena");
}

TEST_CASE("rAthena's footers import further files, once each") {
    Server server("rathena");
    server.files["db/import/mob_db.yml"] += "Footer:\n  Imports:\n  - Path: db/own.yml\n  - Path: db/gone.yml\n"
                                            "  - Path: db/renewal.yml\n    Mode: Renewal\n";
    const std::string head = "Header:\n  Type: MOB_DB\nBody:\n  - Id: 3100\n    Hp: ";
    server.files["db/own.yml"] = head + "77777\nFooter:\n  Imports:\n  - Path: db/import/mob_db.yml\n";
    server.files["db/renewal.yml"] = head + "5\n";
    CHECK_SAYS(server.table("npcs.csv"), ",32,77777,");
    CHECK_SAYS(server.warnings, "there is no db/gone.yml");
}

TEST_CASE("a monster that casts nothing has no skill rows, and a mode that is not modelled gets a warning") {
    Server server("rathena");
    CHECK_SAYS(server.table("priorities.csv"), "\n3100,");
    server.files["db/import/mob_db.yml"] += "  - Id: 3100\n    Modes:\n      NoCast: true\n      IgnoreRanged: true\n";
    CHECK(server.table("priorities.csv").find("\n3100,") == std::string::npos);
    CHECK_SAYS(server.warnings, "IgnoreMelee and IgnoreRanged differ");
}

} // namespace npcsim::testing::readers_test
