#pragma once

// Cooldowns and charges.

#include "rules/formulas/context.hpp"

namespace npcsim {

/// When an actor can next use a skill, by the skill's own cooldown or charges. Unset if it has never had to wait.
Tick end_of_cooldown(const Scene& scene, ActorHandle handle, Name skill);
/// The same for the context's skill, which may have a priority entry's cooldown.
Tick end_of_cooldown(const FormulaContext& context);

/// Starts the cooldown of the context's skill, or spends one of its charges.
void start_cooldown(const FormulaContext& context);
/// Gives back the charges that are due, and returns the tick at which the next one is.
Tick run_charges(Scene& scene, ActorHandle handle);
void reset_cooldowns(Scene& scene, ActorHandle handle);

} // namespace npcsim
