#include "core/error.hpp"
#include "formats/output/event_lines.hpp"
#include "metrics/meter.hpp"
#include "metrics/metrics.hpp"
#include "replay/state/snapshot.hpp"
#include "rules/hate/hate.hpp"
#include "rules/resources/resources.hpp"
#include "study/runner/threads.hpp"
#include "support/catch.hpp"
#include "support/random_world.hpp"

#include <set>

namespace npcsim::testing::random_worlds_test {
namespace {

constexpr std::uint32_t world_ticks = 600;
constexpr std::uint64_t usual_world_count = 240;

/// NPCSIM_WORLDS asks for more worlds, for a longer search, or for fewer, under the sanitizers.
std::uint64_t world_count() {
    const char* wanted = std::getenv("NPCSIM_WORLDS");
    return wanted != nullptr ? std::stoull(wanted) : usual_world_count;
}

/// A slot's owner and its holder agree on who holds it, so no slot is held twice.
bool slots_are_consistent(const Scene& scene, ActorHandle handle) {
    const OptionalState& optional_state = scene.optional_state(handle);
    const auto holds_it = [&](const SlotHolder& taken) {
        const ActorHandle holder = scene.find(taken.holder);
        return holder != no_actor && scene.actor(holder).alive() &&
               scene.optional_state(holder).combat_slot.number == taken.key &&
               scene.optional_state(holder).combat_slot.owner == scene.actor(handle).id;
    };
    if (!std::all_of(optional_state.slots.begin(), optional_state.slots.end(), holds_it)) return false;
    if (optional_state.combat_slot.number == 0) return true;
    const ActorHandle owner = scene.find(optional_state.combat_slot.owner);
    const SlotHolder* taken =
        owner == no_actor ? nullptr : scene.optional_state(owner).slots.find(optional_state.combat_slot.number);
    return taken != nullptr && taken->holder == scene.actor(handle).id;
}

bool is_overpopulated(const Scene& scene) {
    std::map<std::pair<ActorId, const Effect*>, int> summons;
    int objects = 0;
    for (const ActorHandle handle : scene.by_id()) {
        objects += scene.actor(handle).state != State::recycle ? 1 : 0;
        const Effect* effect = scene.cold_state(handle).spawn->effect;
        if (effect == nullptr || !scene.actor(handle).alive() || scene.actor(handle).role->area != nullptr) continue;
        if (++summons[{scene.master_of(handle), effect}] > effect->max.value_or(*effect->count).constant) return true;
    }
    return scene.plan.max_objects > 0 && objects > scene.plan.max_objects;
}

/// The first broken invariant, or nothing.
std::string broken_invariant(const Scene& scene) {
    for (const ActorHandle handle : scene.by_id()) {
        const Actor& actor = scene.actor(handle);
        const CombatLists& combat_lists = scene.combat_lists(handle);
        const auto says = [&](const char* what) {
            return fmt::format("tick {}: actor {} {}", scene.now.n, number_of(actor.id), what);
        };
        if (!scene.grid.is_open(actor.cell)) return says("is on a blocked cell");
        // A player who is offline keeps the hit points that its passives will allow again.
        if (actor.hp < 0 || (!actor.offline && actor.hp > actor.stats().hp)) return says("has impossible HP");
        for (const Resource& resource : scene.content.resources) {
            const std::int32_t amount = amount_of(scene, handle, resource);
            if (amount < 0 || (actor.present() && amount > actor.role->values[resource.max_slot]))
                return says("has an impossible pool");
        }
        if (actor.target != ActorId::none && combat_lists.hate.find(actor.target) == nullptr)
            return says("has a target that it does not hate");
        if (!actor.present() && !combat_lists.hate.empty()) return says("hates from beyond");
        if (!slots_are_consistent(scene, handle))
            return says("holds a slot, or offers one, that the other side denies");
        for (const HateEntry& entry : combat_lists.hate) {
            if (scene.find(entry.key) != entry.handle || !scene.actor(entry.handle).present())
                return says("hates the departed");
        }
    }
    return is_overpopulated(scene) ? fmt::format("tick {}: the population is over a cap", scene.now.n) : "";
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
    ParanoidCheck paranoid_check(content, seed, Schedule::events);
    while (events.can_advance_to(Tick{world_ticks})) {
        events.advance_to(events.now() + one_tick);
        poll.advance_to(events.now());
        paranoid_check.check(events);
        ensure(events.hashes().back() == poll.hashes().back(), "poll and events agree");
        for (std::size_t i = 0; i < events.scene_count(); ++i) {
            if (const std::string broken = broken_invariant(events.scene(i)); !broken.empty())
                throw BrokenInvariant(broken);
            for (const Event& event : events.scene(i).events) {
                seen.kinds.insert(event.kind);
                seen.reasons.insert(event.reason);
                ensure(event.kind != EventKind::state || event.reason != Reason::none, "every transition has a reason");
            }
        }
    }
}

/// Returns a run's meter and its metrics, and checks after each segment that the tally knows who is in a fight.
std::pair<Figures, Value> metered_run(const Content& content, std::uint64_t seed, Schedule schedule,
                                      std::uint32_t segment) {
    World world(content, seed, {.schedule = schedule});
    Tally tally(content);
    Meter meter(content);
    while (world.can_advance_to(Tick{world_ticks})) {
        world.advance_to(std::min(world.now() + Ticks{segment}, Tick{world_ticks}));
        tally.add(world);
        each_event_in_order(world, [&](const Event& event) { meter.add(event); });
        std::int64_t unnoted = 0;
        for (std::size_t i = 0; i < world.scene_count(); ++i) {
            for (const ActorHandle handle : world.scene(i).by_id())
                unnoted += has_enemy_or_hater(world.scene(i), handle) ? 1 : 0;
        }
        for (const Totals& totals : tally.subjects) unnoted -= totals.fight_time.actors_fighting();
        REQUIRE(unnoted == 0);
    }
    return {meter.read(world), metrics_of(tally)};
}

/// The wanderers whose next walk is overdue, which only a parked one can be.
std::size_t count_stale(const Scene& scene) {
    return std::ranges::count_if(scene.by_id(), [&](ActorHandle handle) {
        const Actor& actor = scene.actor(handle);
        return actor.state == State::wander && actor.alive() && actor.due && actor.due < scene.now;
    });
}

} // namespace

TEST_CASE("on random worlds the schedules agree and --paranoid passes and the invariants hold") {
    Coverage seen;
    for (std::uint64_t seed = 0; seed < world_count(); ++seed) {
        const RandomWorld random(seed);
        try {
            Diagnostics diagnostics;
            examine(*scenario_of(random.layers(), random.maps, diagnostics).content, seen);
        } catch (const std::exception& fault) {
            FAIL_CHECK(fault.what() << "\n"
                                    << random.save(std::filesystem::temp_directory_path() /
                                                   fmt::format("npcsim-world-{}", seed)));
        }
    }
    if (world_count() < usual_world_count) return;
    // The worlds must cover every event kind and reason, or passing would mean little.
    CHECK(seen.kinds.size() == count_of<EventKind>);
    CHECK(seen.reasons.size() == count_of<Reason>);
}

TEST_CASE("on random worlds a sink and the scenes together have each event once") {
    std::size_t drained = 0;
    for (std::uint64_t seed = 0; seed < world_count(); ++seed) {
        const RandomWorld random(seed);
        INFO("world " << seed);
        Diagnostics diagnostics;
        const Scenario scenario = scenario_of(random.layers(), random.maps, diagnostics);
        const auto metrics = [&](bool with_sink) {
            World world(*scenario.content, seed);
            Tally tally(*scenario.content);
            const auto take = [&](std::span<const Event> events) {
                drained += events.size();
                tally.add(events);
            };
            world.advance_to(Tick{world_ticks}, with_sink ? take : EventSink());
            tally.add(world);
            return metrics_of(tally).to_toml();
        };
        REQUIRE(metrics(true) == metrics(false));
    }
    CHECK(drained > 0);
}

TEST_CASE("on random worlds the meter adds up to the metrics and knows who is in a fight") {
    for (std::uint64_t seed = 0; seed < world_count(); ++seed) {
        const RandomWorld random(seed);
        INFO("world " << seed);
        Diagnostics diagnostics;
        const Scenario scenario = scenario_of(random.layers(), random.maps, diagnostics);
        const auto [figures, metrics] = metered_run(*scenario.content, seed, Schedule::events, world_ticks);
        REQUIRE(figures == metered_run(*scenario.content, seed, Schedule::poll, 7).first);
        for (const Role* role : scenario.content->subjects) {
            const std::string& who = role->definition->key;
            const auto sum_of_rows = [&who, &all = figures](const char* figure) {
                std::int64_t sum = 0;
                for (const auto& [key, value] : all)
                    sum +=
                        key[0] == who && !key[meter_key::skill].empty() && key[meter_key::figure] == figure ? value : 0;
                return sum;
            };
            const auto metric = [&who, &all = metrics](const char* name) { return all[name + ('.' + who)].integer(); };
            INFO(who);
            REQUIRE(sum_of_rows("healing") == metric(role->is_player() ? "healing" : "npc_healing"));
            REQUIRE(
                sum_of_rows("damage") ==
                (role->is_player() ? metric("damage_dealt") : metric("damage_taken") + metric("damage_between_npcs")));
        }
    }
}

TEST_CASE("on sparse random worlds the wanderers that catch up give the hashes and metrics of poll") {
    std::size_t stale_sightings = 0;
    for (std::uint64_t seed = 0; seed < world_count(); ++seed) {
        const RandomWorld random(seed, RandomWorld::Density::sparse);
        INFO("sparse world " << seed);
        Diagnostics diagnostics;
        const Scenario scenario = scenario_of(random.layers(), random.maps, diagnostics);
        const auto run = [&](Schedule schedule, Tracking tracking) {
            World world(*scenario.content, seed, {schedule, tracking});
            Tally tally(*scenario.content);
            const EventSink take = [&](std::span<const Event> events) {
                tally.add(events);
                for (std::size_t i = 0; i < world.scene_count(); ++i) stale_sightings += count_stale(world.scene(i));
            };
            std::vector<std::uint64_t> hashes;
            for (const std::uint32_t last : {300U, 301U, 1200U}) {
                world.advance_to(Tick{last}, schedule == Schedule::events ? take : EventSink());
                tally.add(world);
                hashes.insert(hashes.end(), world.hashes().begin(), world.hashes().end());
            }
            return std::tuple(hashes, world.hash(), metrics_of(tally).to_toml());
        };
        const auto [hashes, hash, metrics] = run(Schedule::poll, Tracking::hashes);
        REQUIRE(run(Schedule::events, Tracking::hashes) == std::tuple(hashes, hash, metrics));
        REQUIRE(run(Schedule::events, Tracking::none) == std::tuple(std::vector<std::uint64_t>(), hash, metrics));
    }
    if (world_count() >= usual_world_count) CHECK(stale_sightings > 100);
}

TEST_CASE("on random worlds neither threads nor segments nor tracking change an event") {
    const ForEach threads = thread_pool(3);
    for (std::uint64_t seed = 0; seed < world_count(); ++seed) {
        const RandomWorld random(seed);
        INFO("world " << seed);
        Diagnostics diagnostics;
        const Scenario scenario = scenario_of(random.layers(), random.maps, diagnostics);
        const auto transcript = [&](const WorldOptions& options, std::uint32_t segment) {
            World world(*scenario.content, seed, options);
            Tally tally(*scenario.content);
            std::string text;
            while (world.can_advance_to(Tick{world_ticks})) {
                world.advance_to(world.now() + Ticks{segment});
                text += EventLines(*scenario.content).lines(world);
                tally.add(world);
            }
            return text + metrics_of(tally).to_toml() + std::to_string(world.hash());
        };
        const bool same =
            transcript({.for_each = threads}, world_ticks) == transcript({Schedule::poll, Tracking::changes}, 3);
        REQUIRE(same);
    }
}

TEST_CASE("on random worlds a branch without a change gives the same metrics") {
    for (std::uint64_t seed = 0; seed < world_count(); ++seed) {
        const RandomWorld random(seed);
        INFO("world " << seed);
        Diagnostics diagnostics;
        const Scenario scenario = scenario_of(random.layers(), random.maps, diagnostics);
        const Content& content = *scenario.content;
        const StateSchema schema = StateSchema::of(content);
        const auto result = [&](std::uint32_t ticks_between_branches) {
            auto world = std::make_unique<World>(content, seed);
            auto tally = std::make_unique<Tally>(content);
            while (world->can_advance_to(Tick{world_ticks})) {
                world->advance_to(world->now() + Ticks{ticks_between_branches});
                tally->add(*world);
                auto branch = std::make_unique<World>(content, seed);
                restore_snapshot(*branch, world->now(), save_snapshot(*world, schema).bytes, schema);
                branch->take_over_from(*world);
                world = std::move(branch);
                tally = std::make_unique<Tally>(content, *tally);
            }
            return metrics_of(*tally).to_toml() + std::to_string(world->hash());
        };
        REQUIRE((result(10) == result(world_ticks)));
    }
}

TEST_CASE("on random worlds a restarted world runs like a new one") {
    for (std::uint64_t seed = 0; seed < world_count(); ++seed) {
        const RandomWorld random(seed);
        Diagnostics diagnostics;
        const Scenario scenario = scenario_of(random.layers(), random.maps, diagnostics);
        const auto result = [](World& world, Tally& tally) {
            world.advance_to(Tick{world_ticks / 2});
            tally.add(world);
            return metrics_of(tally).to_toml() + std::to_string(world.hash());
        };
        World used(*scenario.content, seed + 1);
        World fresh(*scenario.content, seed);
        Tally used_tally(*scenario.content);
        Tally fresh_tally(*scenario.content);
        result(used, used_tally);
        used.restart(seed);
        used_tally.restart();
        INFO("world " << seed);
        REQUIRE((result(used, used_tally) == result(fresh, fresh_tally)));
    }
}

} // namespace npcsim::testing::random_worlds_test
