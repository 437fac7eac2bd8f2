#pragma once

#include "world/scene.hpp"

namespace npcsim {

/// Whether a player is near enough to harvest a gather NPC, or to talk to a service NPC.
inline bool is_in_interaction_range(const Actor& player, const Actor& npc) {
    return within(player.cell, npc.cell,
                  (npc.role->is(NpcKind::service) ? 2 : 1) + player.stats().size + npc.stats().size);
}

/// Starts a visit, or ends a harvest.
void apply_interaction(Scene& scene, const Interaction& interaction);

} // namespace npcsim
