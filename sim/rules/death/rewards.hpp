#pragma once

// What a kill pays: experience, and drops that lie on the ground until they are picked up or expire.

#include "world/scene.hpp"

namespace npcsim {

/// Shares a dead NPC's experience among its attackers by damage dealt. The shares add up to the full amount.
void share_experience(Scene& scene, ActorHandle npc);

/// Rolls each of a dead NPC's drop groups once.
void roll_drops(Scene& scene, ActorHandle npc);

/// Pays what a dead NPC's death cycle has yet to pay, because the run is over or the NPC is revived. It does nothing
/// for any other actor.
void pay_outstanding_reward(Scene& scene, ActorHandle handle);

void apply_pickup(Scene& scene, const Pickup& pickup);

/// The tick in which the oldest item expires.
inline Tick next_item_expiry(const Scene& scene) {
    const Period life = scene.content.rules.item_life;
    return scene.items().empty() || !life ? never : scene.items()[scene.items().oldest()].dropped + life.ticks;
}

inline void expire_items(Scene& scene) {
    while (next_item_expiry(scene) <= scene.now) scene.remove_item(scene.items().oldest());
}

} // namespace npcsim
