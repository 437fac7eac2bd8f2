#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "support/story.hpp"

namespace npcsim::testing::text_ids_test {
namespace {

/// A hero hunts the wolf and leaves the deer. The wolf summons a cub, and its death wins.
const std::string world = R"toml(
duration = "30s"
scene.s.size = 12
tables = { npcs = "npcs.csv", spawns = "spawns.csv" }
skill.call = { target = "self", cooldown_ms = 60000, summon.npc = "狼崽" }
skill.stab.effects = [{ action = "damage", amount = "if(target.npc == 'dire_wolf', 25, 1)" }]
players.hero = { id = 9, at = [2, 2], hp = 1000, behavior = "hunt", prey = "dire_wolf", priority = { skill = "stab" } }
trigger.won = { when = [{ condition = "dead", npc = "dire_wolf" }], then = [{ action = "win" }] }
)toml";

struct Forest : Sandbox {
    Forest() {
        write("npcs.csv", "id,name,hp,skills,map_boss\ndire_wolf,Wolf,100,call,yes\n狼崽,Cub,10,,\n007,Deer,50,,"
                          "\n10001000001,Elk,50,,\n");
        write("spawns.csv", "id,npc,x,y\n1,dire_wolf,6,6\nmeadow,007,11,11\n3,10001000001,11,10\n");
        write("s.toml", world);
    }
};

} // namespace

TEST_CASE("a type with a text id is spawned and summoned and hunted and counted by that id") {
    const Forest files;
    const Output ran =
        files.npcsim({"run", "s.toml", "--json", "--paranoid", "--record", "a.npcr", "--events", "e.jsonl"});
    INFO(ran.err);
    REQUIRE(ran.exit_code == 0);
    const Value metrics = ran.json()["metrics"];
    CHECK(metrics["kills.npc.dire_wolf"] == Value(1));
    CHECK(metrics["kills.npc.7"] == Value(0));
    CHECK(ran.json()["outcome"] == Value("win"));
    CHECK_SAYS(files.read("e.jsonl"), R"("damage":25)");
    CHECK(files.npcsim({"replay", "a.npcr"}).exit_code == 0);
    const std::string state = files.npcsim({"inspect", "a.npcr", "--tick", "40"}).out;
    for (const char* id : {"dire_wolf", "狼崽", "10001000001"}) CHECK_SAYS(state, id);
}

TEST_CASE("an announcement has a text id as text") {
    const Forest files;
    files.write("s.toml", world.substr(0, world.find("trigger")) + "spawn.1.respawn_ms = 1000");
    REQUIRE(files.npcsim({"run", "s.toml", "--events", "e.jsonl"}).exit_code == 0);
    CHECK_SAYS(files.read("e.jsonl"), R"("npc":"dire_wolf")");
}

TEST_CASE("a script sees a text id as text and a numeric one as a number") {
    const Forest files;
    files.write("a.lua", "function on_init(self) error(type(self.npc) .. ' ' .. self.npc) end");
    CHECK_SAYS(files.error_of({"run", "s.toml", "--set", "npc.dire_wolf.script=a.lua"}), "string dire_wolf");
    CHECK_SAYS(files.error_of({"run", "s.toml", "--set", "npc.7.script=a.lua"}), "number 7");
}

TEST_CASE("a slip in a text id is an error that suggests the id") {
    const Forest files;
    const auto error_with = [&](const char* change) { return files.error_of({"run", "s.toml", "--set", change}); };
    CHECK_SAYS(error_with("spawn.1.npc=Dire_wolf"), "Did you mean 'dire_wolf'?");
    CHECK_SAYS(error_with("npc.deer.hp=5"), "no NPC type has this id. Did you mean npc.7?");
    CHECK_SAYS(error_with("skill.stab.requires=target.npc == 'dire_wulf'"), "dire_wolf");
}

TEST_CASE("the id of a row whose count reaches the next row's id names no actor of another row") {
    const Forest files;
    files.write("spawns.csv", "id,npc,x,y,count\n1,dire_wolf,3,3,2\n2,7,9,9,5\n");
    CHECK_SAYS(files.error_of({"run", "s.toml", "--set", "spawn.2.master=1"}), "an id that no spawn or player has");
    CHECK_SAYS(files.error_of({"run", "s.toml", "--set", "players.hero.id=2"}), "duplicate id 2");
}

} // namespace npcsim::testing::text_ids_test
