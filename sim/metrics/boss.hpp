#pragma once

#include "content/content.hpp"

namespace npcsim {

/// The NPC type that a fight is about, or null if the scenario has none. It is the toughest of the types whose death
/// wins the run, or else of those that are marked as bosses, or else a type that has five times the HP of every other.
const Role* boss_of(const Content& content);

/// Whether a trigger does this.
bool has_action(const Trigger& trigger, Verb verb);

} // namespace npcsim
