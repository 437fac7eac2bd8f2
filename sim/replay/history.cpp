#include "replay/history.hpp"

#include "core/error.hpp"
#include "replay/state/snapshot.hpp"

#include <fmt/format.h>

namespace npcsim {
namespace {

/// Returns null for a tick that runs under the present settings.
const Epoch* epoch_of(const History& history, Tick tick) {
    const auto found = std::find_if(history.earlier.begin(), history.earlier.end(),
                                    [&](const Epoch& epoch) { return tick <= epoch.until; });
    return found != history.earlier.end() ? &*found : nullptr;
}

} // namespace

const Scenario& History::at(Tick tick) const {
    const Epoch* epoch = epoch_of(*this, tick);
    return epoch != nullptr ? epoch->scenario : present;
}

StateSchema History::schema() const {
    StateSchema schema = StateSchema::of(*present.content);
    for (const Epoch& epoch : earlier)
        schema.names.insert(epoch.scenario.content->names.begin(), epoch.scenario.content->names.end());
    return schema;
}

void check_branch(const Content& before, const Content& after) {
    if (before.run.tick_ms != after.run.tick_ms)
        throw InputError("a branch cannot change tick_ms, since its state counts in ticks. Start a new run.");
    const auto same_scene = [](const ScenePlan& a, const ScenePlan& b) { return a.row == b.row; };
    if (!std::equal(before.scenes.begin(), before.scenes.end(), after.scenes.begin(), after.scenes.end(), same_scene))
        throw InputError("a branch cannot add or remove a scene. Start a new run.");
    const auto same_actors = [](const Spawn& a, const Spawn& b) {
        return a.first == b.first && a.count == b.count && a.scene == b.scene &&
               a.role->definition->key == b.role->definition->key;
    };
    const auto [old, fresh] = std::mismatch(before.spawns.begin(), before.spawns.end(), after.spawns.begin(),
                                            after.spawns.end(), same_actors);
    if (old == before.spawns.end() && fresh == after.spawns.end()) return;
    const bool is_new = old == before.spawns.end() || (fresh != after.spawns.end() && fresh->first < old->first);
    throw InputError(fmt::format("a branch cannot change who exists, as this does for {}. Add a trigger that spawns or "
                                 "despawns, or start a new run.",
                                 (is_new ? *fresh : *old).key));
}

Playback::Playback(const History& history, WorldOptions options) : history_(&history), options_(std::move(options)) {
    start_epoch_of(Tick{});
}

void Playback::start_epoch_of(Tick tick) {
    const Content& content = *history_->at(tick).content;
    epoch_ = epoch_of(*history_, tick);
    world_ = std::make_unique<World>(content, static_cast<std::uint64_t>(content.run.seed), options_);
    world_->set_tracers(tracers_);
}

void Playback::restore(Tick tick, const std::string& snapshot, const StateSchema& schema) {
    start_epoch_of(tick);
    restore_snapshot(*world_, tick, snapshot, schema);
}

bool Playback::enter_next_epoch() {
    if (epoch_ == nullptr || now() < epoch_->until) return false;
    if (world_->hash() != epoch_->hash) {
        throw InputError(fmt::format("this build does not reproduce the recording up to tick {}, so it cannot branch "
                                     "there. 'npcsim replay' shows where the two part.",
                                     now().n));
    }
    const std::unique_ptr<World> old = std::move(world_);
    const StateSchema schema = StateSchema::of(old->content());
    start_epoch_of(old->now() + one_tick);
    restore_snapshot(*world_, old->now(), save_snapshot(*old, schema).bytes, schema);
    world_->take_over_from(*old);
    return true;
}

void Playback::advance_towards(Tick last, const EventSink& sink) {
    enter_next_epoch();
    world_->advance_to(epoch_ != nullptr ? std::min(last, epoch_->until) : last, sink);
}

void Playback::skip_to(Tick last) {
    while (can_advance_to(last))
        advance_towards(std::min(now() + streamed_segment_length(world_->content()), last), ignore_events);
}

void Playback::set_tracers(Tracers* tracers) {
    tracers_ = tracers;
    world_->set_tracers(tracers);
}

} // namespace npcsim
