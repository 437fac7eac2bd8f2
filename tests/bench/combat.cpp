// The cost of the open combat model.

#include "bench.hpp"

#include "formats/loader.hpp"
#include "metrics/tally.hpp"

#include <fmt/format.h>

#include <chrono>

namespace npcsim::bench {
namespace {

/// A damage type that says what `rules.damage = "subtract"` and the keys `accuracy` and `avoid` say.
constexpr const char* restated_rule = R"toml(
rules.damage_type = "restated"
[damage_type.restated]
outcomes = [{ name = "miss", percent = "100 * target.avoid / (accuracy + target.avoid)", hits = false }]
damage = "max(base - target.defense, 1)"
)toml";

/// Two who stand and trade hits for good, so that the time is all in the rule under test.
constexpr const char* endless_duel = R"(
duration = "300h"
scene.yard.size = 8
npc.1 = { hp = 2000000000, attack_min = 20, attack_max = 60, defense = 10, avoid = 15 }
spawn.troll = { npc = 1, at = [1, 1] }
players.hero = { at = [2, 1], behavior = "hunt", hp = 2000000000, attack_min = 20, attack_max = 60, defense = 10, avoid = 15 }
)";

void measure_restated_rule(Bench& bench) {
    bench.files.write("duel.toml", endless_duel + std::string("tick_ms = 1000"));
    bench.files.write("restated.toml", restated_rule);
    const std::string sparring = testing::project_file("scenarios/sparring.toml");
    const std::vector<std::pair<const char*, Words>> fights{
        {"two who only trade hits", {"run", "duel.toml", "--quiet"}},
        {"a batch of the sparring duel", {"batch", sparring, "--runs", "20000", "--threads", "1", "--quiet"}}};
    for (const auto& [name, plain] : fights) {
        Words typed = plain;
        typed.insert(typed.end(), {"--tuning", "restated.toml"});
        for (int round = 0; round < rounds; ++round) {
            bench.note(fmt::format("times as long under a restated damage type: {} (target: at most 1.3)", name),
                       bench.npcsim(typed).seconds / bench.npcsim(plain).seconds);
        }
    }
}

/// Runs a scenario again and again in this process, as a batch does.
void measure_fights(Bench& bench, const std::string& name, const Path& scenario, const char* target) {
    constexpr int runs = 300;
    Diagnostics diagnostics;
    const Loaded loaded = load({scenario, {}, {}, {}, {}}, diagnostics);
    const Content& content = *loaded.scenario.content;
    World world(content, 0);
    Tally tally(content);
    for (int round = 0; round <= rounds; ++round) {
        double events = 0;
        const std::size_t allocations_before = allocations();
        const auto before = std::chrono::steady_clock::now();
        for (int seed = 0; seed < runs; ++seed) {
            world.restart(static_cast<std::uint64_t>(seed));
            tally.restart();
            world.advance_to(content.last_tick());
            tally.add(world);
            events += static_cast<double>(tally.events);
        }
        const std::chrono::duration<double> time = std::chrono::steady_clock::now() - before;
        const auto allocated = static_cast<double>(allocations() - allocations_before);
        // The first round only lets the lists grow to their sizes.
        if (round == 0) continue;
        bench.note(fmt::format("floors: an event of {}{}", name, target), time.count() / events / bench.floor(40'000));
        bench.note(fmt::format("allocations: in a whole run of {}", name), allocated / runs);
    }
}

} // namespace

void measure_combat(Bench& bench) {
    measure_restated_rule(bench);
    measure_fights(bench, "the raid", testing::project_file("scenarios/raid/raid.toml"), " (target: at most 30)");
    if (const Path untuned = testing::shared_file("examples/open-combat/raid.toml"); std::filesystem::exists(untuned))
        measure_fights(bench, "the raid before it was tuned", untuned, " (target: at most 30)");
    measure_fights(bench, "the levelling zone", testing::project_file("scenarios/wuxing/wuxing.toml"), "");
    bench.report("The open combat model");
}

} // namespace npcsim::bench
