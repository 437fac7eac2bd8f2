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

std::span<const ActorHandle> EventSchedule::due(Scene& scene) {
    if (handle_count_ != scene.handle_count()) make_room(scene);
    if (scene.wake_filter().has_dormant_npcs && views_.empty()) start_tracking_views(scene);
    if (!scene.dirty.awaited.empty()) take_awaited(scene);
    for (const ActorHandle handle : scene.dirty.edited) wake(handle);
    pair_checks_left_ = 4 * static_cast<std::int64_t>(handle_count_) + 64;
    each_with_lookahead(scene, scene.dirty.placed, [&](ActorHandle handle) { wake_for_move(scene, handle); });
    if (pair_checks_left_ <= 0) wake_all_with_aggro_radius(scene);
    wheel_.turn_to(scene.now, [&](ActorHandle handle) { wake(handle); });
    due_.clear();
    if (anybody_awake_) list_awake(scene);
    return due_;
}

void EventSchedule::make_room(const Scene& scene) {
    handle_count_ = scene.handle_count();
    wheel_.resize(handle_count_);
    aggro_radii_.resize(handle_count_, -1);
    awake_.resize((handle_count_ + 63) / 64);
}

void EventSchedule::take_awaited(Scene& scene) {
    if (handle_count_ != scene.handle_count()) make_room(scene);
    for (const auto& [handle, tick] : scene.dirty.awaited) wheel_.set_if_sooner(handle, tick, scene.now);
    scene.dirty.awaited.clear();
}

[[gnu::always_inline]] inline void EventSchedule::wake_for_move(const Scene& scene, ActorHandle handle) {
    const Actor& actor = scene.actor(handle);
    if (!actor.can_fight() || !is_walking_idly(scene, handle)) wake(handle);
    if (actor.combat_lists != 0) {
        const CombatLists& combat_lists = scene.combat_lists(handle);
        for (const ActorHandle hater : combat_lists.links.haters) wake(hater);
        if (actor.target != ActorId::none) wake(combat_lists.hate.find(actor.target)->handle);
    }
    const WakeFilter& wake_filter = scene.wake_filter();
    const bool is_player = actor.role->is_player();
    if (wake_filter.has_dormant_npcs && is_player) wake_for_view(scene, handle);
    if (!actor.can_fight() || pair_checks_left_ <= 0) return;
    wake_for_aggro(scene, handle, is_player ? scene.npcs() : scene.players(),
                   is_player ? wake_filter.npc_aggro_radius : wake_filter.player_aggro_radius);
    if (wake_filter.npcs_fight_npcs && !is_player)
        wake_for_aggro(scene, handle, scene.npcs(), wake_filter.npc_aggro_radius);
}

// Where the players looked before now is not known, so every NPC that can be dormant has to look again.
void EventSchedule::start_tracking_views(const Scene& scene) {
    views_.resize(handle_count_);
    for (const ActorHandle handle : scene.by_id()) {
        if (scene.actor(handle).role->is_player()) views_[handle] = view_of(scene, handle);
        wake_if(scene.actor(handle).role->can_be_dormant, handle);
    }
}

void EventSchedule::wake_for_view(const Scene& scene, ActorHandle player) {
    const Rect view = view_of(scene, player);
    views_.resize(handle_count_);
    if (view == views_[player]) return;
    for (const Rect& screens : {view, std::exchange(views_[player], view)}) {
        scene.npcs().each_in(screens, [&](ActorHandle handle) {
            if (scene.actor(handle).role->can_be_dormant) wake(handle);
        });
    }
}

[[gnu::always_inline]] inline void EventSchedule::wake_for_aggro(const Scene& scene, ActorHandle handle,
                                                                 const SpatialIndex& others, int their_radius) {
    const Cell here = scene.actor(handle).cell;
    const int own_radius = aggro_radii_[handle];
    const int radius = std::max(their_radius, own_radius);
    if (radius < 0) return;
    bool sees_one = false;
    others.each_within(here, radius, [&](ActorHandle other, Cell cell) {
        --pair_checks_left_;
        sees_one |= within(here, cell, own_radius);
        wake_if(within(here, cell, aggro_radii_[other]), other);
    });
    wake_if(sees_one, handle);
}

void EventSchedule::wake_all_with_aggro_radius(const Scene& scene) {
    for (const ActorHandle handle : scene.by_id()) wake_if(aggro_radii_[handle] >= 0, handle);
}

void EventSchedule::list_awake(const Scene& scene) {
    for (std::size_t word = 0; word < awake_.size(); ++word) {
        for (std::uint64_t bits = std::exchange(awake_[word], 0); bits != 0; bits &= bits - 1) {
            due_.push_back(static_cast<ActorHandle>(word * 64 + static_cast<unsigned>(std::countr_zero(bits))));
        }
    }
    anybody_awake_ = false;
    if (scene.handles_follow_ids()) return;
    std::erase_if(due_, [&](ActorHandle handle) { return scene.actor(handle).state == State::none; });
    std::sort(due_.begin(), due_.end(),
              [&](ActorHandle a, ActorHandle b) { return scene.actor(a).id < scene.actor(b).id; });
}

} // namespace npcsim
