#include "rules/errands.hpp"

#include "rules/life.hpp"

namespace npcsim {

void land_errand(Scene& scene, const Errand& errand) {
    const Actor& player = scene.actor(errand.player);
    const Actor& npc = scene.actor(errand.npc);
    if (!player.alive() || !npc.alive()) return;
    const bool is_visit = npc.role->is(NpcKind::service);
    scene.emit(
        player,
        {.kind = is_visit ? EventKind::visit : EventKind::gather, .other = npc.id, .other_subject = npc.role->subject});
    if (is_visit) {
        scene.edit_extras(errand.npc).guests.at(player.id).since = scene.now;
        scene.wake(errand.npc);
    } else {
        scene.edit_lists(errand.npc).credits.at(player.id).damage = npc.hp;
        die(scene, errand.npc, errand.player);
    }
}

} // namespace npcsim
