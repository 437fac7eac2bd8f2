#pragma once

// A run can branch from a recording and go on with other settings. A `History` holds the settings of every epoch of
// such a run, and a `Playback` simulates them in turn.

#include "engine/world.hpp"
#include "replay/state/state_schema.hpp"
#include "settings/link/scenario.hpp"

namespace npcsim {

/// The settings that a run had until it branched.
struct Epoch {
    Scenario scenario;
    Tick until;
    std::uint64_t hash = 0; // of the state after the tick `until`
};

/// All the settings of a run, from its first tick on. Only a run that has branched has earlier epochs.
struct History {
    Scenario present;
    std::vector<Epoch> earlier{};

    /// The scenario under which this tick is run.
    [[nodiscard]] const Scenario& at(Tick tick) const;
    [[nodiscard]] StateSchema schema() const;
};

/// Throws InputError unless a run that began with the content `before` can go on with the content `after`.
void check_branch(const Content& before, const Content& after);

/// A world that runs through a history, and switches to each epoch's settings in turn.
class Playback {
public:
    Playback(const History& history, WorldOptions options);

    /// Starts from a snapshot instead of tick 0. Throws InputError.
    void restore(Tick tick, const std::string& snapshot, const StateSchema& schema);
    /// Switches to the next epoch if the current one is over, and returns whether it did. A switch replaces the object
    /// that `world` returns.
    bool enter_next_epoch();
    /// Works as `World::advance_to`, but stops at the end of an epoch. Throws Cancelled.
    void advance_towards(Tick last, const EventSink& sink = {});
    /// Runs to the end of `last`, and discards the events.
    void skip_to(Tick last);
    void set_tracers(Tracers* tracers);

    [[nodiscard]] const World& world() const { return *world_; }
    [[nodiscard]] World& world() { return *world_; }
    [[nodiscard]] Tick now() const { return world_->now(); }
    [[nodiscard]] bool can_advance_to(Tick last) const { return world_->can_advance_to(last); }

private:
    void start_epoch_of(Tick tick);

    const History* history_;
    WorldOptions options_;
    const Epoch* epoch_ = nullptr; // null under the present settings
    Tracers* tracers_ = nullptr;
    std::unique_ptr<World> world_;
};

} // namespace npcsim
