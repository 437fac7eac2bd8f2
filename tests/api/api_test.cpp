#include "npcsim/npcsim.hpp"
#include "replay/recording/recording.hpp"
#include "support/catch.hpp"
#include "support/sandbox.hpp"

namespace npcsim::testing::api_test {
namespace {

using api::Action;
using api::Simulation;

const std::string dungeon = project_file("scenarios/dungeon/dungeon.toml");
const std::string duel = project_file("scenarios/duel.toml");

std::string error_in(const std::function<void()>& work) {
    try {
        work();
    } catch (const api::Error& problem) {
        return problem.what();
    }
    return "no error";
}

/// Two scenes, with a use for every action. The scenario's own command shares tick 40 with injected ones.
constexpr const char* camp = R"toml(
duration = "12s"
scene.camp.size = [16, 16]
scene.cave.size = [40, 8]
npc.1 = { hp = 300, attack_min = 5, attack_max = 15, wander_radius = 2 }
npc.2 = { kind = "service" }
skill.slash = { power_percent = 200 }
script.victory.source = "function on_init(self) sim.win() end"
script.broken.source = "function on_init(self) error('on purpose') end"
spawn.wolf = { id = 100, npc = 1, scene = "camp", at = [12, 12], respawn_ms = 60000 }
spawn.smith = { id = 200, npc = 2, scene = "camp", at = [1, 1] }
players.pair = { id = 1, count = 2, scene = "camp", at = [3, 3], hp = 900, attack_min = 5, attack_max = 9, behavior = "roam", skills = ["slash"] }

[[command]]
time = "2s"
id = 2
action = "teleport"
to = [5, 5]
)toml";

struct Order {
    std::uint32_t tick;
    api::Command command;
    std::string as_toml;
};

const std::vector<Order> orders{
    {1, {.id = 1, .action = Action::move, .to = api::Cell{9, 3}}, R"(action = "move"; to = [9, 3])"},
    {20, {.id = 2, .action = Action::visit, .target = 200}, R"(action = "visit"; target = 200)"},
    {40, {.id = 100, .action = Action::kill}, R"(action = "kill")"},
    {40, {.id = 2, .action = Action::teleport, .to = api::Cell{7, 7}}, R"(action = "teleport"; to = [7, 7])"},
    {40, {.id = 1, .action = Action::teleport, .to = api::Cell{9, 9}}, R"(action = "teleport"; to = [9, 9])"},
    {70, {.id = 100, .action = Action::spawn}, R"(action = "spawn")"},
    {80, {.id = 1, .action = Action::attack, .target = 100}, R"(action = "attack"; target = 100)"},
    {90,
     {.id = 2, .action = Action::cast, .target = 100, .skill = "slash"},
     R"(action = "cast"; target = 100; skill = "slash")"},
    {130,
     {.id = 1, .action = Action::teleport, .to = api::Cell{2, 2}, .scene = "cave"},
     R"(action = "teleport"; to = [2, 2]; scene = "cave")"},
    {130, {.id = 1, .action = Action::move, .to = api::Cell{30, 2}}, R"(action = "move"; to = [30, 2])"},
    {140, {.id = 1, .action = Action::move, .to = api::Cell{35, 6}}, R"(action = "move"; to = [35, 6])"},
    {150, {.id = 2, .action = Action::stop}, R"(action = "stop")"},
    {160, {.id = 2, .action = Action::resume}, R"(action = "resume")"},
    {170, {.id = 2, .action = Action::logout}, R"(action = "logout")"},
    {180, {.id = 2, .action = Action::login}, R"(action = "login")"},
    {200, {.id = 100, .action = Action::script, .script = "victory"}, R"(action = "script"; script = "victory")"}};

struct Camp : Sandbox {
    Camp() {
        write("camp.toml", camp);
        std::string ordered = camp;
        for (const Order& order : orders) {
            ordered += fmt::format("[[command]];time = \"{}ms\";id = {};{};", order.tick * 50, order.command.id,
                                   order.as_toml);
        }
        std::replace(ordered.begin(), ordered.end(), ';', '\n');
        write("ordered.toml", ordered);
    }

    [[nodiscard]] Simulation load() const { return Simulation::load(path("camp.toml")); }

    /// Injects the orders, and compares every tick with the command line's run of a scenario that lists the same
    /// orders.
    void check_against_command_line(const std::function<void(Simulation&)>& before_each_tick) const {
        REQUIRE(npcsim({"run", "ordered.toml", "--record", "a.npcr", "--events", "e.jsonl"}).exit_code == 0);
        Recording recording(path("a.npcr"));
        Simulation world = load();
        std::string lines;
        while (world.outcome() == api::Outcome::running) {
            for (const Order& order : orders) {
                if (order.tick == world.tick() + 1) world.inject(order.command);
            }
            before_each_tick(world);
            world.step();
            INFO("tick " << world.tick());
            REQUIRE(world.hash() == recording.hash_at(Tick{world.tick()}));
            for (const api::Event& event : world.events()) lines += event.json + '\n';
        }
        CHECK(lines == read("e.jsonl"));
        CHECK(world.outcome() == api::Outcome::win);
        CHECK(world.tick() == 200);
    }
};

} // namespace

TEST_CASE("the API ends on the command line's hash however it steps") {
    const Sandbox files;
    files.write("tuning.toml", "npc.2.hp = 400\nnpc.1.hp = 50");
    const std::string expected =
        files.hash_of({dungeon, "--tuning", "tuning.toml", "--set", "npc.1.hp*=2", "--seed", "9"});
    for (const std::uint32_t stride : {1U, 77U, 0xffff'ffffU}) {
        Simulation world = Simulation::load(dungeon, {{files.path("tuning.toml")}, {"npc.1.hp*=2"}, 9});
        while (world.step(stride)) {}
        CHECK(format_hash(world.hash()) == expected);
        CHECK(world.tick() * world.tick_ms() == 180'000);
        CHECK(world.outcome() == api::Outcome::timeout);
        CHECK(world.events().empty());
    }
}

TEST_CASE("injected commands give the hashes and events of the same commands in a scenario") {
    Camp().check_against_command_line([](Simulation&) {});
}

TEST_CASE("a world continues identically after it is saved and restored with commands waiting") {
    Camp().check_against_command_line([](Simulation& world) {
        if ((world.tick() + 1) % 10 <= 1) world = Simulation::restore(world.save());
    });
}

TEST_CASE("a saved world needs no file and keeps its maps and its scripts and its outcome") {
    std::string saved;
    std::string expected;
    {
        const Sandbox files;
        files.copy_from("tests/releases/0.1.0");
        expected = files.hash_of({"scenario.toml"});
        Simulation world = Simulation::load(files.path("scenario.toml"));
        world.step(200);
        saved = world.save();
    }
    Simulation world = Simulation::restore(saved);
    CHECK(world.save() == saved);
    world.step(100'000);
    CHECK(format_hash(world.hash()) == expected);
    CHECK(Simulation::restore(world.save()).outcome() == world.outcome());
}

TEST_CASE("the API shows the duel's actors and its four bites of 25") {
    Simulation world = Simulation::load(duel);
    CHECK(world.actors().empty());
    CHECK(!world.step(0));
    world.step(30);
    const std::vector<api::Actor> actors = world.actors();
    REQUIRE(actors.size() == 2);
    CHECK((actors[0].id == 1 && actors[0].is_player && actors[0].type == "players.dummy"));
    CHECK((actors[0].cell.x == 9 && actors[0].cell.y == 4 && actors[0].hp == 75 && actors[0].max_hp == 100));
    CHECK((actors[1].id == 100 && actors[1].state == "attack" && actors[1].target == 1U && actors[1].scene == "yard"));
    CHECK(!world.actor(2));

    world.step(100);
    std::int64_t damage = 0;
    for (const api::Event& event : world.events()) {
        if (event.kind == "state") CHECK(event.text("reason").has_value());
        if (event.kind != "attack") continue;
        CHECK((event.id == 100U && event.flag("hit") == true && !event.text("skill") && !event.number("hit")));
        damage += event.number("damage").value();
    }
    CHECK(damage == 75);
    CHECK(world.actor(1)->hp == 0);
}

TEST_CASE("the API refuses a command that a scenario could not have and goes on unchanged") {
    const Camp files;
    Simulation world = files.load();
    world.step();
    const std::vector<std::pair<api::Command, std::string>> refusals{
        {{.id = 7, .action = Action::stop}, "id 7, which no spawn or player has"},
        {{.id = 0xffff'ffff, .action = Action::stop}, "id 4294967295, which no spawn or player has"},
        {{.id = 1, .action = Action::move}, "needs 'to'"},
        {{.id = 1, .action = Action::move, .to = api::Cell{30, 2}}, "scene camp is 16 × 16"},
        {{.id = 1, .action = Action::move, .to = api::Cell{65538, 2}}, "(65538, 2) is off the map"},
        {{.id = 1, .action = Action::kill}, "'kill' acts on NPCs"},
        {{.id = 1, .action = Action::cast, .skill = "slsh"}, "Did you mean 'slash'?"},
        {{.id = 1, .action = Action::teleport, .to = api::Cell{}, .scene = "moon"}, "unknown scene 'moon'"},
        {{.id = 1, .action = static_cast<Action>(99)}, "action"}};
    for (const auto& refusal : refusals) CHECK_SAYS(error_in([&] { world.inject(refusal.first); }), refusal.second);
    world.step(1000);
    CHECK(format_hash(world.hash()) == files.hash_of({"camp.toml"}));
}

TEST_CASE("the API reports bad input as its own error and doubtful input as warnings") {
    CHECK_SAYS(error_in([] { Simulation::load("absent.toml"); }), "absent.toml: cannot open it");
    CHECK_SAYS(error_in([] { Simulation::load(duel, {.overrides = {"npc.1.hpp=1"}}); }), "Did you mean 'hp'?");
    CHECK_SAYS(error_in([] { Simulation::load(duel, {.seed = ~std::uint64_t{0}}); }), "seed");
    CHECK(Simulation::load(duel).warnings().empty());
    CHECK_SAYS(Simulation::load(duel, {.overrides = {"npc.1.hp*=1.001"}}).warnings().at(0), "npc.1.hp");
}

TEST_CASE("a cut or changed saved world is refused") {
    Simulation world = Simulation::load(duel);
    world.step(20);
    const std::string saved = world.save();
    for (std::size_t at = 0; at < saved.size(); at += at < 32 ? 1 : 97) {
        std::string changed = saved;
        changed[at] ^= 1;
        CHECK_SAYS(error_in([&] { Simulation::restore(changed); }), "saved world");
        CHECK_SAYS(error_in([&] { Simulation::restore(saved.substr(0, at)); }), "saved world");
    }
}

TEST_CASE("a world whose script failed refuses every later call") {
    Simulation world = Camp().load();
    world.inject({.id = 100, .action = Action::script, .script = "broken"});
    CHECK_SAYS(error_in([&] { world.step(); }), "on purpose");
    CHECK_SAYS(error_in([&] { world.step(); }), "failed in mid-tick");
    CHECK_SAYS(error_in([&] { static_cast<void>(world.save()); }), "failed in mid-tick");
}

TEST_CASE("the program and the library give the same three versions") {
    const api::Version version = api::version();
    CHECK(Sandbox().npcsim({"--version"}).out == fmt::format("npcsim {} (recording format {}, rules revision {})\n",
                                                             version.program, version.recording_format,
                                                             version.rules_revision));
    CHECK(exists(project_file("tests/releases/" + version.program)));
}

} // namespace npcsim::testing::api_test
