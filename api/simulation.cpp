#include "commands.hpp"
#include "conversions.hpp"
#include "core/error.hpp"
#include "formats/loader.hpp"
#include "formats/output/event_lines.hpp"
#include "npcsim/npcsim.hpp"
#include "saved_world.hpp"

namespace npcsim::api {
namespace {

Actor public_actor(const Scene& scene, ActorHandle handle) {
    const npcsim::Actor& actor = scene.actor(handle);
    return {.id = number_of(actor.id),
            .scene = scene.plan.row,
            .type = actor.role->area != nullptr ? "area" : actor.role->definition->key,
            .is_player = actor.role->is_player(),
            .is_online = !actor.offline,
            .state = std::string(word(actor.state)),
            .cell = {actor.cell.x, actor.cell.y},
            .hp = actor.hp,
            .max_hp = actor.stats().hp,
            .target = public_id(actor.target)};
}

/// Returns null if the actor is in no scene.
const Scene* scene_with(const World& world, npcsim::ActorId id) {
    for (std::size_t index = 0; index < world.scene_count(); ++index) {
        if (world.scene(index).find(id) != no_actor) return &world.scene(index);
    }
    return nullptr;
}

} // namespace

struct Simulation::Impl {
    explicit Impl(Scenario built)
        : scenario(std::move(built)), event_lines(*scenario.content),
          world(*scenario.content, static_cast<std::uint64_t>(scenario.content->run.seed), {.takes_commands = true}) {}

    Scenario scenario;
    EventLines event_lines;
    World world;
    std::vector<std::string> warnings;
    Value::List waiting;                              // the commands injected since the last tick
    std::map<ActorId, const ScenePlan*> destinations; // of the teleports among them
    bool is_in_mid_tick = false;

    void require_between_ticks() const {
        if (is_in_mid_tick) throw Error("the simulation failed in mid-tick. Load or restore another.");
    }

    /// The scene that the actor will be in when a command injected now reaches it. Null if the actor has not spawned.
    [[nodiscard]] const ScenePlan* current_scene(ActorId id) const {
        if (const auto found = destinations.find(id); found != destinations.end()) return found->second;
        const Scene* scene = scene_with(world, actor_id(id));
        return scene != nullptr ? &scene->plan : nullptr;
    }
};

Simulation::Simulation(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation& Simulation::operator=(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

Simulation Simulation::load(const std::filesystem::path& scenario, const LoadOptions& options) {
    return with_public_errors([&] {
        Diagnostics diagnostics;
        auto impl = std::make_unique<Impl>(npcsim::load(inputs_of(scenario, options), diagnostics).scenario);
        impl->warnings = diagnostics.warnings();
        return Simulation(std::move(impl));
    });
}

Simulation Simulation::restore(std::string_view saved) {
    return with_public_errors([&] {
        const SavedWorld source(saved);
        Simulation simulation(std::make_unique<Impl>(source.scenario()));
        source.restore(simulation.impl_->world);
        for (const Value& command : source.commands()) simulation.inject(command_from(command));
        return simulation;
    });
}

std::string Simulation::save() const {
    impl_->require_between_ticks();
    return with_public_errors([&] { return save_world(impl_->scenario, impl_->world, impl_->waiting); });
}

bool Simulation::step(std::uint32_t ticks) {
    impl_->require_between_ticks();
    World& world = impl_->world;
    const Tick before = world.now();
    impl_->is_in_mid_tick = true;
    with_public_errors([&] { world.advance_to(std::min(before + Ticks{ticks}, world.content().last_tick())); });
    impl_->is_in_mid_tick = false;
    if (world.now() == before) return false;
    impl_->waiting.clear();
    impl_->destinations.clear();
    return true;
}

void Simulation::inject(const Command& command) {
    impl_->require_between_ticks();
    const npcsim::Command linked = with_public_errors([&] {
        const npcsim::Command one =
            link_command(impl_->scenario, entry_of(command), impl_->current_scene(command.id), {});
        if (one.skill != nullptr && one.skill->summon != nullptr && one.skill->summon->spawn == nullptr)
            throw InputError(
                one.skill->key +
                " summons only for NPC types that never appear. Give one of them a spawn, which may have count = 0.");
        return one;
    });
    impl_->world.inject(linked);
    impl_->waiting.push_back(command_tree(command));
    if (linked.scene) impl_->destinations[command.id] = &impl_->scenario.content->scenes[*linked.scene];
}

std::uint32_t Simulation::tick() const { return impl_->world.now().n; }

std::uint32_t Simulation::tick_ms() const { return static_cast<std::uint32_t>(impl_->scenario.content->run.tick_ms); }

Outcome Simulation::outcome() const {
    impl_->require_between_ticks();
    const World& world = impl_->world;
    return world.can_advance_to(world.content().last_tick()) ? Outcome::running : public_outcome(world.outcome());
}

std::uint64_t Simulation::hash() const {
    impl_->require_between_ticks();
    return impl_->world.hash();
}

std::vector<Event> Simulation::events() const {
    impl_->require_between_ticks();
    std::vector<Event> events;
    for (const auto& [event, scene] : events_in_order(impl_->world)) {
        std::string line;
        impl_->event_lines.append(line, *event, *scene);
        line.pop_back();
        events.push_back(public_event(*event, impl_->world.content(), *scene, std::move(line)));
    }
    return events;
}

std::vector<Actor> Simulation::actors() const {
    impl_->require_between_ticks();
    std::vector<Actor> actors;
    for (std::size_t index = 0; index < impl_->world.scene_count(); ++index) {
        const Scene& scene = impl_->world.scene(index);
        for (const ActorHandle handle : scene.by_id()) actors.push_back(public_actor(scene, handle));
    }
    std::stable_sort(actors.begin(), actors.end(), [](const Actor& a, const Actor& b) { return a.id < b.id; });
    return actors;
}

std::optional<Actor> Simulation::actor(ActorId id) const {
    impl_->require_between_ticks();
    const Scene* scene = scene_with(impl_->world, actor_id(id));
    return scene != nullptr ? std::optional(public_actor(*scene, scene->find(actor_id(id)))) : std::nullopt;
}

std::vector<std::string> Simulation::warnings() const { return impl_->warnings; }

} // namespace npcsim::api
