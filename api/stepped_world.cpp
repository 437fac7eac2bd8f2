#include "stepped_world.hpp"

#include "commands.hpp"
#include "conversions.hpp"
#include "core/error.hpp"
#include "saved_world.hpp"

namespace npcsim {
namespace {

api::Actor public_actor(const Scene& scene, ActorHandle handle) {
    const Actor& actor = scene.actor(handle);
    return {.id = number_of(actor.id),
            .scene = scene.plan.row,
            .type = std::string(type_of(actor)),
            .is_player = actor.role->is_player(),
            .is_online = !actor.offline,
            .state = std::string(word(actor.state)),
            .cell = {actor.cell.x, actor.cell.y},
            .hp = actor.hp,
            .max_hp = actor.stats().hp,
            .target = api::public_id(actor.target)};
}

/// Returns null if the actor is in no scene.
const Scene* scene_with(const World& world, ActorId id) {
    for (std::size_t index = 0; index < world.scene_count(); ++index) {
        if (world.scene(index).find(id) != no_actor) return &world.scene(index);
    }
    return nullptr;
}

} // namespace

std::string_view type_of(const Actor& actor) {
    return actor.role->area != nullptr ? std::string_view("area") : actor.role->definition->key;
}

SteppedWorld::SteppedWorld(const Inputs& inputs) { start(load(inputs, diagnostics_).scenario); }

SteppedWorld::SteppedWorld(std::string_view saved) {
    const SavedWorld source(saved);
    start(source.scenario());
    source.restore(*world_);
    for (const Value& command : source.commands()) inject(command_from(command));
}

void SteppedWorld::start(Scenario scenario) {
    scenario_ = std::move(scenario);
    world_ = std::make_unique<World>(content(), static_cast<std::uint64_t>(content().run.seed),
                                     WorldOptions{.takes_commands = true});
}

void SteppedWorld::require_between_ticks() const {
    if (is_in_mid_tick_) throw InputError("the simulation failed in mid-tick. Load or restore another.");
}

const World& SteppedWorld::world() const {
    require_between_ticks();
    return *world_;
}

const ScenePlan* SteppedWorld::current_scene(api::ActorId id) const {
    if (const auto found = destinations_.find(id); found != destinations_.end()) return found->second;
    const Scene* scene = scene_with(*world_, actor_id(id));
    return scene != nullptr ? &scene->plan : nullptr;
}

std::string SteppedWorld::save() const { return save_world(scenario_, world(), waiting_); }

bool SteppedWorld::step(std::uint32_t ticks) {
    require_between_ticks();
    const Tick before = now();
    is_in_mid_tick_ = true;
    world_->advance_to(std::min(before + Ticks{ticks}, content().last_tick()));
    is_in_mid_tick_ = false;
    if (now() == before) return false;
    waiting_.clear();
    destinations_.clear();
    return true;
}

void SteppedWorld::inject(const api::Command& command) {
    require_between_ticks();
    const Command linked = link_command(scenario_, entry_of(command), current_scene(command.id), {});
    if (linked.skill != nullptr && linked.skill->summon != nullptr && linked.skill->summon->spawn == nullptr)
        throw InputError(
            linked.skill->key +
            " summons only for NPC types that never appear. Give one of them a spawn, which may have count = 0.");
    world_->inject(linked);
    waiting_.push_back(command_tree(command));
    if (linked.scene) destinations_[command.id] = &content().scenes[*linked.scene];
}

std::vector<api::Actor> SteppedWorld::actors() const {
    std::vector<api::Actor> actors;
    for (std::size_t index = 0; index < world().scene_count(); ++index) {
        const Scene& scene = world().scene(index);
        for (const ActorHandle handle : scene.by_id()) actors.push_back(public_actor(scene, handle));
    }
    std::stable_sort(actors.begin(), actors.end(), [](const auto& a, const auto& b) { return a.id < b.id; });
    return actors;
}

std::optional<api::Actor> SteppedWorld::actor(api::ActorId id) const {
    const Scene* scene = scene_with(world(), actor_id(id));
    return scene != nullptr ? std::optional(public_actor(*scene, scene->find(actor_id(id)))) : std::nullopt;
}

} // namespace npcsim
