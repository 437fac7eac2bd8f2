#pragma once

#include "world/prefetch.hpp"

#include <type_traits>
#include <vector>

namespace npcsim {

/// Calls `land(scene, intent)` for each in turn, and empties the list. It looks ahead for the kinds that come in
/// crowds.
template <class Intent> void apply_all(Scene& scene, std::vector<Intent>& intents, auto&& apply) {
    if (intents.empty()) return;
    const auto apply_one_intent = [&](const Intent& intent) { apply(scene, intent); };
    if constexpr (std::is_same_v<Intent, ActorHandle>) {
        each_with_lookahead(scene, intents, apply_one_intent);
    } else if constexpr (std::is_same_v<Intent, Step>) {
        each_with_lookahead<Step>(
            scene, intents, [](const Step& step) { return step.handle; }, apply_one_intent);
    } else {
        for (const Intent& intent : intents) apply_one_intent(intent);
    }
    intents.clear();
}

} // namespace npcsim
