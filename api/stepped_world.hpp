#pragma once

// A world that its caller steps and commands. The `Simulation` of the C++ API and that of Python are both this class.

#include "engine/world.hpp"
#include "formats/loader.hpp"
#include "npcsim/npcsim.hpp"

namespace npcsim {

/// The key of an actor's definition, such as "npc.1001", or "area" for an area that a skill left.
std::string_view type_of(const Actor& actor);

/// Every method throws InputError where its namesake in `api::Simulation` throws `api::Error`.
class SteppedWorld {
public:
    explicit SteppedWorld(const Inputs& inputs);
    /// Goes on from what `save` gave.
    explicit SteppedWorld(std::string_view saved);
    SteppedWorld(const SteppedWorld&) = delete;
    SteppedWorld& operator=(const SteppedWorld&) = delete;

    bool step(std::uint32_t ticks);
    void inject(const api::Command& command);
    [[nodiscard]] std::string save() const;

    /// Throws if a script has failed, since the world then stands in mid-tick.
    [[nodiscard]] const World& world() const;
    [[nodiscard]] const Content& content() const { return *scenario_.content; }
    [[nodiscard]] Tick now() const { return world_->now(); }
    [[nodiscard]] bool is_running() const { return world().can_advance_to(content().last_tick()); }
    [[nodiscard]] std::vector<api::Actor> actors() const;
    [[nodiscard]] std::optional<api::Actor> actor(api::ActorId id) const;
    /// The notes and warnings that loading gave.
    [[nodiscard]] const Diagnostics& diagnostics() const { return diagnostics_; }

private:
    void start(Scenario scenario);
    void require_between_ticks() const;
    /// The scene that the actor will be in when a command injected now reaches it. Null if the actor has not spawned.
    [[nodiscard]] const ScenePlan* current_scene(api::ActorId id) const;

    Diagnostics diagnostics_;
    Scenario scenario_;
    std::unique_ptr<World> world_;
    Value::List waiting_;                                   // the commands injected since the last tick
    std::map<api::ActorId, const ScenePlan*> destinations_; // of the teleports among them
    bool is_in_mid_tick_ = false;
};

} // namespace npcsim
