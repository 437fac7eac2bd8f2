#pragma once

#include "core/cancel.hpp"
#include "engine/scene_run.hpp"
#include "world/state_records.hpp"

#include <deque>
#include <functional>
#include <map>
#include <span>

namespace npcsim {

struct WorldOptions {
    Schedule schedule = Schedule::events;
    Tracking tracking = Tracking::none;
    ForEach for_each{}; // if empty, everything runs on the calling thread
    /// Whether `inject` may be used. An injected command could start a script, and so end the run, in any scene.
    bool takes_commands = false;
    /// Once this is cancelled, `advance_to` throws Cancelled, and the world cannot go on.
    CancelToken cancel{};
};

/// The changes and events of one scene during one segment.
struct SceneLog {
    ChangeLog changes;
    std::vector<Event> events;
};

/// One run of a scenario. The world is empty at tick 0, and all actors spawn as tick 1 opens.
///
/// Scenes run independently in windows of many ticks. A window ends wherever one scene may affect another, so neither
/// the number of threads nor the length of a segment can change a result.
class World {
public:
    World(const Content& content, std::uint64_t seed, WorldOptions options = {});

    /// Runs one segment: to the end of tick `last`, or until the run is won or lost. Until the next call, the scenes
    /// hold the segment's changes and the events that `sink` did not receive, and `hashes` holds the segment's hashes.
    void advance_to(Tick last, const EventSink& sink = {});

    /// Swaps the last segment's logs into `logs` without a copy, and reuses the memory of `logs` for the next segment.
    void swap_logs(std::vector<SceneLog>& logs);

    /// Queues a command for the next tick. It runs as if the scenario had listed it last among that tick's commands.
    void inject(const Command& command);

    /// Goes back to tick 0 with another seed, and keeps the world's memory for the next run.
    void restart(std::uint64_t seed);

    /// Restores a new world to a saved tick. `read_scene` feeds one scene's state records to the loader.
    void restore(Tick tick, const std::function<void(std::size_t scene, SceneLoader&)>& read_scene);

    /// For a world that was restored from one with other settings. NPCs whose roles now differ adapt, as after a
    /// trigger.
    void take_over_from(const World& old);

    /// From now on, each tracer receives the facts behind its actor's decisions. Null stops the tracing.
    void set_tracers(Tracers* tracers);

    [[nodiscard]] const Content& content() const { return content_; }
    [[nodiscard]] std::uint64_t seed() const { return seed_; }
    [[nodiscard]] Tick now() const { return now_; }
    /// `timeout` for as long as the run is neither won nor lost.
    [[nodiscard]] Outcome outcome() const;
    /// Whether there is a tick left to run up to `last`.
    [[nodiscard]] bool can_advance_to(Tick last) const { return now_ < last && outcome() == Outcome::timeout; }
    /// Null without `rules.view_traffic`.
    [[nodiscard]] const ViewTraffic* traffic(std::size_t scene) const {
        return runs_[scene].traffic ? &*runs_[scene].traffic : nullptr;
    }
    [[nodiscard]] std::size_t scene_count() const { return runs_.size(); }
    [[nodiscard]] const Scene& scene(std::size_t index) const { return runs_[index].scene; }
    /// One hash for each tick of the last segment, if the options track hashes.
    [[nodiscard]] std::span<const std::uint64_t> hashes() const { return hashes_; }
    /// The hash of the current state, computed from scratch.
    [[nodiscard]] std::uint64_t hash() const;

private:
    void open_tick();
    void run_injected_before(ActorId id);
    void run(const Command& command);
    void teleport_between_scenes(Scene& from, ActorHandle handle, const Command& command, std::uint32_t destination);
    void send_dead_players_home();
    void transfer(Scene& from, ActorHandle player, Scene& to, Cell cell);
    void note_scene_of(ActorId id, const Scene& scene);
    [[nodiscard]] Tick window_end(Tick last) const;
    Tick run_ending_scenes_through(Tick last);
    void run_scenes_through(Tick last);
    void clear_last_segment();

    const Content& content_;
    std::uint64_t seed_;
    WorldOptions options_;
    Tick now_;
    std::unique_ptr<InterpreterPool> interpreter_pool_ = std::make_unique<InterpreterPool>();
    std::deque<SceneRun> runs_;
    std::vector<SceneRun*> ending_scenes_; // the scenes that may end the run
    std::vector<SceneRun*> other_scenes_;
    std::size_t next_command_ = 0;
    std::multimap<ActorId, Command> injected_;
    /// Players away from their starting scene, and where they are.
    std::map<ActorId, std::uint32_t> away_players_;
    std::map<ActorId, std::uint32_t> away_pets_; // the same for the pets of refresh points
    std::vector<std::uint64_t> hashes_;
};

/// A good segment length when the scenes buffer their events and no output is written.
Ticks buffered_segment_length(const Content& content);

/// A good segment length when a sink takes the events. A longer segment keeps each scene in the CPU cache for longer.
Ticks streamed_segment_length(const Content& content);

/// A sink for events that nobody reads.
inline void ignore_events(std::span<const Event>) {}

} // namespace npcsim
