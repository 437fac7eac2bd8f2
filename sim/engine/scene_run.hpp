#pragma once

#include "engine/event_schedule.hpp"
#include "world/scene.hpp"

namespace npcsim {

/// Both give the same hash on every tick. `poll` visits everybody: it is the oracle and the baseline.
enum class Schedule : std::uint8_t { events, poll };
constexpr auto words_for(Schedule) { return words("events", "poll"); }

/// A scene, and what takes it through time.
class SceneRun {
public:
    SceneRun(const Content& content, const ScenePlan& plan, std::uint64_t seed, Schedule schedule)
        : scene(content, plan, seed), schedule_(schedule) {}

    Scene scene;
    /// The scene's hash after each tick, while its journal is active.
    std::vector<std::uint64_t> hashes;

    /// Runs from `scene.now` to `last`, both included.
    void run_through(Tick last);

private:
    void tick();
    void decide_all();
    void apply_intents();

    Schedule schedule_;
    EventSchedule events_;
};

} // namespace npcsim
