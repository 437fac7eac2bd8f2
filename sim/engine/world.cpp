#include "engine/world.hpp"

#include "core/error.hpp"
#include "engine/commands.hpp"
#include "rules/death/life.hpp"
#include "rules/summons/summons.hpp"
#include "rules/triggers/actions.hpp"

#include <utility>

namespace npcsim {

World::World(const Content& content, std::uint64_t seed, WorldOptions options)
    : content_(content), seed_(seed), options_(std::move(options)) {
    for (const ScenePlan& plan : content.scenes) {
        Scene& scene = runs_.emplace_back(content, plan, seed, options_.schedule, options_.for_each).scene;
        scene.interpreter_pool = interpreter_pool_.get();
        scene.cancel = options_.cancel;
        scene.journal.start(scene, options_.tracking);
        const bool may_end_run = plan.may_end_run || (options_.takes_commands && !content.scripts.empty());
        (may_end_run ? ending_scenes_ : other_scenes_).push_back(&runs_.back());
    }
}

void World::inject(const Command& command) {
    ensure(options_.takes_commands, "only a world that takes commands is given one");
    injected_.emplace(command.id, command);
}

void World::restart(std::uint64_t seed) {
    seed_ = seed;
    now_ = {};
    next_command_ = 0;
    injected_.clear();
    away_players_.clear();
    away_pets_.clear();
    for (SceneRun& run : runs_) {
        run.restart(seed);
        run.scene.journal.start(run.scene, options_.tracking);
    }
}

void World::clear_last_segment() {
    for (SceneRun& run : runs_) {
        run.scene.events.clear();
        run.scene.unlisted_moves = 0;
        run.scene.journal.log().clear();
        run.hashes.clear();
        if (!run.traffic) continue;
        run.traffic->player_traffic.clear();
        run.traffic->active_screens.clear();
    }
}

void World::advance_to(Tick last, const EventSink& sink) {
    ensure(last != never, "a run ends before time does");
    clear_last_segment();
    // View traffic reads each tick's events when the tick is over, so it cannot share them with a sink.
    for (SceneRun& run : runs_) run.scene.event_sink = sink && !run.traffic ? &sink : nullptr;
    while (can_advance_to(last)) {
        options_.cancel.throw_if_cancelled();
        open_tick();
        run_scenes_through(run_ending_scenes_through(window_end(last)));
    }
    for (SceneRun& run : runs_) run.scene.event_sink = nullptr;
    hashes_.assign(runs_.empty() ? 0 : runs_.front().hashes.size(), 0);
    for (const SceneRun& run : runs_) {
        for (std::size_t i = 0; i < hashes_.size(); ++i) hashes_[i] += run.hashes[i];
    }
}

// Runs what comes before the first half of a tick: the initial spawns, commands, and arrivals from other scenes.
void World::open_tick() {
    now_ = now_ + one_tick;
    for (SceneRun& run : runs_) {
        run.scene.now = now_;
        if (now_.n == 1) populate(run.scene);
    }
    for (; next_command_ < content_.commands.size() && content_.commands[next_command_].tick <= now_; ++next_command_) {
        run_injected_before(content_.commands[next_command_].id);
        run(content_.commands[next_command_]);
    }
    run_injected_before(ActorId::none);
    send_dead_players_home();
}

void World::run_injected_before(ActorId id) {
    for (; !injected_.empty() && injected_.begin()->first < id; injected_.erase(injected_.begin()))
        run(injected_.begin()->second);
}

void World::run(const Command& command) {
    const Spawn& spawn = *content_.spawn_of(command.id);
    const auto& away_actors = spawn.role->is_player() ? away_players_ : away_pets_;
    const auto away = away_actors.find(command.id);
    Scene& scene = runs_[away != away_actors.end() ? away->second : spawn.scene].scene;
    const ActorHandle handle = scene.find(command.id);
    if (handle == no_actor) return;
    if (command.scene && *command.scene != scene.plan.index)
        teleport_between_scenes(scene, handle, command, *command.scene);
    else run_command(scene, handle, command);
}

void World::teleport_between_scenes(Scene& from, ActorHandle handle, const Command& command,
                                    std::uint32_t destination) {
    Scene& to = runs_[destination].scene;
    const bool going_home = from.cold_state(handle).spawn->scene == destination;
    if (!from.actor(handle).present() || (!going_home && !reserve_room(to))) return;
    transfer(from, handle, to, open_cell_near(to, command.to.value_or(Cell{})));
}

void World::send_dead_players_home() {
    for (auto next = away_players_.begin(); next != away_players_.end();) {
        // The transfer erases this entry.
        const auto [id, where] = *next++;
        Scene& scene = runs_[where].scene;
        const ActorHandle handle = scene.find(id);
        const Actor& player = scene.actor(handle);
        if (!player.alive() && player.due <= now_)
            transfer(scene, handle, runs_[scene.cold_state(handle).spawn->scene].scene, player.home);
    }
}

void World::transfer(Scene& from, ActorHandle player, Scene& to, Cell cell) {
    for (const ActorId id : transfer_player(from, player, to, cell)) note_scene_of(id, to);
}

/// No command can name a dynamic actor, so the world need not know where those are.
void World::note_scene_of(ActorId id, const Scene& scene) {
    if (is_dynamic(id)) return;
    const Spawn& spawn = *content_.spawn_of(id);
    auto& away_actors = spawn.role->is_player() ? away_players_ : away_pets_;
    if (spawn.scene == scene.plan.index) away_actors.erase(id);
    else away_actors[id] = scene.plan.index;
}

Tick World::window_end(Tick last) const {
    Tick next_opening = last + one_tick;
    if (next_command_ < content_.commands.size())
        next_opening = std::min(next_opening, content_.commands[next_command_].tick);
    for (const auto& [id, where] : away_players_) {
        const Scene& scene = runs_[where].scene;
        const ActorHandle handle = scene.find(id);
        const Amount& respawn = scene.cold_state(handle).spawn->respawn;
        // A player that is still alive could die in this very tick.
        if (respawn)
            next_opening =
                std::min(next_opening, scene.actor(handle).alive() ? now_ + respawn.ticks : scene.actor(handle).due);
    }
    return {next_opening.n - 1};
}

// The scenes that may end the run go first, tick by tick together, to find out how far the other scenes may run.
Tick World::run_ending_scenes_through(Tick last) {
    if (ending_scenes_.size() == 1) {
        ending_scenes_.front()->run_through(last);
        return ending_scenes_.front()->scene.now;
    }
    std::size_t actors = 0;
    for (const SceneRun* run : ending_scenes_) actors += run->scene.handle_count();
    // Few of the actors are visited in one tick, so it takes many to keep a second thread busy.
    const std::size_t parts = std::min(part_count(options_.for_each, actors / 4), ending_scenes_.size());
    Tick tick = now_;
    const std::function run_part = [&](std::size_t part) {
        for (SceneRun* run : part_of<SceneRun*>(ending_scenes_, part, parts)) {
            run->scene.now = tick;
            run->run_through(tick);
        }
    };
    for (; !ending_scenes_.empty(); tick = tick + one_tick) {
        for_each_index(options_.for_each, parts, run_part);
        if (tick == last || outcome() != Outcome::timeout) return tick;
    }
    return last;
}

Outcome World::outcome() const {
    Outcome found = Outcome::timeout;
    for (const SceneRun* run : ending_scenes_) found = std::max(found, run->scene.own_state().outcome);
    return found;
}

void World::run_scenes_through(Tick last) {
    // A single tick is not worth waking other threads for.
    const ForEach this_thread;
    for_each_index(last > now_ ? options_.for_each : this_thread, other_scenes_.size(),
                   [&](std::size_t index) { other_scenes_[index]->run_through(last); });
    now_ = last;
}

void World::restore(Tick tick, const std::function<void(std::size_t, SceneLoader&)>& read_scene) {
    ensure(!now_, "only a new world is restored");
    now_ = tick;
    while (next_command_ < content_.commands.size() && content_.commands[next_command_].tick <= now_) ++next_command_;
    for (std::size_t index = 0; index < runs_.size(); ++index) {
        Scene& scene = runs_[index].scene;
        scene.now = tick;
        scene.journal.start(scene, Tracking::none);
        SceneLoader loader(scene);
        read_scene(index, loader);
        loader.finish();
        scene.journal.start(scene, options_.tracking);
        if (runs_[index].traffic) runs_[index].traffic->observe(scene, {});
        for (const ActorHandle handle : scene.by_id()) {
            if (scene.cold_state(handle).spawn->scene != index) note_scene_of(scene.actor(handle).id, scene);
        }
    }
}

void World::take_over_from(const World& old) {
    for (SceneRun& run : runs_) {
        const Scene& before = old.scene(run.scene.plan.index);
        if (const ViewTraffic* old_traffic = old.traffic(run.scene.plan.index); old_traffic != nullptr && run.traffic)
            run.traffic->take_over_from(*old_traffic, before, run.scene);
        for (const ActorHandle handle : run.scene.by_id())
            adapt_to_role(run.scene, handle, *before.actor(before.find(run.scene.actor(handle).id)).role);
    }
}

void World::swap_logs(std::vector<SceneLog>& logs) {
    logs.resize(runs_.size());
    for (std::size_t index = 0; index < logs.size(); ++index) {
        std::swap(logs[index].changes, runs_[index].scene.journal.log());
        std::swap(logs[index].events, runs_[index].scene.events);
    }
}

void World::set_tracers(Tracers* tracers) {
    for (SceneRun& run : runs_) run.scene.tracers = tracers;
}

std::uint64_t World::hash() const {
    std::uint64_t sum = 0;
    for (const SceneRun& run : runs_) sum += hash_from_scratch(run.scene);
    return sum;
}

Ticks buffered_segment_length(const Content& content) {
    constexpr std::size_t actor_ticks = std::size_t{1} << 24;
    return {static_cast<std::uint32_t>(std::clamp<std::size_t>(actor_ticks / (content.actor_count() + 1), 1, 1024))};
}

Ticks streamed_segment_length(const Content& content) {
    // View traffic buffers its messages even with a sink.
    if (content.rules.view_traffic || content.scenes.empty()) return buffered_segment_length(content);
    constexpr std::size_t actor_seconds = 6'000'000; // about a second's work, which is how long Ctrl-C may wait
    const std::size_t ticks = actor_seconds * 1000 / (content.actor_count() + 1) / content.run.tick_ms;
    // Each scene keeps a hash for each tick.
    const std::size_t most = std::min<std::size_t>((std::size_t{1} << 22) / content.scenes.size(), 16384);
    return {static_cast<std::uint32_t>(std::max<std::size_t>(std::min(ticks, most), 1))};
}

} // namespace npcsim
