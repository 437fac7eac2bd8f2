#pragma once

#include "world/scene.hpp"

namespace npcsim {

/// Applies an action of a trigger or a script. An action that cannot apply, such as a cast by a corpse, does nothing.
void apply_action(Scene& scene, const TriggerAction& action);

/// Adjusts an actor that was restored from other content, in which it had the role `old`.
void adapt_to_role(Scene& scene, ActorHandle handle, const Role& old);

/// Gives an NPC another script, for this life and all later ones. The new script gets an `on_init` call.
void swap_script(Scene& scene, ActorHandle handle, Name script);

} // namespace npcsim
