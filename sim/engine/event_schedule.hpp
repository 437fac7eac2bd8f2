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
    std::span<const ActorHandle> due(Scene& scene);

    void restart() {
        wheel_.clear();
        awake_.clear();
        aggro_radii_.clear();
        views_.clear();
        anybody_awake_ = false;
        handle_count_ = 0;
    }

    /// Whether `due` would find nobody.
    [[nodiscard]] bool is_idle(const Scene& scene) const {
        return !anybody_awake_ && scene.dirty.edited.empty() && scene.dirty.placed.empty() &&
               wheel_.is_idle_at(scene.now);
    }

    /// After its visit.
    void sleep_until(const Scene& scene, ActorHandle handle, Tick deadline) {
        const Actor& actor = scene.actor(handle);
        aggro_radii_[handle] =
            static_cast<std::int16_t>(actor.target == ActorId::none && actor.alive() ? actor.role->aggro_radius : -1);
        if (deadline == scene.now + one_tick) wake(handle);
        else wheel_.set(handle, deadline);
    }

private:
    void wake(ActorHandle handle) { wake_if(true, handle); }
    /// For conditions that a branch would guess badly.
    void wake_if(bool condition, ActorHandle handle) {
        awake_[handle / 64] |= static_cast<std::uint64_t>(condition) << handle % 64;
        anybody_awake_ |= condition;
    }
    void make_room(const Scene& scene);
    void wake_for_move(const Scene& scene, ActorHandle handle);
    void wake_for_aggro(const Scene& scene, ActorHandle handle, const SpatialIndex& others, int their_radius);
    void wake_for_view(const Scene& scene, ActorHandle player);
    void wake_all_with_aggro_radius(const Scene& scene);
    void list_awake(const Scene& scene);

    TimingWheel wheel_;
    std::vector<std::uint64_t> awake_; // a bit for each slot, which sorts them for free
    /// By slot: how far off a stranger could change its mind as of its last visit, or -1. Whatever changes that
    /// between visits wakes it anyway.
    std::vector<std::int16_t> aggro_radii_;
    bool anybody_awake_ = false;
    std::size_t handle_count_ = 0;
    /// How many more pairs of strangers are worth looking at in this tick. Past that, waking everybody costs less.
    std::int64_t pair_checks_left_ = 0;
    std::vector<ActorHandle> due_;
    std::vector<Rect> views_; // by slot: each player's nine screens, once there are sleepers
};

} // namespace npcsim
