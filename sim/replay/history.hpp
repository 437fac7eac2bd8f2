#pragma once

#include "engine/world.hpp"
#include "replay/state/state_schema.hpp"
#include "settings/link/scenario.hpp"

namespace npcsim {

/// The settings that a run had until it branched.
struct Epoch {
    Scenario scenario;
    Tick until;
    std::uint64_t hash = 0; // of the state at its end
};

/// What a run is made of from its first tick. Only a branch has earlier eras.
struct History {
    Scenario present;
    std::vector<Epoch> earlier{};

    /// The scenario under which this tick is run.
    [[nodiscard]] const Scenario& at(Tick tick) const;
    [[nodiscard]] StateSchema schema() const;
};

/// Throws InputError unless a run of `before` can go on as `after`.
void check_branch(const Content& before, const Content& after);

/// A world that goes through a history, taking up each era's settings in turn.
class Playback {
public:
    Playback(const History& history, WorldOptions options);

    /// Starts from a snapshot instead. Throws InputError.
    void restore(Tick tick, const std::string& snapshot, const StateSchema& schema);
    /// Takes up the next era, if the present one is over, and says whether it did. The world is then another.
    bool enter_next_epoch();
    /// As `World::advance_to`, but it stops at the end of an era. Throws Cancelled after Ctrl-C.
    void advance_towards(Tick last, const EventSink& sink = {});
    /// For when nobody reads the events.
    void run_quietly_to(Tick last);
    void set_tracers(Tracers* tracers);

    [[nodiscard]] const World& world() const { return *world_; }
    [[nodiscard]] World& world() { return *world_; }
    [[nodiscard]] Tick now() const { return world_->now(); }
    [[nodiscard]] bool can_advance_to(Tick last) const { return world_->can_advance_to(last); }

private:
    void start_epoch_of(Tick tick);

    const History* history_;
    WorldOptions options_;
    const Epoch* epoch_ = nullptr; // null: the present
    Tracers* tracers_ = nullptr;
    std::unique_ptr<World> world_;
};

} // namespace npcsim
