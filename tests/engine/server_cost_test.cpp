#include "support/catch.hpp"
#include "support/story.hpp"

namespace npcsim::testing::server_cost_test {
namespace {

/// A world of 6 × 6 screens of 10 cells, with one NPC standing on each screen. The bait sees screen columns 0 to 2.
std::string chequerboard(const std::string& command) {
    std::string toml = "rules = { view_traffic = true, screen = 10 }\nscene.yard.size = 60\nai.classic.fight = "
                       "'none'\nspawn.wolf.count = 0\nplayers.bait.at = [19, 19]\n";
    for (int i = 0; i < 36; ++i)
        toml += fmt::format("spawn.{} = {{ npc = 1, at = [{}, {}] }}\n", 200 + i, i % 6 * 10 + 5, i / 6 * 10 + 5);
    return toml + commands({command});
}

Numbers traffic(const Story& story, const Texts& names) {
    Numbers found;
    for (const std::string& name : names) found.push_back(story.metric(name).integer());
    return found;
}

const Texts entry_metrics{"view_messages.enter", "view_messages.leave", "view_packets"};

} // namespace

TEST_CASE("a step over a screen's edge swaps three screens and five diagonally and a jump all nine") {
    // The first nine NPCs enter in one packet. After the move, those that leave share a packet, as do those that enter.
    CHECK(traffic(Story(chequerboard("2000 1 move to = [18, 19]")).run_to(60), entry_metrics) == Numbers{9, 0, 1});
    CHECK(traffic(Story(chequerboard("2000 1 move to = [20, 19]")).run_to(60), entry_metrics) == Numbers{9 + 3, 3, 3});
    CHECK(traffic(Story(chequerboard("2000 1 move to = [20, 20]")).run_to(60), entry_metrics) == Numbers{9 + 5, 5, 3});
    CHECK(traffic(Story(chequerboard("2000 1 teleport to = [25, 19]")).run_to(60), entry_metrics) ==
          Numbers{9 + 9, 9, 3});
}

TEST_CASE("view traffic has a peak a second and active screens") {
    Story story(chequerboard("2050 1 teleport to = [0, 0]"));
    story.run_to(80);
    CHECK(traffic(story, {"view_messages", "view_messages_peak", "view_messages_player_peak", "active_screens_peak"}) ==
          Numbers{9 + 9 + 4, 9 + 4, 9 + 4, 9});
    CHECK(story.metric("active_screens") == Value((9 + 4) / 2.0));
}

TEST_CASE("a fight in view sends moves and attacks and hit points and a death and its drop") {
    Story story("rules.view_traffic = true\nnpc.1.drops = ['d']\ndrop.d.items = [{ item = 'fang' }]\nplayers.bait = { "
                "attack_min = 100, attack_max = 100 }\n"
                "players.far = { id = 2, at = [39, 39] }" +
                commands({"2000 1 attack target = 100"}));
    // Four steps, two bites and the bait's attack. The bait turns as it attacks, which its own client already knows.
    CHECK(traffic(story.run_to(60), {"view_messages.move", "view_messages.attack", "view_messages.hp",
                                     "view_messages.death", "view_messages.about.item", "view_messages.turn"}) ==
          Numbers{4, 3, 3, 1, 1, 0});
    CHECK(story.metric("view_messages.players.far") == Value(0));
}

TEST_CASE("a turn on the spot is a message") {
    Story story("rules.view_traffic = true\nplayers.bait.at = [5, 4]");
    CHECK(story.run_to(10).metric("view_messages.turn") == Value(1));
}

TEST_CASE("the AI budget defers decisions and serves those left out first") {
    Story story("rules.ai_budget = 2\nspawn.wolf.count = 5\nplayers.bait.at = [5, 4]");
    story.run_to(10);
    // Each wolf wakes and then attacks: ten decisions, two a tick, oldest first.
    const auto ticks = [&](int id) { return story.ticks(EventKind::state, id); };
    CHECK(std::vector{ticks(100), ticks(101), ticks(102), ticks(103), ticks(104)} ==
          std::vector<Numbers>{{1, 3}, {1, 4}, {2, 4}, {2, 5}, {3, 5}});
    CHECK(story.metric("ai_delays") == Value(8));
    CHECK(story.metric("ai_delay_peak_ms") == Value(100));
    CHECK(Story("spawn.wolf.count = 5").run_to(10).metric("ai_delay_ms").is_null());
}

TEST_CASE("a budget that is never reached changes nothing") {
    const std::string pack = "spawn.wolf.count = 5\nnpc.1.wander_radius = 3\nplayers.bait.behavior = 'roam'\n";
    CHECK(Story(pack + "scene.yard.ai_budget = 5").run_to(400).cells(EventKind::move, 103) ==
          Story(pack).run_to(400).cells(EventKind::move, 103));
}

TEST_CASE("a second's traffic is one peak however the run is cut into segments") {
    Story story(chequerboard("500 1 teleport to = [0, 0]"));
    // The nine that enter in tick 1, and the jump in tick 10.
    CHECK(story.run_to(5).run_to(30).metric("view_messages_peak") == Value(9 + 9 + 4));
}

TEST_CASE("a sink never gets the events of a decision that the AI budget only tried out") {
    // With a power of two, the spawns fill the vector of events, and the first trial decision would pass it to the
    // sink.
    for (const std::size_t wolves : {128, 256, 512}) {
        const Story pack(fmt::format("rules.ai_budget = 999\nspawn.wolf.count = {}\nplayers.bait.count = 0", wolves));
        World world(*pack.scenario.content, 1);
        std::size_t events = 0;
        world.advance_to(Tick{1}, [&](std::span<const Event> some) { events += some.size(); });
        CHECK(events + world.scene(0).events.size() == 2 * wolves); // each wolf spawns and wakes
    }
}

} // namespace npcsim::testing::server_cost_test
