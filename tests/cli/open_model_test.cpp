#include "support/catch.hpp"
#include "support/sandbox.hpp"
#include "support/story.hpp"

namespace npcsim::testing::open_model_test {
namespace {

/// A mage beside a wolf. The mage casts in ticks 1 and 21, is then out of mana, and each bolt lands 10 ticks later.
struct Game : Sandbox {
    Game() {
        write("s.toml", R"toml(
duration = "3s"
scene.yard.size = 9
stat.int.default = 20
resource.mana.max = "if(is_player, 5 * int, 0)"
npc.1 = { hp = 900, attack_min = 1, attack_max = 1 }
spawn.wolf = { id = 100, npc = 1, at = [4, 4] }
status.sore = { duration_ms = 9000, modifiers = { defense = "+3" } }
skill.finish.power_percent = 200
[skill.bolt]
cost.mana = 40
charges = 3
cooldown_ms = 9000
impact_ms = 500
effects = [{ action = "damage", amount = "2 * int" }, { action = "status", status = "sore" }]
[players.mage]
id = 1
at = [5, 4]
behavior = "hunt"
attack_max = 5
priority = [{ skill = "finish", if = "target.hp_percent < 20" }, { skill = "bolt" }]
)toml");
    }

    [[nodiscard]] std::string recorded(Texts more = {}, const std::string& name = "a.npcr") const {
        more.insert(more.begin(), {"run", "s.toml", "--record", name, "--json"});
        return npcsim(more).json()["hash"].text();
    }
    [[nodiscard]] Value actor_at(const char* id, const char* tick, const char* file = "a.npcr") const {
        return npcsim({"inspect", file, "--tick", tick, "--id", id, "--json"}).json()["actors"].list().at(0);
    }
    [[nodiscard]] std::string warnings_with(const std::string& tuning) const {
        write("t.toml", tuning);
        return npcsim({"check", "s.toml", "--tuning", "t.toml"}).err;
    }
    [[nodiscard]] std::string error_with(const std::string& tuning) const {
        write("t.toml", tuning);
        return error_of({"run", "s.toml", "--tuning", "t.toml"});
    }
};

} // namespace

TEST_CASE("inspect shows resources, charges, hits in the air and stats under modifiers, at either detail") {
    for (const char* detail : {"state", "hash"}) {
        const Game game;
        static_cast<void>(game.recorded({"--detail", detail}));
        CHECK(game.actor_at("1", "25")["resource[mana].amount"] == Value(20));
        CHECK(game.actor_at("1", "25")["charges[bolt].left"] == Value(1));
        CHECK(game.actor_at("100", "25")["in_flight[1].amount"] == Value(40 - 3));
        CHECK(game.actor_at("100", "25")["stat[defense].value"] == Value(3));
    }
}

TEST_CASE("diff names the resource that differs, and shows the formula behind a hit") {
    const Game game;
    static_cast<void>(game.recorded());
    static_cast<void>(game.recorded({"--set", "skill.bolt.cost.mana=41"}, "b.npcr"));
    CHECK_SAYS(game.npcsim({"diff", "a.npcr", "b.npcr"}).out, "resource[mana].amount");
    static_cast<void>(game.recorded({"--set", "skill.bolt.effects.1.amount*=1.5"}, "b.npcr"));
    CHECK_SAYS(game.npcsim({"diff", "a.npcr", "b.npcr"}).out, "2 * int gives 40, with int 20");
}

TEST_CASE("a branch keeps the resources and the hits in the air") {
    const Game game;
    const std::string hash = game.recorded();
    CHECK(game.hash_of({"--from", "a.npcr", "--at", "1250ms"}) == hash);
    REQUIRE(
        game.npcsim({"run", "--from", "a.npcr", "--at", "1250ms", "--set", "stat.int.default=50", "--record", "b.npcr"})
            .exit_code == 0);
    CHECK(game.actor_at("1", "30", "b.npcr")["resource[mana].amount"] == Value(20));
    CHECK(game.actor_at("100", "31", "b.npcr")["hp"] == Value(900 - 40 - 37));
}

TEST_CASE("explain says why each entry above the chosen one was passed over") {
    const Game game;
    static_cast<void>(game.recorded());
    const std::string story = game.npcsim({"explain", "a.npcr", "--id", "1"}).out;
    CHECK_SAYS(story, "passes over priority 1, finish: target.hp_percent < 20 does not hold");
    CHECK_SAYS(story, "takes priority 2, bolt, on 100");
    CHECK_SAYS(story, "passes over priority 2, bolt: it costs 40 mana, and the actor has 20");
    CHECK_SAYS(story, "skill.bolt.effects.1.amount = 2 * int gives 40, with int 20");
}

TEST_CASE("check warns of what in a combat model can have no effect") {
    const Game game;
    CHECK(game.npcsim({"check", "s.toml", "--strict"}).exit_code == 0);
    CHECK_SAYS(game.warnings_with("players.mage.priority = [{ skill = 'finish' }, { skill = 'bolt' }]"),
               "players.mage.priority.2 (bolt) can never be reached");
    CHECK_SAYS(game.warnings_with("skill.bolt.cost.mana = 101"), "is 101, above the whole pool of players.mage (100)");
    CHECK_SAYS(game.warnings_with("stat.luck.default = 3"), "stat.luck is never read");
    CHECK_SAYS(game.warnings_with("rules.damage_type = 't'\ndamage_type.t = { roll = 'one_table', outcomes = [{ name = "
                                  "'a', percent = 90 }, { name = 'b', percent = 'int' }] }"),
               "add up to 110");
    CHECK_SAYS(game.warnings_with("status.sore.tags = ['poison']\nnpc.1.immune = ['posion']"), "Did you mean 'poison'");
    CHECK_SAYS(game.warnings_with("npc.1.immune = 'poison, control'"), "separate the items of a list with |");
    const std::string shout = "npc.1.skills = ['shout']\nskill.shout = { target = 'self', radius = 4, effects = [";
    const std::string weakens = shout + "{ action = 'status', status = 'weak' }] }\nstatus.weak.modifiers.int = '-1'\n";
    CHECK_SAYS(game.warnings_with(weakens), "reaches the caster and its allies, and gives them status.weak");
    CHECK_FALSE(mentions_option(game.warnings_with(weakens + "status.weak.harmful = false"), "allies"));
    CHECK_SAYS(game.warnings_with(shout + "{ action = 'cast', skill = 'bolt' }] }"), "casts skill.bolt at them");
    CHECK_SAYS(game.warnings_with("npc.1.attack_ms = 1010"), "over 2% more");
    CHECK_FALSE(mentions_option(game.warnings_with("npc.1.attack_ms = 1010\nrules.exact_timers = true"), "over"));
}

TEST_CASE("a slip in a formula gets its file, its line or cell, its place and a suggestion") {
    const Game game;
    const std::string error = game.error_with("\nnpc.1.hp = '50 + 12 * levle'");
    for (const char* part : {"t.toml, line 2", "npc.1.hp", "character 11", "Did you mean 'level'"})
        CHECK_SAYS(error, part);
    game.write("npcs.csv", "id,defense\n1,5\n2,2 * (int + 1\n");
    CHECK_SAYS(game.error_with("tables.npcs = 'npcs.csv'"), "npcs.csv, line 3");
    game.write("effects.csv", "of_skill,action,chance_percent\nfinish,damage,about 75\nfinish,damage,50\n");
    CHECK_SAYS(game.error_with("tables.effects = 'effects.csv'"), "effects.csv, line 2");
    CHECK_SAYS(game.error_with("stat.a.formula = 'b'\nstat.b.formula = 'a + 1'"), "circle");
    CHECK_SAYS(game.error_with("stat.e.values = ['fire']\nnpc.1.hp = 'e * 2'"), "word");
    CHECK_SAYS(game.error_with("stat.e.values = 'fire;ice'"), "separate the items of a list with |");
    CHECK_SAYS(game.error_with("npc.1.hp = '" + std::string(40, '(') + "level" + std::string(40, ')') + "'"), "32");
    CHECK_SAYS(game.error_with("skill.bolt.requires = '1 / target.defense'"), "for player 1 (players.mage) in tick 1");
}

TEST_CASE("a relative change applies to a formula's result") {
    const Game game;
    CHECK(game.hash_of({"s.toml", "--set", "npc.1.hp=40 * int + 100"}) == game.hash_of({"s.toml"}));
    CHECK(game.hash_of({"s.toml", "--set", "npc.1.hp=20 * int + 50", "--set", "npc.1.hp*=2"}) ==
          game.hash_of({"s.toml"}));
}

TEST_CASE("tables give the same run as TOML") {
    const Game game;
    game.write("stats.csv", "name,default,values\nint,20,\nelement,,fire|ice\n");
    game.write("grid.csv", "attack,fire,ice\nfire,1,3\nice,5,7\n");
    game.write("npcs.csv", "id,element\n1,ice\n");
    game.write("effects.csv", "of_skill,action,amount\nnova,damage,\"int * lookup(grid, element, target.element)\"\n");
    game.write("priorities.csv", "npc,skill,if\n1,nova,time_ms > 900\n");
    game.write("tables.toml", "lookup.grid.file = 'grid.csv'\nskill.nova.range = 2\n[tables]\nstats = 'stats.csv'\n"
                              "npcs = 'npcs.csv'\neffects = 'effects.csv'\npriorities = 'priorities.csv'");
    game.write("plain.toml", "npc.1.priority = [{ skill = 'nova', if = 'time_ms > 900' }]\n"
                             "skill.nova = { range = 2, effects = [{ action = 'damage', amount = 100 }] }");
    CHECK(game.hash_of({"s.toml", "--tuning", "tables.toml"}) == game.hash_of({"s.toml", "--tuning", "plain.toml"}));
    CHECK(game.hash_of({"s.toml", "--tuning", "tables.toml"}) != game.hash_of({"s.toml"}));
}

TEST_CASE("a script sees stats, resources and tags") {
    const Game game;
    game.write("t.toml", "players.mage.tags = ['caster']\nnpc.1.script = 's'\nscript.s.source = '''\n"
                         "function on_hurt(self, other)\n  if other.tags.caster then\n"
                         "    sim.set('seen', other.stats.int * 1000 + other.resources.mana)\n  end\nend'''");
    static_cast<void>(game.recorded({"--tuning", "t.toml"}));
    CHECK(game.actor_at("100", "11")["memory[seen].value"] == Value(20 * 1000 + 60));
}

TEST_CASE("the bundled raid is a close fight, and the bundled workbook uses each of its skills", "[long]") {
    const Sandbox files;
    files.copy_from("scenarios");
    const double win_rate =
        files.npcsim({"batch", "raid/raid.toml", "--json"}).json()["metrics"]["win_rate"]["mean"].number();
    CHECK((win_rate > 0.35 && win_rate < 0.85));
    for (const char* scenario : {"raid/raid.toml", "wuxing/wuxing.toml"}) {
        CHECK(files.npcsim({"check", scenario, "--strict"}).exit_code == 0);
        CHECK(files.npcsim({"run", scenario, "--paranoid", "--events", "events.jsonl"}).exit_code == 0);
    }
    for (const char* name :
         {"破空斩", "连环剑", "寒冰咒", "惊涛", "金钟", "蚀骨散", "回春术", "缠绕", "狐火", "震地", "狂暴"})
        CHECK_SAYS(files.read("events.jsonl"), name);
}

TEST_CASE("the shared raid runs as it is") {
    const Path raid = shared_file("examples/open-combat/raid.toml");
    NEEDS_SHARED(raid);
    CHECK(Sandbox().npcsim({"check", raid, "--strict"}).exit_code == 0);
    CHECK(Sandbox().npcsim({"run", raid, "--paranoid", "--duration", "20s"}).exit_code == 0);
}

} // namespace npcsim::testing::open_model_test
