#pragma once

// Where an NPC belongs, and how far it may go from there.

#include "ai/turn.hpp"

namespace npcsim {

/// Notes where a fight begins, if its leash or its return goes by that.
void set_leash_anchor(Turn& turn);

/// Whether it has strayed to the end of its leash.
bool is_at_end_of_leash(const Turn& turn);

/// Whether a stranger at this cell is near enough to go for.
bool is_worth_chasing(const Turn& turn, Cell cell);

/// Where a return takes it.
Cell place_to_return_to(const Turn& turn);

/// The cells that it keeps to at peace.
Rect roam_bounds(const Turn& turn);

} // namespace npcsim
