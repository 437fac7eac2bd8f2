#pragma once

// When an NPC goes through its priority list. It does so in every visit, unless its profile spaces the tries out.
// Both functions return whether the NPC is now busy casting.

#include "ai/turn.hpp"

namespace npcsim {

bool try_skills_in_fight(Turn& turn);
bool try_skills_at_peace(Turn& turn);

} // namespace npcsim
