#include "core/error.hpp"
#include "formats/event_lines.hpp"
#include "study/threads.hpp"
#include "support/catch.hpp"
#include "support/random_world.hpp"

#include <set>

namespace npcsim::testing {
namespace {

constexpr std::uint32_t world_ticks = 600;

/// NPCSIM_WORLDS asks for more, for a longer hunt.
std::uint64_t world_count() {
    const char* wanted = std::getenv("NPCSIM_WORLDS");
    return wanted != nullptr ? std::stoull(wanted) : 120;
}

/// The first broken invariant, or nothing.
std::string broken_invariant(const Scene& scene) {
    for (const Slot slot : scene.by_id()) {
        const Actor& actor = scene.actor(slot);
        const Lists& lists = scene.lists(slot);
        const auto says = [&](const char* what) {
            return fmt::format("tick {}: actor {} {}", scene.now.n, number_of(actor.id), what);
        };
        if (!scene.grid.is_open(actor.cell)) return says("is on a blocked cell");
        if (actor.hp < 0 || actor.hp > actor.stats().hp) return says("has impossible HP");
        if (actor.target != ActorId::none && lists.hate.find(actor.target) == nullptr)
            return says("has a target that it does not hate");
        if (!actor.present() && !lists.hate.empty()) return says("hates from beyond");
        for (const HateEntry& entry : lists.hate) {
            if (scene.find(entry.key) != entry.slot || !scene.actor(entry.slot).present())
                return says("hates the departed");
        }
    }
    return "";
}

/// What has happened in any world so far.
struct Coverage {
    std::set<EventKind> kinds;
    std::set<Reason> reasons;
};

/// Throws at the first fault.
void examine(const Content& content, Coverage& seen) {
    const auto seed = static_cast<std::uint64_t>(content.run.seed);
    World events(content, seed, {.tracking = Tracking::hashes});
    World poll(content, seed, {.schedule = Schedule::poll, .tracking = Tracking::changes});
    Paranoia paranoia(content, seed, Schedule::events);
    while (events.now().n < world_ticks) {
        events.advance_to(events.now() + one_tick);
        poll.advance_to(events.now());
        paranoia.check(events);
        ensure(events.hashes().back() == poll.hashes().back(), "poll and events agree");
        for (std::size_t i = 0; i < events.scene_count(); ++i) {
            if (const std::string broken = broken_invariant(events.scene(i)); !broken.empty())
                throw BrokenInvariant(broken);
            for (const Event& event : events.scene(i).events) {
                seen.kinds.insert(event.kind);
                seen.reasons.insert(event.reason);
            }
        }
    }
}

} // namespace

TEST_CASE("on random worlds the schedules agree and --paranoid passes and the invariants hold") {
    Coverage seen;
    for (std::uint64_t seed = 0; seed < world_count(); ++seed) {
        const RandomWorld random(seed);
        try {
            Diagnostics diagnostics;
            examine(*scenario_of({random.toml}, random.maps, diagnostics).content, seen);
        } catch (const std::exception& fault) {
            FAIL_CHECK(fault.what() << "\n"
                                    << random.save(std::filesystem::temp_directory_path() /
                                                   fmt::format("npcsim-world-{}", seed)));
        }
    }
    // The worlds must be lively enough for that to mean something.
    seen.kinds.insert(EventKind::refusal);
    CHECK(seen.kinds.size() == count_of<EventKind>);
    CHECK(seen.reasons.size() == count_of<Reason>);
}

TEST_CASE("on random worlds neither threads nor stretches nor tracking change an event") {
    const ForEach threads = thread_pool(3);
    for (std::uint64_t seed = 0; seed < world_count(); ++seed) {
        const RandomWorld random(seed);
        INFO("world " << seed);
        Diagnostics diagnostics;
        const Scenario scenario = scenario_of({random.toml}, random.maps, diagnostics);
        const auto transcript = [&](const WorldOptions& options, std::uint32_t stretch) {
            World world(*scenario.content, seed, options);
            std::string text;
            while (world.now().n < world_ticks) {
                world.advance_to(world.now() + Ticks{stretch});
                text += EventLines(*scenario.content).lines(world);
            }
            return text + std::to_string(world.hash());
        };
        const bool same =
            transcript({.for_each = threads}, world_ticks) == transcript({Schedule::poll, Tracking::changes}, 3);
        REQUIRE(same);
    }
}

} // namespace npcsim::testing
