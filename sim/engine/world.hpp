#pragma once

#include "engine/scene_run.hpp"
#include "world/state_records.hpp"

#include <deque>
#include <functional>
#include <map>
#include <span>

namespace npcsim {

/// Calls `work(i)` for each i below `count`, in any order and on any threads.
using ForEach = std::function<void(std::size_t count, const std::function<void(std::size_t)>& work)>;

/// With an empty `for_each`, one after another.
void for_each_index(const ForEach& for_each, std::size_t count, const std::function<void(std::size_t)>& work);

struct WorldOptions {
    Schedule schedule = Schedule::events;
    Tracking tracking = Tracking::none;
    ForEach for_each{}; // empty: one scene after another
    /// Whether `inject` may be used. A script could then come to run, and end the run, in any scene.
    bool takes_commands = false;
};

/// What one scene went through in a stretch.
struct SceneLog {
    ChangeLog changes;
    std::vector<Event> events;
};

/// A run. It is empty at tick 0, and everybody is born as tick 1 opens.
///
/// Scenes run apart from each other in windows of many ticks. A window ends where something may join two
/// scenes, so neither the number of threads nor the length of an `advance` can change a result.
class World {
public:
    World(const Content& content, std::uint64_t seed, WorldOptions options = {});

    /// Runs to the end of tick `last`, or until the run is won or lost. Until the next call, the scenes then hold this
    /// stretch's changes and the events that `sink` was not given, and `hashes` its hashes.
    void advance_to(Tick last, const EventSink& sink = {});

    /// Hands over the last stretch's logs without a copy, and takes the memory of earlier ones for the next.
    void swap_logs(std::vector<SceneLog>& logs);

    /// Runs a command as the next tick opens, in the place that it would have as the content's last of that tick.
    void inject(const Command& command);

    /// Goes back to tick 0 with another seed, and keeps its memory for the next run.
    void restart(std::uint64_t seed);

    /// Starts a new world at a saved moment. `read_scene` feeds one scene's terms to the loader.
    void restore(Tick tick, const std::function<void(std::size_t scene, SceneLoader&)>& read_scene);

    /// For a world restored from one with other settings: NPCs whose roles now differ catch up, as after a trigger.
    void take_over_from(const World& old);

    /// Tells each tracer the facts behind its actor's decisions from now on. Null stops that.
    void set_tracers(Tracers* tracers);

    [[nodiscard]] const Content& content() const { return content_; }
    [[nodiscard]] std::uint64_t seed() const { return seed_; }
    [[nodiscard]] Tick now() const { return now_; }
    /// `timeout` for as long as it is neither won nor lost.
    [[nodiscard]] Outcome outcome() const;
    /// Whether there is a tick left to run up to `last`.
    [[nodiscard]] bool can_advance_to(Tick last) const { return now_ < last && outcome() == Outcome::timeout; }
    /// Null without `rules.view_traffic`.
    [[nodiscard]] const ViewTraffic* traffic(std::size_t scene) const {
        return runs_[scene].traffic ? &*runs_[scene].traffic : nullptr;
    }
    [[nodiscard]] std::size_t scene_count() const { return runs_.size(); }
    [[nodiscard]] const Scene& scene(std::size_t index) const { return runs_[index].scene; }
    /// One for each tick of the last stretch, if the options track hashes.
    [[nodiscard]] std::span<const std::uint64_t> hashes() const { return hashes_; }
    /// The hash of the present state, worked out from nothing.
    [[nodiscard]] std::uint64_t hash() const;

private:
    void open_tick();
    void run_injected_before(ActorId id);
    void run(const Command& command);
    void teleport_between_scenes(Scene& from, ActorHandle handle, const Command& command, std::uint32_t destination);
    void send_dead_players_home();
    [[nodiscard]] Tick window_end(Tick last) const;
    Tick run_ending_scenes_through(Tick last);
    void run_scenes_through(Tick last);
    void clear_last_segment();

    const Content& content_;
    std::uint64_t seed_;
    WorldOptions options_;
    Tick now_;
    std::deque<SceneRun> runs_;
    std::vector<SceneRun*> ending_scenes_; // the scenes that may end the run
    std::vector<SceneRun*> other_scenes_;
    std::size_t next_command_ = 0;
    std::multimap<ActorId, Command> injected_;
    std::map<ActorId, std::uint32_t> away_players_; // players away from their start, and the scene they are in
    std::vector<std::uint64_t> hashes_;
};

/// How far to advance at a time when the scenes keep their events, but nothing is written.
Ticks buffered_segment_length(const Content& content);

/// The same when a sink takes the events. A longer stretch keeps each scene in the cache for longer.
Ticks streamed_segment_length(const Content& content);

/// A sink for events that nobody reads.
inline void ignore_events(std::span<const Event>) {}

} // namespace npcsim
