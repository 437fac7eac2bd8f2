#include "conversions.hpp"
#include "formats/output/event_lines.hpp"
#include "npcsim/npcsim.hpp"
#include "stepped_world.hpp"

namespace npcsim::api {

struct Simulation::Impl {
    explicit Impl(const Inputs& inputs) : stepped(inputs) {}
    explicit Impl(std::string_view saved) : stepped(saved) {}

    SteppedWorld stepped;
    EventLines event_lines{stepped.content()};

    [[nodiscard]] const World& world() const {
        return *with_public_errors([&] { return &stepped.world(); });
    }
};

Simulation::Simulation(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

Simulation Simulation::load(const std::filesystem::path& scenario, const LoadOptions& options) {
    return with_public_errors([&] { return Simulation(std::make_unique<Impl>(inputs_of(scenario, options))); });
}

Simulation Simulation::restore(std::string_view saved) {
    return with_public_errors([&] { return Simulation(std::make_unique<Impl>(saved)); });
}

std::string Simulation::save() const {
    return with_public_errors([&] { return impl_->stepped.save(); });
}

bool Simulation::step(std::uint32_t ticks) {
    return with_public_errors([&] { return impl_->stepped.step(ticks); });
}

void Simulation::inject(const Command& command) {
    with_public_errors([&] { impl_->stepped.inject(command); });
}

std::uint32_t Simulation::tick() const { return impl_->stepped.now().n; }

std::uint32_t Simulation::tick_ms() const { return static_cast<std::uint32_t>(impl_->stepped.content().run.tick_ms); }

Outcome Simulation::outcome() const {
    const World& world = impl_->world();
    return impl_->stepped.is_running() ? Outcome::running : public_outcome(world.outcome());
}

std::uint64_t Simulation::hash() const { return impl_->world().hash(); }

std::vector<Event> Simulation::events() const {
    std::vector<Event> events;
    for (const auto& [event, scene] : events_in_order(impl_->world())) {
        std::string line;
        impl_->event_lines.append(line, *event, *scene);
        line.pop_back();
        events.push_back(public_event(*event, impl_->stepped.content(), *scene, std::move(line)));
    }
    return events;
}

std::vector<Actor> Simulation::actors() const {
    return with_public_errors([&] { return impl_->stepped.actors(); });
}

std::optional<Actor> Simulation::actor(ActorId id) const {
    return with_public_errors([&] { return impl_->stepped.actor(id); });
}

std::vector<std::string> Simulation::warnings() const { return impl_->stepped.diagnostics().warnings(); }

} // namespace npcsim::api
