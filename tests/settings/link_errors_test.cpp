#include "core/error.hpp"
#include "support/catch.hpp"
#include "support/story.hpp"

namespace npcsim::testing::link_errors_test {

TEST_CASE("mistakes in skills and factions and masters and triggers are named") {
    const auto trigger = [](const std::string& when, const std::string& then) {
        return "trigger.t = { when = [{ " + when + " }], then = [{ " + then + " }] }\n";
    };
    const std::string soon = "condition = 'time', time = '1s'";
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {"skill.s.heal = 5", "skill.s.heal needs target = \"ally\""},
        {"skill.s.target = 'ally'", "does nothing for one"},
        {"skill.s.area.radius = 2", "skill.s.area.life_ms must be at least 1000"},
        {"skill.s.area.raduis = 2", "Did you mean 'area.radius'?"},
        {"skill.s.summon.count = 2", "summon.npc is missing"},
        {"skill.s.summon.npc = 9", "unknown NPC type '9'"},
        {"skill.s.status = 'stun'", "unknown status 'stun'"},
        {"status.s.percent = 5", "effect is missing"},
        {"status.s = { effect = 'haste', percent = 30 }", "at least 100"},
        {"npc.1.faction = 'monstres'", "Did you mean 'monsters'?"},
        {"faction.a.enemies = ['a']", "names the faction itself"},
        {"npc.1.script = 'none'", "unknown script 'none'"},
        {"spawn.wolf.master = 7", "no spawn or player has"},
        {"spawn.wolf.master = 100", "circle"},
        {"spawn.wolf.waypoints = [[40, 0]]", "off the map"},
        {"spawn.wolf.region = [9, 9, 2, 2]", "does not cover"},
        {"drop.d.items = [{ item = 'x', attributes = 'e' }]", "unknown drop group 'e'"},
        {trigger("condition = 'hp_below', id = 100", "action = 'win'"), "the condition 'hp_below' needs 'percent'"},
        {trigger("condition = 'party_dead', party = 'p'", "action = 'win'"), "unknown party 'p'"},
        {trigger(soon, "action = 'win', id = 100"), "takes no 'id'"},
        {trigger(soon, "action = 'spawn', npc = 1"), "needs 'at'"},
        {trigger(soon, "action = 'despawn', id = 1"), "acts on NPCs"},
        {trigger(soon, "action = 'set_ai', id = 100, ai = 'feirce'"), "Did you mean 'fierce'?"},
        {trigger(soon, "action = 'win'") + "scene.cave.size = 5", "there are several"},
    };
    for (const auto& [toml, problem] : mistakes) {
        INFO(toml);
        CHECK_THROWS_WITH(Story(toml), NPCSIM_CONTAINS(problem));
    }
}

TEST_CASE("a dictionary's script id names the script of that number and is ignored if there is none") {
    CHECK(Story("npc.1.script = 7").run_to(1).actor(wolf).role->script == nullptr);
    CHECK(
        Story("npc.1.script = 7\nscript.7.source = 'function on_init() sim.win() end'").run_to(1).metric("win_rate") ==
        Value(1));
}

} // namespace npcsim::testing::link_errors_test
