#include "engine/event_schedule.hpp"

#include "space/sight.hpp"
#include "world/lookahead.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace npcsim {
namespace {

/// Whether its own move gives it nothing to reconsider, apart from who is in sight.
bool is_strolling(const Scene& scene, Slot slot) {
    const Actor& actor = scene.actor(slot);
    if (actor.state == State::wander) return !actor.role->sleeps;
    return actor.state == State::roam && scene.lists(slot).links.haters.empty() && scene.lists(slot).links.loot.empty();
}

} // namespace

std::span<const Slot> EventSchedule::due(Scene& scene) {
    if (slot_count_ != scene.slot_count()) make_room(scene);
    for (const Slot slot : scene.stirrings.edited) wake(slot);
    looks_left_ = 4 * static_cast<std::int64_t>(slot_count_) + 64;
    each_with_lookahead(scene, scene.stirrings.placed, [&](Slot slot) { notice_placing(scene, slot); });
    if (looks_left_ <= 0) wake_all_on_the_lookout(scene);
    wheel_.turn_to(scene.now, [&](Slot slot) { wake(slot); });
    due_.clear();
    if (anybody_awake_) list_awake(scene);
    return due_;
}

void EventSchedule::make_room(const Scene& scene) {
    slot_count_ = scene.slot_count();
    wheel_.resize(slot_count_);
    lookouts_.resize(slot_count_, -1);
    awake_.resize((slot_count_ + 63) / 64);
}

void EventSchedule::notice_placing(const Scene& scene, Slot slot) {
    const Actor& actor = scene.actor(slot);
    if (!actor.exposed() || !is_strolling(scene, slot)) wake(slot);
    if (actor.lists != 0) {
        const Lists& lists = scene.lists(slot);
        for (const Slot hater : lists.links.haters) wake(hater);
        if (actor.target != ActorId::none) wake(lists.hate.find(actor.target)->slot);
    }
    const Census& census = scene.census();
    const bool is_player = actor.role->is_player();
    if (census.has_sleepers && is_player) notice_view(scene, slot);
    if (!actor.exposed() || looks_left_ <= 0) return;
    notice_strangers(scene, slot, is_player ? scene.npcs() : scene.players(),
                     is_player ? census.npc_lookout : census.player_lookout);
    if (census.has_feuds && !is_player) notice_strangers(scene, slot, scene.npcs(), census.npc_lookout);
}

void EventSchedule::notice_view(const Scene& scene, Slot player) {
    const Actor& actor = scene.actor(player);
    const Extent screen = scene.content.rules.screen;
    const Rect view = actor.present() ? nine_screens(actor.cell, screen.x, screen.y) : Rect{};
    // Until it is known, the last view may have been anywhere.
    views_.resize(slot_count_, scene.grid.bounds());
    if (view == views_[player]) return;
    for (const Rect& screens : {view, std::exchange(views_[player], view)}) {
        scene.npcs().each_in(screens, [&](Slot slot) {
            if (scene.actor(slot).role->sleeps) wake(slot);
        });
    }
}

[[gnu::always_inline]] inline void EventSchedule::notice_strangers(const Scene& scene, Slot slot,
                                                                   const SpatialIndex& strangers, int their_lookout) {
    const Cell here = scene.actor(slot).cell;
    const int own_lookout = lookouts_[slot];
    const int radius = std::max(their_lookout, own_lookout);
    if (radius < 0) return;
    bool sees_one = false;
    strangers.each_within(here, radius, [&](Slot other, Cell cell) {
        --looks_left_;
        sees_one |= within(here, cell, own_lookout);
        wake_if(within(here, cell, lookouts_[other]), other);
    });
    wake_if(sees_one, slot);
}

void EventSchedule::wake_all_on_the_lookout(const Scene& scene) {
    for (const Slot slot : scene.by_id()) wake_if(lookouts_[slot] >= 0, slot);
}

void EventSchedule::list_awake(const Scene& scene) {
    for (std::size_t word = 0; word < awake_.size(); ++word) {
        for (std::uint64_t bits = std::exchange(awake_[word], 0); bits != 0; bits &= bits - 1) {
            due_.push_back(static_cast<Slot>(word * 64 + static_cast<unsigned>(std::countr_zero(bits))));
        }
    }
    anybody_awake_ = false;
    if (scene.slots_follow_ids()) return;
    std::erase_if(due_, [&](Slot slot) { return scene.actor(slot).state == State::none; });
    std::sort(due_.begin(), due_.end(), [&](Slot a, Slot b) { return scene.actor(a).id < scene.actor(b).id; });
}

} // namespace npcsim
