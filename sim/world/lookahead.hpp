#pragma once

#include "world/scene.hpp"

#include <functional>
#include <span>

// A scene of a million does not fit a cache. But whom a tick will touch is known in advance, so their memory is
// asked for while earlier ones are dealt with. Each step follows the pointers that the step before has fetched.
// GCC drops a call to a function that only prefetches, so these must be inlined.

namespace npcsim {

[[gnu::always_inline]] inline void fetch_actor(const Scene& scene, Slot slot) {
    __builtin_prefetch(&scene.actor(slot));
    __builtin_prefetch(&scene.details(slot).attacks);
    __builtin_prefetch(&scene.details(slot).path_to);
}

[[gnu::always_inline]] inline void fetch_lists(const Scene& scene, Slot slot) {
    const Actor& actor = scene.actor(slot);
    const Lists& lists = scene.lists(slot);
    __builtin_prefetch(&lists.hate);
    __builtin_prefetch(&lists.credits);
    __builtin_prefetch(&lists.links.shunners);
    __builtin_prefetch(&lists.links.path.leg);
    __builtin_prefetch(&scene.npcs().block_at(actor.cell));
}

[[gnu::always_inline]] inline void fetch_neighbours(const Scene& scene, Slot slot) {
    const Actor& actor = scene.actor(slot);
    if (const auto& hate = scene.lists(slot).hate; !hate.empty()) __builtin_prefetch(&scene.actor(hate.begin()->slot));
    scene.npcs().block_at(actor.cell).prefetch(actor.role->is_player() || !actor.alive() ? 0 : actor.index_position);
    scene.players().block_at(actor.cell).prefetch(0);
}

/// Calls `visit` with each of `items` in turn. `slot_of(item)` is the actor that it concerns.
template <class Item>
[[gnu::always_inline]] inline void each_with_lookahead(const Scene& scene, std::span<const Item> items, auto&& slot_of,
                                                       auto&& visit) {
    constexpr std::size_t step = 5;
    constexpr std::size_t actors_that_fit_the_cache = 8192;
    const bool looks_ahead = scene.slot_count() > actors_that_fit_the_cache;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (looks_ahead && i + 3 * step < items.size()) [[unlikely]] {
            fetch_actor(scene, slot_of(items[i + 3 * step]));
            fetch_lists(scene, slot_of(items[i + 2 * step]));
            fetch_neighbours(scene, slot_of(items[i + step]));
        }
        visit(items[i]);
    }
}

[[gnu::always_inline]] inline void each_with_lookahead(const Scene& scene, std::span<const Slot> slots, auto&& visit) {
    each_with_lookahead(scene, slots, std::identity{}, visit);
}

} // namespace npcsim
