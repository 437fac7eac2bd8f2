#include "support/catch.hpp"
#include "support/story.hpp"

namespace npcsim::testing::scripts_test {
namespace {

using enum EventKind;

const std::string toe_to_toe = "players.bait.at = [5, 4]\n";

std::string script(const std::string& name, const std::string& lua) {
    return fmt::format("script.{}.source = '''\n{}\n'''\n", name, lua);
}
std::string scripted(const std::string& lua) { return "npc.1.script = 's'\n" + script("s", lua); }

std::int64_t variable(const Story& story, const char* name) {
    return story.scene_of(wolf).table_entry<Variable>(name_of(name)).value;
}

/// The value of a Lua expression in the wolf's `on_init`.
std::int64_t value_of(const std::string& expression, const std::string& world = "") {
    return variable(
        Story(world + scripted("function on_init(self) sim.set_variable('v', " + expression + ") end")).run_to(1), "v");
}

} // namespace

TEST_CASE("a script is called for every AI event") {
    Story story(scripted(R"(
local function note(name, value) sim.set_variable(name, value) end
function on_init(self) note("init", sim.tick()) sim.timer(500) end
function on_timer(self) note("timer", sim.time_ms()) end
function on_sight_in(self, other) if other.id == 2 then note("in", sim.tick()) end end
function on_sight_out(self, other) if other.id == 2 then note("out", sim.tick()) end end
function on_hurt(self, attacker, blow)
  if blow.skill == "poke" and blow.kind == "direct" then note("hurt", attacker.id * 100 + blow.damage) end
end
function on_ally_hurt(self, ally, attacker) note("ally", ally.id * 10 + attacker.id) end
function on_target_dead(self, target) note("target", target.id) end
function on_flee(self) note("flee", sim.tick()) end
function on_dead(self, killer) note("dead", killer.id) end)") +
                "npc.1.flee_percent = 50\nskill.poke.range = 40\nplayers.bait = { at = [5, 4], hp = 10 "
                "}\nplayers.archer = { id = 2, at = [30, 4], attack_min = 60, attack_max = 60 }\n"
                "npc.2 = { ai = 'cowardly', wander_radius = 0 }\nspawn.pup = { id = 200, npc = 2, at = [4, 6] }" +
                commands({"1000 2 teleport to = [8, 4]", "1100 2 teleport to = [30, 4]",
                          "2000 2 cast skill = 'poke', target = 200", "3000 2 cast skill = 'poke', target = 100",
                          "4000 2 cast skill = 'poke', target = 100"}));
    story.run_to(99);
    Numbers heard;
    for (const char* name : {"init", "timer", "in", "out", "hurt", "ally", "target", "flee", "dead"})
        heard.push_back(variable(story, name));
    CHECK(heard == Numbers{1, 550, 20, 22, 260, 2002, bait, 61, 2});
}

TEST_CASE("a script reads the world") {
    CHECK(value_of("self.x * 100 + self.max_hp") == 500);
    CHECK(value_of("#sim.enemies() * 10 + #sim.enemies(4)", "players.bait.count = 3\n") == 30);
    CHECK(value_of("sim.allies()[1].id", "spawn.wolf.count = 2\n") == 100); // as the second wolf sees it
    CHECK(value_of("sim.distance(self, 1)") == 5);
    CHECK(value_of("sim.actor(1).is_player and sim.actor(77) == nil and sim.hate(1) == nil and 1 or 0") == 1);
}

TEST_CASE("a script casts and spawns and changes its NPC and ends the run") {
    Story story(toe_to_toe +
                "skill.maul.power_percent = 700\nspawn.den = { npc = 2, count = 0, at = [20, 20] }\nnpc.2 = {}\n" +
                scripted(R"(
function on_init(self) sim.timer(500) end
function on_timer(self)
  sim.set("step", sim.get("step") + 1)
  local steps = {
    function() sim.cast("maul", 1) end,
    function() sim.next_wave() sim.spawn("den", 2) end,
    function() sim.set_kind("service") end,
    function() sim.lose() end,
  }
  steps[sim.get("step")]()
  sim.timer(500)
end)"));
    CHECK(story.run_to(200).amounts(attack, wolf) == Numbers{10, 70, 10});
    CHECK(story.metric("spawns.npc.2") == Value(2));
    CHECK(story.actor(wolf).state == State::standby);
    CHECK(story.metric("duration_ms") == Value(41 * 50));
}

TEST_CASE("a script remembers nothing between calls but its variables") {
    Story story(scripted("count = 0 local up = 0\nfunction on_init() sim.timer(50) end\n"
                         "function on_timer() count = count + 1 up = up + 1 string.mark = (string.mark or 0) + 1\n"
                         "sim.set('calls', sim.get('calls') + 1) sim.set_variable('v', sim.get('calls') * 10 + count + "
                         "up + string.mark) sim.timer(50) end"));
    CHECK(variable(story.run_to(6), "v") == 53);
}

TEST_CASE("a script's dice are the simulator's") {
    const std::string die = "math.random(1000000)";
    CHECK(value_of(die) == value_of(die));
    CHECK(value_of(die) != value_of(die, "seed = 2\n"));
}

TEST_CASE("tables have a fixed order and a stable sort") {
    const auto digits = [](const std::string& body) {
        return value_of("(function() local n = 0 " + body + " return n end)()");
    };
    CHECK(digits("for k, v in pairs{b = 4, [2] = 2, a = 3, [true] = 5, [-1] = 1} do n = n * 10 + v end") == 12345);
    CHECK(digits("for k, v in next, {z = 3, x = 1, y = 2} do n = n * 10 + v end") == 123);
    CHECK(digits("local t = {21, 12, 23, 14, 5} table.sort(t, function(a, b) return a // 10 < b // 10 end) for _, v in "
                 "ipairs(t) do n = n * 10 + v % 10 end") == 52413);
    CHECK(value_of("#tostring({})") == 5);
}

TEST_CASE("a command swaps a script in mid-run") {
    const std::string ticking = "function on_init() sim.timer(500) end function on_timer() sim.timer(500) "
                                "sim.set_variable('v', sim.get_variable('v') + ";
    Story story(scripted(ticking + "1) end") + script("other", ticking + "100) end") +
                commands({"2200 100 script script = 'other'"}));
    CHECK(variable(story.run_to(70), "v") == 4 + 200);
}

TEST_CASE("formulas replace the rolls of hit and damage") {
    const std::string world = toe_to_toe + "rules.formulas = 'f'\nnpc.1.level = 7\nplayers.bait.defense = 2\n";
    CHECK(Story(world + script("f", "function damage(a, v, blow) return blow.roll * a.level / v.defense + 0.9 end"))
              .run_to(2)
              .amounts(attack, wolf) == Numbers{35});
    CHECK(Story(world + script("f", "function hit(a, v) return sim.tick() > 2 end")).run_to(22).amounts(attack, wolf) ==
          Numbers{0, 8});
}

TEST_CASE("several casts of one skill are queued") {
    Story story("players.bait.count = 3\nskill.bolt = {}\n" +
                scripted("function on_init() for _, e in ipairs(sim.enemies()) do sim.cast('bolt', e) end end"));
    CHECK(story.run_to(5).others(attack, wolf) == Numbers{1, 2, 3});
}

TEST_CASE("everyday string patterns and table.move work") {
    CHECK(value_of("#(string.rep(' ', 20) .. string.rep('x', 40) .. ' '):match('^%s*(.-)%s*$')") == 40);
    CHECK(value_of("tonumber(table.concat(table.move({1, 2, 3}, 1, 3, 2)))") == 1123);
}

TEST_CASE("two calls to one script in one tick roll different dice") {
    Story story(scripted(R"(
function on_init(self) sim.set_variable("first", math.random(1000000000)) end
function on_sight_in(self, other) sim.set_variable("second", math.random(1000000000)) end)"));
    story.run_to(1);
    CHECK(variable(story, "second") > 0);
    CHECK(variable(story, "first") != variable(story, "second"));
}

TEST_CASE("a status has no stacks in the tick that ends it") {
    // The hex lands in tick 1 and lasts 10 ticks. The formula runs before the wolf's own turn has removed the status.
    const auto damage_at = [](const std::string& ms) {
        Story story(toe_to_toe + "rules.formulas = 'f'\n" +
                    script("f", "function damage(attacker, victim) return 1 + sim.stacks(victim, 'mark') end") +
                    "status.mark = { effect = 'root', duration_ms = 500 }\nskill.hex.status = 'mark'\n"
                    "players.bait.attack_min = 1\nplayers.bait.attack_max = 1\nplayers.bait.attack_ms = 50" +
                    commands({"0 1 cast target = 100, skill = 'hex'", ms + " 1 cast target = 100, skill = 'hex'"}));
        return story.run_to(11).amounts(attack, bait);
    };
    CHECK(damage_at("500") == Numbers{1, 2});
    CHECK(damage_at("550") == Numbers{1, 1});
}

TEST_CASE("variables whose names hash alike keep their own values") {
    REQUIRE(name_of("item37169") == name_of("item45696"));
    for (const char* names : {"'item37169', 'item45696'", "'item' .. 37169, 'item' .. 45696",
                              "'item' .. 37169, 'item45696'", R"('a\0b', 'a\0c')"}) {
        for (const char* functions : {"sim.set, sim.get", "sim.set_variable, sim.get_variable"}) {
            INFO(names << ", " << functions);
            Story story(scripted(fmt::format("local a, b = {}\nlocal set, get = {}\n", names, functions) + R"(
                function on_init() set(a, 1) sim.set_variable("unset", get(b)) set(b, 2) sim.timer(100) end
                function on_timer()
                  local both = get(a) * 10 + get(b)
                  set(a, 0)
                  sim.set_variable("v", both * 100 + get(a) * 10 + get(b))
                end)"));
            CHECK(variable(story.run_to(5), "v") == 1202);
            CHECK(variable(story, "unset") == 0);
        }
    }
}

} // namespace npcsim::testing::scripts_test
