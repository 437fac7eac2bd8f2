#pragma once

// What an NPC makes of a blow, or of a call for help, once the tick's intents have landed.

#include "world/scene.hpp"

namespace npcsim {

/// Passes an attacker to its allies, if it `calls_help`. Only a blow makes a call, so a call is not passed on.
void call_for_help(Scene& scene, const Notice& hurt);

/// How a state that can fight takes a notice: it may wish to flee, call for help, or answer a call.
void react_to_notice(Scene& scene, const Notice& notice);

} // namespace npcsim
