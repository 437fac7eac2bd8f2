// One scene on several threads, and scenes that may end the run side by side.

#include "formats/output/event_lines.hpp"
#include "metrics/metrics.hpp"
#include "study/runner/threads.hpp"
#include "support/catch.hpp"
#include "support/story.hpp"

#include <atomic>
#include <mutex>

namespace npcsim::testing::crowd_test {
namespace {

/// The scene is too large for the cache, so its visits are also prefetched.
constexpr const char* crowd = R"(
    scene.field.size = 400
    npc.1 = { hp = 150, attack_min = 5, attack_max = 9, walk_ms = 50, run_ms = 50, give_up_ms = 700 }
    spawn.wolves = { npc = 1, count = 9000, at = [200, 200], spread = 200, respawn_ms = 200 }
    [players.heroes]
    behavior = 'hunt'
    count = 400
    at = [200, 200]
    spread = 200
    hp = 300
    attack_min = 60
    attack_max = 60
    attack_ms = 200
    respawn_ms = 300
)";

/// Pets, stuns, watches, a safe zone and a player who leaves, among all those routine visits.
constexpr const char* complications = R"(
    scene.field.safe = [[100, 100, 60, 60]]
    status.dazed = { effect = 'stun', duration_ms = 300 }
    skill.bash = { status = 'dazed', cooldown_ms = 500 }
    skill.call = { target = 'self', summon = { npc = 2 } }
    npc.2 = { hp = 80, attack_min = 9, attack_max = 9, ai = 'loyal' }
    players.tanks = { base = 'heroes', id = 50000, count = 40, behavior = 'tank', skills = ['bash', 'call'] }
    command = [{ time = '1s', id = 50000, action = 'logout' }]
)";

constexpr Tick last_tick{40};

struct Outputs {
    std::vector<std::uint64_t> hashes;
    std::uint64_t hash = 0;
    std::string metrics;
    std::string events;
};

Outputs outputs_of(const Content& content, const WorldOptions& options, bool lists_events) {
    World world(content, 1, options);
    Tally tally(content);
    std::mutex tallying;
    const EventSink take = [&](std::span<const Event> events) {
        const std::scoped_lock lock(tallying);
        tally.add(events);
    };
    world.advance_to(last_tick, lists_events ? EventSink() : take);
    tally.add(world);
    return {{world.hashes().begin(), world.hashes().end()},
            world.hash(),
            metrics_of(tally).to_toml(),
            lists_events ? std::string(EventLines(content).lines(world)) : ""};
}

/// Checks every way of running on threads against `poll`, and returns how often the work was spread.
int check_against_poll(const Texts& layers) {
    Diagnostics diagnostics;
    const Scenario scenario = scenario_of(layers, {}, diagnostics);
    const Content& content = *scenario.content;
    const Outputs expected = outputs_of(content, {Schedule::poll, Tracking::hashes}, true);
    std::atomic<int> spreads = 0;
    const ForEach threads = [&, pool = thread_pool(3)](std::size_t count, const auto& work) {
        ++spreads;
        pool(count, work);
    };
    for (const auto& [tracking, lists_events] :
         {std::pair{Tracking::none, false}, {Tracking::hashes, false}, {Tracking::changes, true}}) {
        const Outputs actual = outputs_of(content, {Schedule::events, tracking, threads}, lists_events);
        CHECK(actual.hash == expected.hash);
        CHECK(actual.metrics == expected.metrics);
        if (tracking != Tracking::none) CHECK(actual.hashes == expected.hashes);
        if (lists_events) CHECK((actual.events == expected.events));
    }
    return spreads;
}

} // namespace

TEST_CASE("a crowded scene on several threads gives the hashes, metrics and events of poll", "[long]") {
    CHECK(check_against_poll({crowd}) > 100);
    CHECK(check_against_poll({crowd, complications}) > 100);
}

TEST_CASE("scenes that may end the run go side by side, and stop in the same tick", "[long]") {
    const Texts layers{R"(
        scene = { east.size = 200, west.size = 200 }
        npc.1 = { hp = 50, walk_ms = 400 }
        spawn.east = { scene = 'east', npc = 1, count = 2500, at = [100, 100], spread = 100 }
        spawn.west = { scene = 'west', npc = 1, count = 2500, at = [100, 100], spread = 100 }
        trigger.early = { scene = 'east', when = [{ condition = 'time', time = '1s' }], then = [{ action = 'win' }] }
        trigger.late = { scene = 'west', when = [{ condition = 'time', time = '1500ms' }], then = [{ action = 'lose' }] }
    )"};
    // Three runs, of 20 ticks each.
    CHECK(check_against_poll(layers) >= 60);
}

} // namespace npcsim::testing::crowd_test
