#pragma once

#include "settings/link/effects.hpp"

namespace npcsim {

/// Copies a skill's written values to their places, over those that it has.
void set_values(const Content& content, Skill& skill, const ByName<RealAmount>& written);

/// A key that another key of the skill reads must not read any itself. That rules out circles.
void check_keys_read(const Site& site, const Skill& skill);

/// Makes `skill` a basic attack with these effects, or with plain damage if there are none.
void link_basic_attack(const Builder& builder, Skill& skill, const Definition* owner, const DamageType* type,
                       std::vector<Effect>* effects);

} // namespace npcsim
