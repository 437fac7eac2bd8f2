#pragma once

#include "ai/routine.hpp"
#include "engine/crowd.hpp"
#include "engine/event_schedule.hpp"
#include "engine/parked_wanderers.hpp"
#include "engine/view_traffic.hpp"
#include "world/scene.hpp"

namespace npcsim {

/// Both schedules give the same hash on every tick. `poll` visits every actor, and is the oracle and the baseline.
enum class Schedule : std::uint8_t { events, poll };
constexpr auto words_for(Schedule) { return words("events", "poll"); }

/// A scene together with the schedule that runs its ticks.
class SceneRun {
public:
    SceneRun(const Content& content, const ScenePlan& plan, std::uint64_t seed, Schedule schedule, ForEach for_each)
        : scene(content, plan, seed), for_each_(std::move(for_each)), schedule_(schedule),
          budget_(plan.ai_budget.value_or(content.rules.ai_budget)) {
        scene.watches.enabled = scene.specialised_formulas.enabled = schedule == Schedule::events;
        if (content.rules.view_traffic) traffic.emplace();
    }

    Scene scene;
    /// The scene's hash after each tick, while its journal is active.
    std::vector<std::uint64_t> hashes;
    std::optional<ViewTraffic> traffic;

    void restart(std::uint64_t seed);

    /// Runs from `scene.now` to `last`, both included. It stops sooner if the scene wins or loses the run.
    void run_through(Tick last);

    /// Whether a trigger or a script in this scene has won or lost the run.
    [[nodiscard]] bool has_ended() const { return scene.own_state().outcome != Outcome::timeout; }

private:
    /// The first tick from now on in which anything may happen, or `limit` if that is sooner.
    Tick next_busy_tick(Tick limit);
    void pass_idle_ticks(Tick last);
    void tick();
    void decide_all();
    void visit(ActorHandle handle);
    void apply_returns();
    [[nodiscard]] bool has_notices_or_effects() const {
        return !scene.notices.empty() || !scene.script_calls.empty() || scene.intents.has_effects();
    }
    void deliver_notices_and_script_calls();
    void apply_late_effects();
    void hash_and_close();
    void observe_traffic();

    ForEach for_each_;
    Schedule schedule_;
    std::size_t budget_;
    bool makes_routine_visits_ = allows_routine_visits(scene.content) && budget_ == 0;
    EventSchedule events_;
    ParkedWanderers parked_;
    Crowd crowd_;
};

} // namespace npcsim
