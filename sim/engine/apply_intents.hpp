#pragma once

#include "world/prefetch.hpp"

#include <type_traits>
#include <vector>

namespace npcsim {

/// Calls `apply(scene, intent)` for each intent in turn, and empties the list. It prefetches for the kinds of intent
/// that come in large numbers.
template <class Intent> void apply_all(Scene& scene, std::vector<Intent>& intents, auto&& apply) {
    if (intents.empty()) return;
    const auto apply_one = [&](const Intent& intent) { apply(scene, intent); };
    if constexpr (std::is_same_v<Intent, ActorHandle>) {
        each_with_lookahead(scene, intents, apply_one);
    } else if constexpr (std::is_same_v<Intent, Step>) {
        each_with_lookahead<Step>(
            scene, intents, [](const Step& step) { return step.handle; }, apply_one);
    } else {
        for (const Intent& intent : intents) apply_one(intent);
    }
    intents.clear();
}

} // namespace npcsim
