#include "support/catch.hpp"
#include "support/sandbox.hpp"

namespace npcsim::testing::real_world_test {

TEST_CASE("the real world's totals match an independent trial and its recording replays", "[long]") {
    const Path world = shared_file("data/rathena/world.toml");
    NEEDS_SHARED(world);
    const Sandbox files;
    const Value metrics =
        files.npcsim({"run", world, "--duration", "4m", "--json", "--record", "a.npcr"}).json()["metrics"];
    CHECK(std::abs(metrics["events"].number() / 5.6e6 - 1) < 0.1);
    CHECK(std::abs(metrics["kills"].number() / 26'000 - 1) < 0.1);
    CHECK(std::abs(metrics["player_deaths"].number() / 5000 - 1) < 0.2);
    CHECK(files.npcsim({"replay", "a.npcr"}).exit_code == 0);
}

TEST_CASE("30 seconds of the real world pass --paranoid", "[long]") {
    const Path world = shared_file("data/rathena/world.toml");
    NEEDS_SHARED(world);
    const Output outcome = Sandbox().npcsim({"run", world, "--duration", "30s", "--paranoid", "--quiet"});
    INFO(outcome.err);
    CHECK(outcome.exit_code == 0);
}

} // namespace npcsim::testing::real_world_test
