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

/// The cell that a return takes the NPC to.
Cell place_to_return_to(const Turn& turn);

/// The cells that the NPC stays within at peace.
Rect roam_bounds(const Turn& turn);

} // namespace npcsim
