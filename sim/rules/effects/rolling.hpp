#pragma once

// Rolls effects. Rolling reads the world as it stands and changes nobody: each effect becomes an `Impact` among the
// scene's intents. Skills, areas, statuses and reactions all go through here.

#include "rules/formulas/context.hpp"

namespace npcsim {

/// One run through a list of effects.
struct EffectRun {
    FormulaContext context;
    /// What all the impacts of the run share: the source, the skill, the name, the delivery, the delay and the depth.
    Impact common;
    std::span<const Effect> effects;
    /// Whether the impacts are applied before the tick's damage.
    bool is_support = false;
    /// Multiplies the amounts.
    std::int64_t stacks = 1;
    bool has_begun = false; // the effects that happen only once have had their turn
    bool has_happened = false;
    bool has_hit = false;
};

/// Rolls the effects for one target, in order, up to the first damage that misses. Without a target it rolls only those
/// that need none.
void roll_effects(EffectRun& run, ActorHandle target);

/// Puts an impact in the list of intents that its effect belongs in.
void queue_impact(Scene& scene, const Impact& impact, bool is_support);

/// Counts a reaction or a `cast` effect. Throws InputError past the limit for one tick.
void count_chained_effect(Scene& scene, const Effect& effect);

} // namespace npcsim
