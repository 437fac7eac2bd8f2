#pragma once

// Where tactical attackers and followers stand. Places are claimed in the first half of a tick, and handed out
// in the second by id, so that no slot is ever held twice.

#include "world/scene.hpp"

namespace npcsim {

/// The radius of the ring of slots round `owner`, for a body like `self`.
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
