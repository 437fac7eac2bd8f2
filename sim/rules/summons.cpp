#include "rules/summons.hpp"

#include "rules/life.hpp"
#include "world/hate.hpp"

namespace npcsim {
namespace {

/// Whatever the scenario says, a scene makes no more than this, corpses included.
constexpr std::size_t most_made = 50'000;
constexpr int summon_scatter = 2;

/// Players count where they start even while they are away, so that there is always room to come back.
std::uint32_t population(const Scene& scene) {
    std::uint32_t count = scene.plan.player_count;
    for (const Slot slot : scene.by_id()) {
        const Actor& actor = scene.actor(slot);
        const bool counts = actor.role->is_player() ? scene.details(slot).spawn->scene != scene.plan.index
                                                    : actor.state != State::recycle;
        count += counts ? 1 : 0;
    }
    return count;
}

ActorId root_master(const Scene& scene, Slot user) {
    const ActorId id = scene.actor(user).id;
    return is_made(id) && scene.master_of(user) != ActorId::none ? scene.master_of(user) : id;
}

bool is_of_a_wave(const Scene& scene, ActorId master) {
    const Spawn* spawn = scene.content.spawn_of(master);
    return spawn == nullptr || !spawn->role->is_player();
}

/// A blank NPC. Its id follows from `serial`, and not from the seed, so that two runs can be compared.
Slot add_made(Scene& scene, const Spawn& mould, std::uint64_t serial, Identity identity) {
    Rolls ids(mix(serial));
    ActorId id = ActorId::none;
    while (id == ActorId::none || scene.find(id) != no_slot) id = actor_id(first_made_id + ids.below(first_made_id));
    const Slot slot = scene.add(id, mould);
    identity.mould = mould.mould;
    identity.wave = scene.own_state().wave;
    scene.edit_extras(slot).identity = identity;
    scene.assume_identity(slot);
    return slot;
}

std::uint64_t next_serial(Scene& scene, Slot user) {
    const std::uint64_t life = std::uint64_t{number_of(scene.actor(user).id)} << 32 | scene.details(user).lives;
    return mix(life) + ++scene.edit_extras(user).routine.made;
}

void join_wave(Scene& scene, ActorId master) {
    if (!is_of_a_wave(scene, master)) return;
    SceneState state = scene.own_state();
    ++state.wave_size;
    scene.set_own_state(state);
}

/// So that it never stands idle beside a fight, it is born with its summoner's enemies, the target first.
void inherit_enemies(Scene& scene, Slot summon, Slot user) {
    std::vector<Slot> enemies;
    for (const HateEntry& entry : scene.lists(user).hate) {
        enemies.insert(entry.key == scene.actor(user).target ? enemies.begin() : enemies.end(), entry.slot);
    }
    for (const Slot enemy : enemies) {
        if (provoke(scene, summon, enemy, 1)) scene.edit_extras(summon).tactics.alarm = Reason::master_fights;
    }
}

void summon(Scene& scene, const Cast& cast, Cell centre) {
    const Skill& skill = *cast.skill;
    const ActorId master = root_master(scene, cast.user);
    const Slot owner = scene.find(master);
    if (!skill.summon.outlives_master && (owner == no_slot || !scene.actor(owner).present())) return;
    const Spawn& mould = *skill.summon.spawn;
    const Name faction = mould.role->stats->faction.empty() ? scene.actor(cast.user).role->faction->name : Name::none;
    for (int left = std::min(skill.summon.count, room_to_summon(scene, cast.user, skill)); left > 0; --left) {
        if (!claim_room(scene, left)) return;
        const Slot slot = add_made(scene, mould, next_serial(scene, cast.user), {.master = master, .faction = faction});
        const ActorId id = scene.actor(slot).id;
        scene.emit(scene.actor(cast.user), {.kind = EventKind::summon, .other = id, .name = skill.name});
        Rolls rolls = scene.dice.rolls(id, Purpose::birthplace, 1);
        begin_life(scene, slot, scene.grid.random_reachable(centre, centre, summon_scatter, rolls).value_or(centre));
        join_wave(scene, master);
        inherit_enemies(scene, slot, cast.user);
    }
}

void leave_area(Scene& scene, const Cast& cast, Cell centre) {
    if (!claim_room(scene)) return;
    const Identity identity{.master = scene.actor(cast.user).id, .faction = scene.actor(cast.user).role->faction->name};
    const Slot slot = add_made(scene, *cast.skill->area.spawn, next_serial(scene, cast.user), identity);
    Actor& area = scene.edit(slot);
    area.hp = 1;
    area.home = centre;
    area.state = State::area;
    area.since = scene.now;
    scene.place(slot, centre);
    scene.edit_extras(slot).warmup = {.skill = cast.skill->name, .cell = centre, .began = cast.began, .lands = never};
    scene.add_hazard(slot);
    scene.emit(scene.actor(cast.user),
               {.kind = EventKind::area, .other = area.id, .cell = centre, .name = cast.skill->name});
}

} // namespace

int room_to_summon(const Scene& scene, Slot user, const Skill& skill) {
    const auto servants = scene.retinue().of(root_master(scene, user));
    const auto alive = std::count_if(servants.begin(), servants.end(), [&](const Retinue::Servant& one) {
        return is_made(one.id) && scene.actor(one.slot).alive() &&
               scene.actor(one.slot).role->npc == skill.summon.spawn->role->npc;
    });
    const int cap =
        scene.trace(scene.actor(user)).setting(skill.key, "summon.max", skill.summon.max.value_or(skill.summon.count));
    return cap - static_cast<int>(alive);
}

void land_conjuring(Scene& scene, const Cast& cast) {
    const Cell centre = open_cell_near(scene, cast.cell);
    if (cast.skill->area.life) leave_area(scene, cast, centre);
    if (cast.skill->summon.npc) summon(scene, cast, centre);
}

void spawn_from(Scene& scene, const Spawn& mould, std::int64_t count) {
    for (; count > 0; --count) {
        if (!claim_room(scene, count)) return;
        SceneState state = scene.own_state();
        ++state.spawned;
        scene.set_own_state(state);
        const Slot slot = add_made(scene, mould, scene.plan.name_hash + state.spawned, {.master = mould.master});
        Rolls rolls = scene.dice.rolls(scene.actor(slot).id, Purpose::birthplace, 1);
        begin_life(scene, slot, scene.grid.random_open(mould.area, rolls));
        join_wave(scene, mould.master);
    }
}

void dismiss_summons(Scene& scene, Slot master) {
    for (const Retinue::Servant& servant : scene.retinue().of(scene.actor(master).id)) {
        const Skill* skill = scene.details(servant.slot).spawn->skill;
        if (skill != nullptr && !skill->summon.outlives_master && scene.actor(servant.slot).alive())
            die(scene, servant.slot, no_slot);
    }
}

void next_wave(Scene& scene) {
    SceneState state = scene.own_state();
    ++state.wave;
    state.wave_size = 0;
    scene.set_own_state(state);
    scene.emit({.kind = EventKind::wave, .amount = state.wave});
    for (const Retinue::Servant& servant : scene.retinue().all()) {
        if (is_made(servant.id) && scene.actor(servant.slot).state == State::recycle) recycle(scene, servant.slot);
    }
}

bool wave_is_cleared(const Scene& scene) {
    const auto holds_out = [&](const Retinue::Servant& one) {
        return is_made(one.id) && scene.actor(one.slot).alive() &&
               scene.extras(one.slot).identity.wave == scene.own_state().wave && is_of_a_wave(scene, one.master);
    };
    return scene.own_state().wave_size > 0 &&
           std::none_of(scene.retinue().all().begin(), scene.retinue().all().end(), holds_out);
}

void recycle(Scene& scene, Slot slot) {
    std::vector<Slot>& removals = scene.intents.removals;
    if (is_made(scene.actor(slot).id)) {
        if (std::find(removals.begin(), removals.end(), slot) != removals.end()) return;
        removals.push_back(slot);
    }
    scene.emit(scene.actor(slot), {.kind = EventKind::recycle});
}

bool claim_room(Scene& scene, std::int64_t waiting) {
    const auto limit = static_cast<std::uint32_t>(scene.plan.max_objects);
    const bool is_flooded = scene.by_id().size() >= scene.plan.npc_count + scene.plan.player_count + most_made;
    if (!is_flooded && (limit == 0 || population(scene) < limit)) return true;
    scene.emit({.kind = EventKind::refusal, .amount = waiting});
    return false;
}

} // namespace npcsim
