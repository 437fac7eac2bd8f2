#pragma once

// How an NPC reacts to a hit or to a call for help, after the tick's intents are applied.

#include "world/scene.hpp"

namespace npcsim {

/// With `calls_help`, tells the NPC's allies about its attacker. Only a hit causes a call, so allies do not pass it on.
void call_for_help(Scene& scene, const Notice& hurt);

/// Handles a notice in a state that can fight. The NPC may decide to flee, call for help, or answer a call.
void react_to_notice(Scene& scene, const Notice& notice);

} // namespace npcsim
