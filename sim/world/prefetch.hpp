#pragma once

#include "world/scene.hpp"

#include <functional>
#include <span>

// Prefetching for large scenes. A million actors do not fit in the CPU cache, but the actors that a tick will touch are
// known in advance, so their memory is requested while earlier actors are processed. Each stage follows the pointers
// that the stage before it fetched. GCC drops a call to a function that only prefetches, so these must be inlined.

namespace npcsim {

/// Prefetches what a decision or a hit reads, and no more, because each request has a cost.
struct DecisionPrefetch {
    [[gnu::always_inline]] static void first(const Scene& scene, ActorHandle handle) {
        __builtin_prefetch(&scene.actor(handle));
        __builtin_prefetch(&scene.cold_state(handle).attacks);
        __builtin_prefetch(&scene.cold_state(handle).path_to);
    }

    [[gnu::always_inline]] static void second(const Scene& scene, ActorHandle handle) {
        const CombatLists& combat_lists = scene.combat_lists(handle);
        __builtin_prefetch(&combat_lists.hate);
        __builtin_prefetch(&combat_lists.credits);
        __builtin_prefetch(&combat_lists.links.path.leg);
    }

    [[gnu::always_inline]] static void third(const Scene& scene, ActorHandle handle) {
        const KeyedList<HateEntry>& hate = scene.combat_lists(handle).hate;
        if (hate.empty()) scene.players().block_at(scene.actor(handle).cell).prefetch(0);
        else __builtin_prefetch(&scene.actor(hate.begin()->handle));
    }
};

/// Prefetches what a step touches.
struct StepPrefetch {
    [[gnu::always_inline]] static void first(const Scene& scene, ActorHandle handle) {
        __builtin_prefetch(&scene.actor(handle));
    }

    [[gnu::always_inline]] static void second(const Scene& scene, ActorHandle handle) {
        __builtin_prefetch(&scene.combat_lists(handle).links.ignored_by);
        __builtin_prefetch(&scene.npcs().block_at(scene.actor(handle).cell));
    }

    [[gnu::always_inline]] static void third(const Scene& scene, ActorHandle handle) {
        const Actor& actor = scene.actor(handle);
        if (actor.alive() && !actor.role->is_player()) scene.npcs().block_at(actor.cell).prefetch(actor.index_position);
    }
};

/// Prefetches what the schedule reads of an actor that has moved.
struct MovePrefetch : StepPrefetch {
    [[gnu::always_inline]] static void second(const Scene& scene, ActorHandle handle) {
        __builtin_prefetch(&scene.combat_lists(handle).hate);
        __builtin_prefetch(&scene.combat_lists(handle).links.haters);
    }

    [[gnu::always_inline]] static void third(const Scene& scene, ActorHandle handle) {
        const Actor& actor = scene.actor(handle);
        if (actor.role->is_player()) __builtin_prefetch(scene.combat_lists(handle).links.haters.begin());
        else if (actor.target == ActorId::none) scene.players().block_at(actor.cell).prefetch(0);
    }
};

/// Calls `visit` with each of `items` in turn. `handle_of(item)` is the actor to prefetch for an item.
template <class Item, class Fetch = std::conditional_t<std::is_same_v<Item, Step>, StepPrefetch, DecisionPrefetch>>
[[gnu::always_inline]] inline void each_with_lookahead(const Scene& scene, std::span<const Item> items,
                                                       auto&& handle_of, auto&& visit) {
    constexpr std::size_t step = 5;
    constexpr std::size_t actors_that_fit_the_cache = 8192;
    const bool looks_ahead = scene.handle_count() > actors_that_fit_the_cache;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (looks_ahead && i + 3 * step < items.size()) [[unlikely]] {
            Fetch::first(scene, handle_of(items[i + 3 * step]));
            Fetch::second(scene, handle_of(items[i + 2 * step]));
            Fetch::third(scene, handle_of(items[i + step]));
        }
        visit(items[i]);
    }
}

[[gnu::always_inline]] inline void each_with_lookahead(const Scene& scene, std::span<const ActorHandle> handles,
                                                       auto&& visit) {
    each_with_lookahead(scene, handles, std::identity{}, visit);
}

} // namespace npcsim
