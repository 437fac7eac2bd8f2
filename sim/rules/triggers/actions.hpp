#pragma once

#include "world/scene.hpp"

namespace npcsim {

/// Does what a trigger or a script asked for. A deed that cannot apply, such as a cast by a corpse, does nothing.
void apply_action(Scene& scene, const TriggerAction& action);

/// For an actor that has come from other content, in which it had the role `old`.
void adapt_to_role(Scene& scene, ActorHandle handle, const Role& old);

/// Gives an NPC another script, for this life and those to come. The new one hears `on_init`.
void swap_script(Scene& scene, ActorHandle handle, Name script);

} // namespace npcsim
