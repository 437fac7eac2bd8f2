#include "engine/event_schedule.hpp"

#include "space/sight.hpp"
#include "world/prefetch.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace npcsim {
namespace {

/// Whether the actor's own move gives it nothing to reconsider, apart from who is in sight.
bool is_walking_idly(const Scene& scene, ActorHandle handle) {
    const Actor& actor = scene.actor(handle);
    if (actor.state == State::wander) return !actor.role->can_be_dormant;
    return actor.state == State::roam && scene.combat_lists(handle).links.haters.empty() &&
           scene.combat_lists(handle).links.loot.empty();
}

/// The nine screens of a player, which are empty if the player is dead or offline.
Rect view_of(const Scene& scene, ActorHandle player) {
    const Actor& actor = scene.actor(player);
    const Extent screen = scene.content.rules.screen;
    return actor.present() ? nine_screens(actor.cell, screen.x, screen.y) : Rect{};
}

} // namespace

/// Returns how many pairs of actors it has tested.
[[gnu::always_inline]] inline int EventSchedule::wake_for_aggro(const Scene& scene, ActorHandle handle,
                                                                const SpatialIndex& others, int their_radius,
                                                                AwakeSet& awake) const {
    const Cell here = scene.actor(handle).cell;
    const int own_radius = sleepers_[handle].aggro_radius;
    const int radius = std::max(their_radius, own_radius);
    int pairs = 0;
    if (radius < 0) return pairs;
    bool sees_one = false;
    others.each_within(here, radius, [&](ActorHandle other, Cell cell) {
        ++pairs;
        sees_one |= within(here, cell, own_radius);
        awake.add_if(within(here, cell, sleepers_[other].aggro_radius), other);
    });
    awake.add_if(sees_one, handle);
    return pairs;
}

/// `player_radius` is the distance within which an NPC's move wakes a player.
void EventSchedule::wake_for_moves(const Scene& scene, std::span<const ActorHandle> movers, int player_radius,
                                   AwakeSet& awake) const {
    const WakeFilter& filter = scene.wake_filter();
    // Past this many pairs of actors to test for aggro, waking everybody is cheaper.
    auto pairs_left = 4 * static_cast<std::int64_t>(handle_count_) + 64;
    each_with_lookahead<ActorHandle, MovePrefetch>(scene, movers, std::identity{}, [&](ActorHandle handle) {
        const Actor& actor = scene.actor(handle);
        if (!actor.can_fight() || !is_walking_idly(scene, handle)) awake.add(handle);
        if (actor.combat_lists != 0) {
            const CombatLists& combat_lists = scene.combat_lists(handle);
            for (const ActorHandle hater : combat_lists.links.haters) awake.add(hater);
            if (actor.target != ActorId::none) awake.add(combat_lists.hate.find(actor.target)->handle);
        }
        if (!actor.can_fight() || pairs_left <= 0) return;
        const bool is_player = actor.role->is_player();
        pairs_left -= wake_for_aggro(scene, handle, is_player ? scene.npcs() : scene.players(),
                                     is_player ? filter.npc_aggro_radius : player_radius, awake);
        if (filter.npcs_fight_npcs && !is_player)
            pairs_left -= wake_for_aggro(scene, handle, scene.npcs(), filter.npc_aggro_radius, awake);
    });
    if (pairs_left > 0) return;
    for (const ActorHandle handle : scene.by_id()) awake.add_if(sleepers_[handle].aggro_radius >= 0, handle);
}

[[gnu::always_inline]] inline void EventSchedule::wake_for_all_moves(const Scene& scene, const ForEach& for_each) {
    const std::span<const ActorHandle> movers = scene.dirty.placed;
    if (scene.wake_filter().has_dormant_npcs) {
        for (const ActorHandle handle : movers) {
            if (scene.actor(handle).role->is_player()) wake_for_view(scene, handle);
        }
    }
    // Where the movers outnumber the players, it is cheaper for each player to look than for each NPC to be looked for.
    constexpr std::size_t few_movers = 32;
    const bool players_look = movers.size() > std::max(scene.players().size() / 2, few_movers);
    if (players_look) wake_players_that_see(scene);
    const int player_radius = players_look ? -1 : scene.wake_filter().player_aggro_radius;
    const std::size_t parts = part_count(for_each, movers.size());
    if (parts == 1) return wake_for_moves(scene, movers, player_radius, awake_);
    awake_by_part_.resize(std::max(parts, awake_by_part_.size()));
    for_each(parts, [&](std::size_t part) {
        // A set of its own on the stack keeps the threads off each other's cache lines.
        AwakeSet awake = std::move(awake_by_part_[part]);
        awake.resize(handle_count_);
        wake_for_moves(scene, part_of(movers, part, parts), player_radius, awake);
        awake_by_part_[part] = std::move(awake);
    });
    for (std::size_t part = 0; part < parts; ++part) awake_.take_all_of(awake_by_part_[part]);
}

std::span<const ActorHandle> EventSchedule::due(Scene& scene, const ForEach& for_each) {
    if (handle_count_ != scene.handle_count()) make_room(scene);
    if (!scene.dirty.awaited.empty()) take_awaited(scene);
    for (const ActorHandle handle : scene.dirty.edited) awake_.add(handle);
    if (scene.wake_filter().has_dormant_npcs && views_.empty()) start_tracking_views(scene);
    if (!scene.dirty.placed.empty()) wake_for_all_moves(scene, for_each);
    wheel_.turn_to(scene.now, [&](ActorHandle handle) {
        if (sleepers_[handle].deadline > scene.now && !awake_.has(handle)) sleepers_[handle].only_receives = true;
        awake_.add(handle);
    });
    ActorHandle* const end = awake_.move_to(due_.data());
    return {due_.data(), scene.handles_follow_ids() ? end : sort_by_id(scene, end)};
}

void EventSchedule::make_room(const Scene& scene) {
    handle_count_ = scene.handle_count();
    wheel_.resize(handle_count_);
    sleepers_.resize(handle_count_);
    awake_.resize(handle_count_);
    due_.resize(handle_count_);
}

void EventSchedule::take_awaited(Scene& scene) {
    if (handle_count_ != scene.handle_count()) make_room(scene);
    for (const auto& [handle, tick] : scene.dirty.awaited) wheel_.set_if_sooner(handle, tick, scene.now);
    scene.dirty.awaited.clear();
}

void EventSchedule::wake_players_that_see(const Scene& scene) {
    scene.players().each_in(scene.grid.bounds(), [&](ActorHandle player) {
        const int radius = sleepers_[player].aggro_radius;
        if (radius >= 0 && scene.npcs().any_within(scene.actor(player).cell, radius)) awake_.add(player);
    });
}

// Where the players looked before now is not known, so every NPC that can be dormant has to look again.
void EventSchedule::start_tracking_views(const Scene& scene) {
    views_.resize(handle_count_);
    for (const ActorHandle handle : scene.by_id()) {
        if (scene.actor(handle).role->is_player()) views_[handle] = view_of(scene, handle);
        awake_.add_if(scene.actor(handle).role->can_be_dormant, handle);
    }
}

void EventSchedule::wake_for_view(const Scene& scene, ActorHandle player) {
    const Rect view = view_of(scene, player);
    views_.resize(handle_count_);
    if (view == views_[player]) return;
    const Rect old_view = std::exchange(views_[player], view);
    const auto wake_outside = [&](const Rect& screens, const Rect& unchanged) {
        scene.npcs().each_in(screens, [&](ActorHandle handle) {
            const Actor& npc = scene.actor(handle);
            awake_.add_if(npc.role->can_be_dormant && !unchanged.contains(npc.cell), handle);
        });
    };
    wake_outside(view, old_view);
    wake_outside(old_view, view);
}

/// Sorts `due_` up to `end`, drops the handles that no actor holds, and returns the new end.
ActorHandle* EventSchedule::sort_by_id(const Scene& scene, ActorHandle* end) {
    end =
        std::remove_if(due_.data(), end, [&](ActorHandle handle) { return scene.actor(handle).state == State::none; });
    if (end - due_.data() > 1)
        std::sort(due_.data(), end,
                  [&](ActorHandle a, ActorHandle b) { return scene.actor(a).id < scene.actor(b).id; });
    return end;
}

} // namespace npcsim
