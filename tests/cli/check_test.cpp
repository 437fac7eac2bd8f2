#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "support/story.hpp"

namespace npcsim::testing::check_test {
namespace {

struct Design : Sandbox {
    Design() {
        write("a.map", "type octile\nheight 3\nwidth 8\nmap\n.....@..\n.....@@@\n........\n");
        write("s.toml", "scene.s.map = 'a.map'\nnpc.1.attack_max = 5\nspawn.a = { id = 7, npc = 1, at = [1, 1] }\n"
                        "players.p.at = [3, 1]\n");
    }
    [[nodiscard]] Output check(const std::string& more) const {
        write("t.toml", more);
        return npcsim({"check", "s.toml", "--tuning", "t.toml", "--json"});
    }
    /// Checks with `more` added to the scenario itself, since a tuning would get warnings of its own.
    [[nodiscard]] Value::List warnings_with(const std::string& more) const {
        write("u.toml", "scene.s.map = 'a.map'\nnpc.1.attack_max = 5\nspawn.a.npc = 1\nplayers.p.at = [3, 1]\n" + more +
                            (more.find("spawn.a.at") == std::string::npos ? "\nspawn.a.at = [1, 1]" : ""));
        const Output outcome = npcsim({"check", "u.toml", "--json"});
        INFO(outcome.err);
        REQUIRE(outcome.exit_code == 0);
        return outcome.json()["warnings"].list();
    }
};

std::string variable_trigger(const std::string& name) {
    return "trigger.t = { when = [{ condition = 'variable', variable = 'phase', equals = 0 }], "
           "then = [{ action = 'set_variable', variable = '" +
           name + "', value = 1 }] }";
}

} // namespace

TEST_CASE("check passes a sound design and with --strict fails a doubtful one") {
    const Design files;
    const Output sound = files.npcsim({"check", "s.toml", "--strict"});
    CHECK(sound.exit_code == 0);
    CHECK(sound.out == "0 errors and 0 warnings. It has 1 scene, 1 NPC type and 2 actors.\n");
    CHECK(files.npcsim({"check", "s.toml", "--set", "npc.1.wander_radius=17"}).exit_code == 0);
    CHECK(files.npcsim({"check", "s.toml", "--set", "npc.1.wander_radius=17", "--strict"}).exit_code == 1);
}

TEST_CASE("check gives each design warning once and with its fix") {
    const Design files;
    const std::vector<Texts> cases{
        {"spawn.a.at = [5, 1]", "spawn.a is on a blocked cell", "Put it on an open cell"},
        {"spawn.a.at = [7, 0]", "spawn.a is in a sealed pocket of 2 cells", "open a way in"},
        {"npc.1.wander_radius = 17", "line 5: npc.1.wander_radius (17) reaches past its leash", "raise pursue_radius"},
        {"npc.1.alert_radius = 17", "npc.1.alert_radius (17) reaches past its leash", "Lower it"},
        {"npc.1.kind = 'gun'\nnpc.1.attack_range = 20", "only shells its own cell", "below rules.aim_limit (20)"},
        {"npc.1.kind = 'gun'", "npc.1.attack_range is 1", "2 or more"},
        {"npc.1.drops = 'd'\ndrop.d.items = [{ item = 'a' }, { item = 'b', chance_per_10000 = 1 }]", "add up to 10001",
         "split the group"},
        {"drop.d.items = [{ item = 'a' }]", "drop.d is unused", "Name it in drops"},
        {"npc.1.attack_ms = 90", "npc.1.attack_ms is 90, which the tick rounds up to 100", "multiple of tick_ms (50)"},
        {"npc.2.hp = 5", "npc.2 is unused", "Give it a spawn"},
        {"status.s.effect = 'slow'", "status.s.percent is 100", "below 100"},
        {"status.s.effect = 'haste'", "status.s.percent is 100", "above 100"},
        {"status.s.effect = 'damage'", "status.s.amount is 0", "to take each second"},
        {"status.s.effect = 'heal'", "status.s.amount is 0", "to give each second"},
        {"spawn.a.waypoints = [[0, 0]]", "spawn.a.waypoints are never walked", "peace = \"patrol\""},
        {variable_trigger("phaes"), "'phase', which nothing sets", "add a set_variable action"},
        {"players.p.behavior = 'heal'", "it has no aid skill", "target = \"ally\""},
    };
    for (const Texts& one : cases) {
        INFO(one[0]);
        const Value::List warnings = files.warnings_with(one[0]);
        REQUIRE(warnings.size() == 1);
        CHECK_SAYS(warnings[0].text(), one[1]);
        CHECK_SAYS(warnings[0].text(), one[2]);
    }
}

TEST_CASE("check is silent just short of each design warning") {
    const Design files;
    for (const std::string& sound : Texts{
             "npc.1.wander_radius = 16\nnpc.1.alert_radius = 16",
             "npc.1.kind = 'gun'\nnpc.1.attack_range = 19\nspawn.a.at = [7, 0]",
             "spawn.a.at = [7, 0]\nplayers.q.at = [6, 0]",
             "npc.1.attack_ms = 99",
             "npc.2 = {}\nskill.call.summon.npc = 2",
             "spawn.a.waypoints = [[0, 0]]\nspawn.a.ai = 'round'\nai.round.peace = 'patrol'",
             variable_trigger("phase"),
             "players.p.behavior = 'heal'\nplayers.p.skills = ['mend']\nskill.mend = { target = 'ally', heal = 5 }",
         }) {
        INFO(sound);
        CHECK(Value(files.warnings_with(sound)) == Value(Value::List{}));
    }
}

TEST_CASE("check lists errors of every stage at once and none that only follow from them") {
    const Design files;
    const Output outcome =
        files.check("sede = 1\nnpc.1 = { attack_min = 1, attack_max = 'lots', skills = ['bite'] }\n"
                    "spawn.b = { id = 8, npc = 1, at = [1] }\nspawn.c = { npc = 9, at = [1, 1] }\n"
                    "npc.2 = { attack_min = 1, attack_max = -1.5 }\ndrop.d.items = [{ item = 'a', count = 0 }]\n"
                    "trigger.t = { every_ms = 50, then = [{ action = 'cast', id = 7 }] }\n"
                    "command = [{ id = 8, action = 'kill' }, { id = 7, action = 'move' }]");
    CHECK(outcome.exit_code == 2);
    const Texts expected{"unknown key 'sede'",   "unknown name 'lots'",  "unknown skill 'bite'",
                         "spawn.b.at must be",   "unknown NPC type '9'", "npc.2.attack_max must be",
                         "count must be from 1", "'cast' needs 'skill'", "'move' needs 'to'"};
    for (const std::string& error : expected) CHECK_SAYS(outcome.err, error);
    CHECK(outcome.json()["errors"].list().size() == expected.size());
}

TEST_CASE("check goes on through every bad row and file") {
    const Design files;
    std::string table = "id;hp\n";
    for (int id = 1; id <= 30; ++id) table += fmt::format("{};{}\n", id, id % 2 == 0 ? "1.000" : "-3");
    files.write("npcs.csv", table);
    files.write("spawns.csv", "id,cuont,spred\n");
    files.write("a.map", "no map");
    const Output outcome = files.check("tables = { npcs = 'npcs.csv', spawns = 'spawns.csv', drops = 'absent.csv' }");
    CHECK(outcome.json()["errors"].list().size() == 30 + 2 + 1 + 1);
}

} // namespace npcsim::testing::check_test
