#pragma once

// Rolls whether an attack hits, and for how much: by its damage type, or else by the built-in rule.

#include "rules/formulas/context.hpp"

namespace npcsim {

/// Fills in the outcome and the damage of `hit`. Its effect's amount counts `stacks` times.
void roll_damage(const FormulaContext& context, Impact& hit, std::int64_t stacks);

/// The damage that some effects do to the context's target if they all hit, with every die at its mean.
std::int64_t typical_damage(FormulaContext context, std::span<const Effect> effects);

} // namespace npcsim
