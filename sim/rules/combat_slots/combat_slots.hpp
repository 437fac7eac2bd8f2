#pragma once

// Combat slots decide where tactical attackers and followers stand. Slots are requested in the first half of a tick,
// and granted by id in the second half, so no slot ever has two holders.

#include "world/scene.hpp"

namespace npcsim {

/// The radius of the ring of slots round `owner`, for an actor of the size of `self`.
inline int ring_radius(const Actor& self, const Actor& owner) {
    return owner.stats().slot_radius + owner.stats().size + self.stats().size;
}

bool has_free_slot(const Scene& scene, ActorHandle owner, SlotRequest::Kind kind);

/// The cell of a slot, if `self` can walk there and see the owner from it.
std::optional<Cell> slot_cell(const Scene& scene, const Actor& self, const Actor& owner, std::uint32_t slot,
                              int radius);

/// Whether an attack of this reach can be made from a cell.
bool can_fire_from(const Scene& scene, Cell cell, const Actor& target, int reach);

void apply_slot_request(Scene& scene, const SlotRequest& request);

} // namespace npcsim
