#include "rules/interactions/interactions.hpp"

#include "rules/death/life.hpp"

namespace npcsim {

void apply_interaction(Scene& scene, const Interaction& interaction) {
    const Actor& player = scene.actor(interaction.player);
    const Actor& npc = scene.actor(interaction.npc);
    if (!player.alive() || !npc.alive()) return;
    const bool is_visit = npc.role->is(NpcKind::service);
    scene.emit(
        player,
        {.kind = is_visit ? EventKind::visit : EventKind::gather, .other = npc.id, .other_subject = npc.role->subject});
    if (is_visit) {
        scene.edit_optional_state(interaction.npc).visitors.at(player.id).since = scene.now;
        scene.wake(interaction.npc);
    } else {
        scene.edit_combat_lists(interaction.npc).credits.at(player.id).damage = npc.hp;
        die(scene, interaction.npc, interaction.player);
    }
}

} // namespace npcsim
