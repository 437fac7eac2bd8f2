#pragma once

// Where an NPC belongs, and how far it may go from there.

#include "ai/turn.hpp"

namespace npcsim {

/// Records where a fight begins, if the NPC's leash or its return depends on that.
void set_leash_anchor(Turn& turn);

/// Whether the NPC has strayed to the end of its leash.
bool is_at_end_of_leash(const Turn& turn);

/// Whether a new enemy at this cell is near enough to chase.
bool is_worth_chasing(const Turn& turn, Cell cell);

/// Whether a follower is near enough to its master to stay where it is.
bool is_near_master(const Actor& follower, const Actor& master);

/// Where a follower must go to be with its master. Empty if the NPC follows nobody in this scene.
std::optional<Cell> place_by_master(const Turn& turn);

/// The cell that a return takes the NPC to.
Cell place_to_return_to(const Turn& turn);

/// The cells that the NPC stays within at peace.
Rect roam_bounds(const Turn& turn);

} // namespace npcsim
