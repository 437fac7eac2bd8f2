#pragma once

// Links the effects of skills, statuses, reactions and basic attacks.

#include "settings/link/formulas.hpp"

namespace npcsim {

/// What a list of effects takes from the skill or the status that has it.
struct EffectOwner {
    const Builder& builder;
    const Definition& row;
    const char* list = "effects";
    Allowed allowed = for_effects;
    const DamageType* damage_type = nullptr;
    const Skill::Shorthand* defaults = nullptr;
    /// Whether damage with an amount and without a type is just that amount.
    bool is_periodic = false;
};

/// The damage type that a row names in its key `damage_type`, or else that of the rules. Null if there is none.
const DamageType* damage_type_of(const Builder& builder, const Definition& row, const std::string& name);

/// Checks and links an effect as it was written. Returns false after reporting an error.
bool link_effect(const EffectOwner& owner, Effect& effect, std::size_t index);
/// Links a list, and drops the effects with errors.
void link_effects(const EffectOwner& owner, std::vector<Effect>& effects);

/// An effect that a shorthand key stands for.
Effect implied_effect(const Definition& row, EffectAction action);

/// The last step for an effect, once it will not move again. If `is_in_state`, state can name it.
void register_effect(const Builder& builder, Effect& effect, const Origin& origin, bool is_in_state);

/// Works out what a skill's effects amount to, for the rules and the AI.
void summarise(Skill& skill);

} // namespace npcsim
