#pragma once

// The `events` schedule. It picks the actors to visit, so that a tick's cost depends on what happens in it and not on
// the size of the world.
//
// A visit that finds nothing to do writes nothing. So waking too many actors is only slow, while waking too few is a
// fault, which `--paranoid` finds. An actor is woken when:
// - a deadline that its last turn noted has come;
// - something was done to it, or lands on it;
// - an actor that it hates, or that targets it, has moved;
// - it has moved, other than in an idle walk;
// - it has an aggro radius, and an actor of the other side is within that radius after either has moved;
// - it can be dormant, and a player has entered or left its nine screens;
// - anything else that it has read has changed: see world/watches.hpp.
// The schedule holds no state of the world: after a restore, it wakes everybody.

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

    /// The first tick from now on in which `due` may find somebody, or `limit` if that is sooner.
    Tick next_busy_tick(Scene& scene, Tick limit) {
        if (!scene.dirty.awaited.empty()) take_awaited(scene);
        const bool is_busy = anybody_awake_ || !scene.dirty.edited.empty() || !scene.dirty.placed.empty();
        return is_busy ? scene.now : wheel_.next_due(scene.now, limit);
    }

    /// Call this after an actor's visit, with the deadline that the visit returned.
    void sleep_until(const Scene& scene, ActorHandle handle, Tick deadline) {
        const Actor& actor = scene.actor(handle);
        aggro_radii_[handle] =
            static_cast<std::int16_t>(actor.target == ActorId::none && actor.alive() ? actor.role->aggro_radius : -1);
        if (deadline == scene.now + one_tick) wake(handle);
        else wheel_.set(handle, deadline);
    }

private:
    void wake(ActorHandle handle) { wake_if(true, handle); }
    /// Wakes without a branch, for conditions that are hard to predict.
    void wake_if(bool condition, ActorHandle handle) {
        awake_[handle / 64] |= static_cast<std::uint64_t>(condition) << handle % 64;
        anybody_awake_ |= condition;
    }
    void make_room(const Scene& scene);
    void take_awaited(Scene& scene);
    void wake_for_move(const Scene& scene, ActorHandle handle);
    void wake_for_aggro(const Scene& scene, ActorHandle handle, const SpatialIndex& others, int their_radius);
    void start_tracking_views(const Scene& scene);
    void wake_for_view(const Scene& scene, ActorHandle player);
    void wake_all_with_aggro_radius(const Scene& scene);
    void list_awake(const Scene& scene);

    TimingWheel wheel_;
    std::vector<std::uint64_t> awake_; // a bit for each handle, which keeps the handles sorted
    /// By handle: the actor's aggro radius as of its last visit, or -1. Anything that changes the radius between visits
    /// also wakes the actor.
    std::vector<std::int16_t> aggro_radii_;
    bool anybody_awake_ = false;
    std::size_t handle_count_ = 0;
    /// How many more pairs of actors to test for aggro in this tick. Past that number, waking everybody is cheaper.
    std::int64_t pair_checks_left_ = 0;
    std::vector<ActorHandle> due_;
    std::vector<Rect> views_; // by handle: each player's nine screens, once any NPC can be dormant
};

} // namespace npcsim
