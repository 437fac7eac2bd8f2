#pragma once

// What `npcsim.Simulation` wraps. The wrapper lets only one thread in at a time.

#include "objects.hpp"
#include "ops/context.hpp"
#include "options.hpp"
#include "stepped_world.hpp"

namespace npcsim::python {

class Simulation {
public:
    /// These two are the work of background jobs. `restore` takes the option `saved`.
    static MakeResult load(const Options& options, const ops::Context& context);
    static MakeResult restore(const Options& options, const ops::Context& context);

    explicit Simulation(std::shared_ptr<SteppedWorld> stepped) : stepped_(std::move(stepped)) {}

    /// Forgets the last step's events, and returns the tick at which a step of the option `ticks` ends at the latest.
    std::uint32_t begin_step(const Options& options);
    /// Runs a part of a step, which is short enough for Ctrl-C to wait for. Returns whether the step has more to run.
    bool advance_towards(std::uint32_t last);
    void inject(const Options& options);

    [[nodiscard]] std::uint32_t tick() const { return stepped_->now().n; }
    [[nodiscard]] std::int64_t tick_ms() const { return stepped_->content().run.tick_ms; }
    [[nodiscard]] py::str outcome() const;
    [[nodiscard]] std::string hash() const;
    /// The events of the last step, as dicts and as columns.
    [[nodiscard]] py::list events() const;
    [[nodiscard]] py::dict event_columns() const;
    /// An actor is a tuple of the members of `npcsim.Actor`.
    [[nodiscard]] py::list actors() const;
    /// These two take the option `id`, and give None if no actor has it.
    [[nodiscard]] py::object actor(const Options& options) const;
    [[nodiscard]] py::object inspect(const Options& options) const;
    [[nodiscard]] py::bytes save() const;

private:
    using PlacedEvent = std::pair<Event, const ScenePlan*>;

    /// Throws as `SteppedWorld::world` does.
    [[nodiscard]] const std::vector<PlacedEvent>& step_events() const;

    std::shared_ptr<SteppedWorld> stepped_;
    std::vector<PlacedEvent> events_;
};

} // namespace npcsim::python
