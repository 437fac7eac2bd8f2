#include "core/error.hpp"
#include "settings/numbers.hpp"
#include "support/catch.hpp"
#include "support/story.hpp"

namespace npcsim::testing::settings_test {
namespace {

const std::string two_types = "scene.s.size = 9\nnpc.1 = { hp = 100, tags = ['wolf'] }\nnpc.2 = { hp = 55 }\n";

Scenario layered(const Texts& layers) {
    Diagnostics diagnostics;
    return scenario_of(layers, {}, diagnostics);
}

Numbers hit_points(const Texts& changes) {
    Texts layers{two_types};
    layers.insert(layers.end(), changes.begin(), changes.end());
    const Scenario scenario = layered(layers);
    return {scenario.content->npc_types[0].stats.hp, scenario.content->npc_types[1].stats.hp};
}

std::string error_of(const std::string& toml) {
    try {
        const Story story(toml);
    } catch (const InputError& problem) {
        return problem.what();
    }
    return "no error";
}

} // namespace

TEST_CASE("times are read in any mix of units") {
    CHECK(parse_duration("90s") == Millis{90'000});
    CHECK(parse_duration("1h30m") == Millis{5'400'000});
    CHECK(parse_duration("250ms") == Millis{250});
    CHECK(parse_duration(" 1.5 M ") == Millis{90'000});
    for (const char* bad : {"", "10", "s", "1x", "-5s", "0.5ms", "1m30"}) CHECK_FALSE(parse_duration(bad));
    CHECK(format_duration(Millis{5'400'250}) == "1h30m250ms");
}

TEST_CASE("later layers win") { CHECK(hit_points({"npc.1.hp = 7", "npc.1.hp = 8"}) == Numbers{8, 55}); }

TEST_CASE("a star selects every row and a tag selects the rows that have it") {
    CHECK(hit_points({"npc.'*'.hp = 7"}) == Numbers{7, 7});
    CHECK(hit_points({"npc.'@wolf'.hp = 7"}) == Numbers{7, 55});
}

TEST_CASE("within a layer the most specific key wins") {
    CHECK(hit_points({"npc.'*'.hp = 7\nnpc.'@wolf'.hp = 8"}) == Numbers{8, 7});
    CHECK(hit_points({"npc.1.hp = '+1'\nnpc.'@wolf'.hp = 8\nnpc.'*'.hp = '*2'"}) == Numbers{101, 110});
}

TEST_CASE("a relative change is exact and rounds to nearest") {
    CHECK(hit_points({"npc.'*'.hp = '*1.1'"}) == Numbers{110, 61});
    CHECK(hit_points({"npc.'*'.hp = '*0.285'"}) == Numbers{29, 16});
    CHECK(hit_points({"npc.1.hp = '+2'", "npc.1.hp = '-50'"}) == Numbers{52, 55});
    CHECK(layered({two_types, "duration = '*2'", "duration = '+5s'"}).content->run.duration == Millis{125'000});
    CHECK(layered({two_types, "npc.1.attack_ms = '*0.5'"}).content->npc_types[0].stats.attack.ms == 500);
}

TEST_CASE("a relative change that rounds to nothing gets a warning") {
    CHECK_SAYS(Story("npc.1.attack_range = '*1.2'").diagnostics.warnings().at(0), "npc.1.attack_range stays 1");
}

TEST_CASE("a group inherits all but the id from its base and gets a relative change only once") {
    const std::string groups =
        two_types +
        "players.a = { id = 5, at = [1, 1], hp = 10, defense = 3 }\nplayers.b = { base = 'a', defense = 4 }";
    const Scenario scenario = layered({groups, "players.'*'.hp = '*3'"});
    const PlayerGroup& copy = scenario.content->player_groups[1];
    CHECK(copy.stats.hp == 30);
    CHECK(copy.stats.defense == 4);
    CHECK_FALSE(copy.placement.id);
}

TEST_CASE("an id that is left out comes from the row's name and not from its position") {
    const auto id_of_den = [](const std::string& others) {
        const Scenario scenario = layered({two_types + "spawn.den = { npc = 2, at = [1, 1] }\n" + others});
        const auto& spawns = scenario.content->spawns;
        return std::find_if(spawns.begin(), spawns.end(), [](const Spawn& spawn) { return spawn.role->npc->id == 2; })
            ->first;
    };
    CHECK(id_of_den("") == id_of_den("spawn.aaa = { npc = 1, at = [1, 1], count = 50 }"));
}

TEST_CASE("a profile may claim a built-in's number") {
    const Scenario scenario = layered(
        {two_types + "ai.meek = { number = 0, aggressive = false }\nspawn.den = { npc = 1, at = [1, 1], ai = 0 }"});
    CHECK(scenario.content->spawns[0].role->ai->row == "meek");
}

TEST_CASE("bad settings get an error with the line and the cause") {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"npc.1.alert_raduis = 3", "unknown key 'npc.1.alert_raduis'. Did you mean 'alert_radius'?"},
        {"spwan.x.npc = 1", "unknown key 'spwan'. Did you mean 'spawn'?"},
        {"npc.1.hp = 0", "npc.1.hp must be from 1 to 2147483647, not 0"},
        {"npc.1.hp = 1.5", "npc.1.hp must be a whole number, not 1.5"},
        {"npc.1.hp = '*99999999'", "npc.1.hp must be from 1 to 2147483647, not 9999999900"},
        {"npc.1.kind = 'cannon'", "npc.1.kind must be one of monster, gun"},
        {"npc.1.attack_min = 11", "npc.1.attack_min (11) is above attack_max (10)"},
        {"npc.1.skills = ['bite']", "npc.1.skills: unknown skill 'bite'"},
        {"npc.1.drops = ['gold']", "npc.1.drops: unknown drop group 'gold'"},
        {"npc.1.ai = 'clasic'", "npc.1.ai: unknown profile 'clasic'. Did you mean 'classic'?"},
        {"npc.-1.hp = 5", "'npc.-1': an NPC type is named by a whole number or a word"},
        {"npc.hp = 5", "'npc.hp' names no row"},
        {"npc.'@none'.hp = 5", "'npc.@none' matches no row"},
        {"spawn.wolf.npc = 7", "spawn.wolf.npc: unknown NPC type '7'"},
        {"spawn.wolf.at = [40, 3]", "spawn.wolf.at (40, 3) is off the map: scene yard is 40 × 40"},
        {"spawn.wolf.at = 4", "spawn.wolf.at must be [x, y]"},
        {"spawn.other = { npc = 1 }", "spawn.other.at is missing"},
        {"players.more = { id = 98, count = 3, at = [1, 1] }",
         "duplicate id 100: players.more takes it, and so does spawn.wolf"},
        {"players.bait.base = 'bait'", "players.bait.base leads round in a circle"},
        {"players.bait.base = 'hero'", "players.bait.base is \"hero\", which is not defined"},
        {"scene.yard.max_objects = 1", "scene.yard.max_objects is 1, but 2 NPCs and players start there"},
        {"duration = 10", "duration must be a time with a unit"},
        {"command = [{ id = 1, action = 'move' }]", "the command 'move' needs 'to'"},
        {"command = [{ id = 5, action = 'stop' }]", "the command names id 5, which no spawn or player has"},
        {"command = [{ id = 1, action = 'kill' }]", "'kill' acts on NPCs, but id 1 is of players.bait"},
        {"command = [{ id = 1, action = 'move', to = [99, 1] }]", "command.to (99, 1) is off the map"},
        {"command = [{ id = 1, acton = 'stop' }]", "unknown key 'command.acton'. Did you mean 'action'?"},
        {"expect.kills = { min = 2, max = 1 }", "expect.kills.min is above its max"},
        {"[[[npc]]]", "a table's header has one or two brackets"},
        {"seed = = 1", "not valid TOML at column 8"},
    };
    for (const auto& [toml, message] : cases)
        CHECK_SAYS(error_of("# a comment\n" + toml), "story.toml, line 2: " + message);
}

TEST_CASE("a dotted key of 100000 parts is refused before it reaches the parser") {
    std::string key = "a";
    for (int i = 0; i < 100'000; ++i) key += ".a";
    CHECK_SAYS(error_of(key + " = 1"), "the limit is 64 levels");
}

TEST_CASE("neither quotes nor inline tables hide how deep a key goes") {
    const auto repeated = [](int times, const std::string& piece) {
        std::string text;
        for (int i = 0; i < times; ++i) text += piece;
        return text;
    };
    CHECK_SAYS(error_of(repeated(100'000, R"("\t,".)") + "a = 1"),
               "line 1: keys, tables and lists are nested too deeply");
    CHECK_SAYS(error_of("a = {b = '''\n'''', " + repeated(100'000, "a.") + "a = 1}"), "line 2: keys, tables");
    CHECK_SAYS(error_of(repeated(10, "a.a.a.a.a.a.a = {") + repeated(10, "}")), "nested too deeply");
    CHECK_SAYS(error_of("[[[a]]]"), "one or two brackets");
    // Dots and brackets in strings and comments do not count.
    const std::string dots = repeated(100, ".[");
    CHECK(layered({two_types + "name = '''\n[[[" + dots + "''' # " + dots}).content->run.name == "[[[" + dots);
}

TEST_CASE("all errors are reported at once and many warnings of a kind are grouped") {
    const std::string errors = error_of("npc.1.hp = 0\nnpc.1.regen = -1.5");
    CHECK(std::count(errors.begin(), errors.end(), '\n') == 1);

    std::string toml = "players.bait.count = 0\n";
    for (int i = 0; i < 30; ++i) toml += fmt::format("spawn.s{} = {{ npc = 1, at = [1, 0] }}\n", i);
    const Texts warnings = Story(toml, {"w#"}).diagnostics.warnings();
    REQUIRE(warnings.size() == 1);
    CHECK_SAYS(warnings[0], "30 homes on blocked cells");
}

TEST_CASE("a relative change rounds halves away from zero") {
    const RelativeChange half = parse_relative("*0.5", false).value();
    CHECK(half.applied_to(3) == 2);
    CHECK(half.applied_to(-3) == -2);
    CHECK(parse_relative("-2", false).value().applied_to(1) == -1);
    CHECK(parse_relative("-1.6", false).value().applied_to(1) == -1);
}

} // namespace npcsim::testing::settings_test
