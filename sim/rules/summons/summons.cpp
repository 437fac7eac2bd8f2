#include "rules/summons/summons.hpp"

#include "rules/death/lasting_effects.hpp"
#include "rules/death/life.hpp"
#include "rules/hate/hate.hpp"
#include "rules/hate/sides.hpp"

namespace npcsim {
namespace {

/// The most dynamic actors in a scene, corpses included, whatever the scenario says.
constexpr std::size_t max_dynamic_actors = 50'000;
constexpr int summon_scatter = 2;

bool counts_towards_wave(const Scene& scene, ActorHandle npc) { return !owner_of(scene, npc).role->is_player(); }

/// Adds a blank NPC. Its id follows from `serial` and not from the seed, so that two runs can be compared.
ActorHandle add_dynamic_actor(Scene& scene, const Spawn& spawn_template, std::uint64_t serial, Identity identity) {
    Rolls ids(mix(serial));
    ActorId id = ActorId::none;
    while (id == ActorId::none || scene.find(id) != no_actor)
        id = actor_id(first_dynamic_id + ids.below(first_dynamic_id));
    const ActorHandle handle = scene.add(id, spawn_template);
    identity.spawn_template = spawn_template.spawn_template;
    identity.wave = scene.own_state().wave;
    scene.edit_optional_state(handle).identity = identity;
    scene.refresh_role(handle);
    return handle;
}

std::uint64_t next_serial(Scene& scene, ActorHandle user) {
    const std::uint64_t life = std::uint64_t{number_of(scene.actor(user).id)} << 32 | scene.cold_state(user).lives;
    return mix(life) + ++scene.edit_optional_state(user).ai_memory.spawn_serial;
}

void join_wave(Scene& scene, ActorHandle npc) {
    if (!counts_towards_wave(scene, npc)) return;
    SceneState state = scene.own_state();
    ++state.wave_size;
    scene.set_own_state(state);
}

/// A summon starts with its summoner's enemies, the target first, so that it never stands idle beside a fight.
void inherit_enemies(Scene& scene, ActorHandle summon, ActorHandle user) {
    std::vector<ActorHandle> enemies;
    for (const HateEntry& entry : scene.combat_lists(user).hate) {
        enemies.insert(entry.key == scene.actor(user).target ? enemies.begin() : enemies.end(), entry.handle);
    }
    for (const ActorHandle enemy : enemies) {
        if (try_add_hate(scene, summon, enemy, 1))
            scene.edit_optional_state(summon).tactics.alarm = Reason::master_fights;
    }
}

int living_summons(const Scene& scene, ActorHandle user, const Effect& effect) {
    if (effect.spawn == nullptr) return 0;
    const auto minions = scene.minions().of(root_master(scene, user));
    return static_cast<int>(std::count_if(minions.begin(), minions.end(), [&](const Minions::Minion& one) {
        return is_dynamic(one.id) && scene.actor(one.handle).alive() &&
               scene.actor(one.handle).role->npc == effect.spawn->role->npc;
    }));
}

void summon(Scene& scene, const Impact& request, Cell centre) {
    const Effect& effect = *request.effect;
    const ActorId master = root_master(scene, request.source);
    const ActorHandle owner = scene.find(master);
    if (!*effect.outlives_master && (owner == no_actor || !scene.actor(owner).present())) return;
    const Spawn& spawn_template = *effect.spawn;
    const Name faction =
        spawn_template.role->loadout->faction.empty() ? scene.actor(request.source).role->faction->name : Name::none;
    for (std::int64_t left =
             std::min<std::int64_t>(request.amount, request.detail - living_summons(scene, request.source, effect));
         left > 0; --left) {
        if (!reserve_room(scene, left)) return;
        const ActorHandle handle = add_dynamic_actor(scene, spawn_template, next_serial(scene, request.source),
                                                     {.master = master, .faction = faction});
        const ActorId id = scene.actor(handle).id;
        scene.emit(scene.actor(request.source), {.kind = EventKind::summon, .other = id, .name = request.name});
        Rolls rolls = scene.dice.rolls(id, Purpose::spawn_cell, 1);
        begin_life(scene, handle, scene.grid.random_reachable(centre, centre, summon_scatter, rolls).value_or(centre));
        join_wave(scene, handle);
        inherit_enemies(scene, handle, request.source);
    }
}

void spawn_area(Scene& scene, const Impact& request, Cell centre) {
    const Effect& effect = *request.effect;
    if (!reserve_room(scene)) return;
    const Identity identity{.master = scene.actor(request.source).id,
                            .faction = scene.actor(request.source).role->faction->name};
    const ActorHandle handle = add_dynamic_actor(scene, *effect.spawn, next_serial(scene, request.source), identity);
    Actor& area = scene.edit(handle);
    area.hp = 1;
    area.home = centre;
    area.state = State::area;
    area.since = scene.now;
    scene.place(handle, centre);
    scene.edit_optional_state(handle).warmup = {
        .skill = request.skill->id,
        .cell = centre,
        .began = request.began,
        .lands = never,
        .radius = effect.radius->formula != nullptr
                      ? static_cast<std::int32_t>(std::clamp<std::int64_t>(request.amount, 0, max_radius))
                      : 0,
        .area_life_ms = effect.life->formula != nullptr ? request.detail : 0};
    scene.add_hazard(handle);
    scene.dependents.add(scene, handle);
    scene.emit(scene.actor(request.source),
               {.kind = EventKind::area, .other = area.id, .cell = centre, .name = request.name});
}

} // namespace

ActorId root_master(const Scene& scene, ActorHandle user) {
    const ActorId id = scene.actor(user).id;
    return is_dynamic(id) && scene.master_of(user) != ActorId::none ? scene.master_of(user) : id;
}

int room_to_summon(const FormulaContext& context, const Effect& effect) {
    return context(effect.max ? *effect.max : *effect.count) - living_summons(context.scene, context.self, effect);
}

void apply_summon_request(Scene& scene, const Impact& request) {
    if (scene.actor(request.source).state == State::none || request.effect->spawn == nullptr) return;
    const Cell centre = open_cell_near(scene, request.cell);
    if (request.effect->is(EffectAction::area)) spawn_area(scene, request, centre);
    else summon(scene, request, centre);
}

void spawn_from(Scene& scene, const Spawn& spawn_template, std::int64_t count) {
    for (; count > 0; --count) {
        if (!reserve_room(scene, count)) return;
        SceneState state = scene.own_state();
        ++state.spawned;
        scene.set_own_state(state);
        const ActorHandle handle = add_dynamic_actor(scene, spawn_template, scene.plan.name_hash + state.spawned,
                                                     {.master = spawn_template.master});
        Rolls rolls = scene.dice.rolls(scene.actor(handle).id, Purpose::spawn_cell, 1);
        begin_life(scene, handle, scene.grid.random_open(spawn_template.area, rolls));
        join_wave(scene, handle);
    }
}

void dismiss_summons(Scene& scene, ActorId master, bool even_lasting) {
    for (const Minions::Minion& minion : scene.minions().of(master)) {
        const Effect* effect = scene.cold_state(minion.handle).spawn->effect;
        if (effect != nullptr && (even_lasting || !effect->outlives_master.value_or(false)) &&
            scene.actor(minion.handle).alive())
            die(scene, minion.handle, no_actor);
    }
}

void next_wave(Scene& scene) {
    SceneState state = scene.own_state();
    ++state.wave;
    state.wave_size = 0;
    scene.set_own_state(state);
    scene.emit({.kind = EventKind::wave, .amount = state.wave});
    for (const Minions::Minion& minion : scene.minions().all()) {
        if (is_dynamic(minion.id) && scene.actor(minion.handle).state == State::recycle) recycle(scene, minion.handle);
    }
}

ActorId survivor_of_wave(const Scene& scene) {
    for (const Minions::Minion& one : scene.minions().all()) {
        if (is_dynamic(one.id) && scene.actor(one.handle).alive() &&
            scene.optional_state(one.handle).identity.wave == scene.own_state().wave &&
            counts_towards_wave(scene, one.handle))
            return one.id;
    }
    return ActorId::none;
}

void recycle(Scene& scene, ActorHandle handle) {
    std::set<ActorHandle>& removals = scene.intents.removals;
    const Actor& actor = scene.actor(handle);
    if (removals.contains(handle)) return;
    if (!scene.optional_state(handle).identity.corpse_removed) scene.emit(actor, {.kind = EventKind::recycle});
    if (!is_dynamic(actor.id)) return;
    const Tick effects_end = end_of_lasting_effects(scene, actor.id);
    if (effects_end <= scene.now) {
        removals.insert(handle);
        return;
    }
    scene.edit_optional_state(handle).identity.corpse_removed = true;
    scene.edit(handle).due = effects_end;
}

bool reserve_room(Scene& scene, std::int64_t waiting) {
    const auto limit = static_cast<std::uint32_t>(scene.plan.max_objects);
    const bool is_flooded = scene.by_id().size() >= scene.plan.npc_count + scene.plan.player_count + max_dynamic_actors;
    if (!is_flooded && (limit == 0 || scene.population() < limit)) return true;
    scene.emit({.kind = EventKind::refusal, .amount = waiting});
    return false;
}

} // namespace npcsim
