#include "rules/summons/travel.hpp"

#include "rules/death/life.hpp"
#include "rules/hate/hate.hpp"

namespace npcsim {

std::vector<ActorHandle> travelling_minions(const Scene& scene, ActorId master) {
    std::vector<ActorHandle> handles;
    for (const Minions::Minion& minion : scene.minions().of(master)) {
        const Actor& actor = scene.actor(minion.handle);
        if (actor.role->ai->travels_with_master && (actor.alive() || !is_dynamic(actor.id)))
            handles.push_back(minion.handle);
    }
    return handles;
}

void settle_in(Scene& scene, ActorHandle pet) {
    Actor& actor = scene.edit(pet);
    ColdState& cold_state = scene.edit_cold_state(pet);
    OptionalState& optional_state = scene.edit_optional_state(pet);
    actor.home = cold_state.aim = actor.cell;
    cold_state.path_from = cold_state.path_to = {};
    cold_state.give_up_at = {};
    optional_state.tactics = {};
    optional_state.warmup = {};
    optional_state.orders.clear();
    // The state machine then goes back to the pet's peace state.
    if (actor.alive()) optional_state.identity.changed = true;
}

void bring_pets(Scene& scene, ActorHandle master) {
    // The list grows as pets bring their own. It ends, because loading refuses a circle of masters.
    std::vector<ActorHandle> pets = travelling_minions(scene, scene.actor(master).id);
    for (std::size_t next = 0; next < pets.size(); ++next) {
        const Actor& pet = scene.actor(pets[next]);
        if (pet.alive()) {
            leave_fights(scene, pets[next]);
            if (pet.cell != scene.actor(master).cell) relocate(scene, pets[next], scene.actor(master).cell);
            settle_in(scene, pets[next]);
        }
        for (const ActorHandle own_pet : travelling_minions(scene, pet.id)) pets.push_back(own_pet);
    }
}

} // namespace npcsim
