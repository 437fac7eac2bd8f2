#pragma once

// Whom to visit, so that a tick costs what happens in it and not what exists.
//
// A visit that finds nothing to do writes nothing, so waking too many is only slow, and waking too few is
// a fault, which `--paranoid` finds. An actor is woken when:
//  - a deadline that its last turn noted has come;
//  - something was done to it;
//  - somebody that it hates, or who has it as a target, has moved;
//  - it has moved, in the midst of doing something;
//  - it is on the lookout, and it and somebody of the other side have come within its sight;
//  - it may lie dormant, and a player has come into or gone from its nine screens.
// What goes beyond the classic rules mostly asks for the next tick instead, for as long as it is busy.
// None of this is state: after a restore, it wakes everybody.

#include "engine/timing_wheel.hpp"
#include "world/scene.hpp"

#include <span>

namespace npcsim {

class EventSchedule {
public:
    /// The actors to visit in this tick, by id.
    std::span<const Slot> due(Scene& scene);

    void restart() {
        wheel_.clear();
        awake_.clear();
        lookouts_.clear();
        views_.clear();
        anybody_awake_ = false;
        slot_count_ = 0;
    }

    /// Whether `due` would find nobody.
    [[nodiscard]] bool is_idle(const Scene& scene) const {
        return !anybody_awake_ && scene.stirrings.edited.empty() && scene.stirrings.placed.empty() &&
               wheel_.is_idle_at(scene.now);
    }

    /// After its visit.
    void sleep_until(const Scene& scene, Slot slot, Tick deadline) {
        const Actor& actor = scene.actor(slot);
        lookouts_[slot] =
            static_cast<std::int16_t>(actor.target == ActorId::none && actor.alive() ? actor.role->lookout : -1);
        if (deadline == scene.now + one_tick) wake(slot);
        else wheel_.set(slot, deadline);
    }

private:
    void wake(Slot slot) { wake_if(true, slot); }
    /// For conditions that a branch would guess badly.
    void wake_if(bool condition, Slot slot) {
        awake_[slot / 64] |= static_cast<std::uint64_t>(condition) << slot % 64;
        anybody_awake_ |= condition;
    }
    void make_room(const Scene& scene);
    void notice_placing(const Scene& scene, Slot slot);
    void notice_strangers(const Scene& scene, Slot slot, const SpatialIndex& strangers, int their_lookout);
    void notice_view(const Scene& scene, Slot player);
    void wake_all_on_the_lookout(const Scene& scene);
    void list_awake(const Scene& scene);

    TimingWheel wheel_;
    std::vector<std::uint64_t> awake_; // a bit for each slot, which sorts them for free
    /// By slot: how far off a stranger could change its mind as of its last visit, or -1. Whatever changes that
    /// between visits wakes it anyway.
    std::vector<std::int16_t> lookouts_;
    bool anybody_awake_ = false;
    std::size_t slot_count_ = 0;
    /// How many more pairs of strangers are worth looking at in this tick. Past that, waking everybody costs less.
    std::int64_t looks_left_ = 0;
    std::vector<Slot> due_;
    std::vector<Rect> views_; // by slot: each player's nine screens, once there are sleepers
};

} // namespace npcsim
