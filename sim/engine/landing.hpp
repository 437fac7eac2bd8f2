#pragma once

#include "world/lookahead.hpp"

#include <type_traits>
#include <vector>

namespace npcsim {

/// Calls `land(scene, intent)` for each in turn, and empties the list. It looks ahead for the kinds that come in
/// crowds.
template <class Intent> void land_all(Scene& scene, std::vector<Intent>& intents, auto&& land) {
    if (intents.empty()) return;
    const auto land_one = [&](const Intent& intent) { land(scene, intent); };
    if constexpr (std::is_same_v<Intent, Slot>) {
        each_with_lookahead(scene, intents, land_one);
    } else if constexpr (std::is_same_v<Intent, Step>) {
        each_with_lookahead<Step>(
            scene, intents, [](const Step& step) { return step.slot; }, land_one);
    } else {
        for (const Intent& intent : intents) land_one(intent);
    }
    intents.clear();
}

} // namespace npcsim
