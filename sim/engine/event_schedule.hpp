#pragma once

// The `events` schedule. It picks the actors to visit, so that a tick's cost depends on what happens in it and not on
// the size of the world.
//
// A visit that finds nothing to do writes nothing. So waking too many actors is only slow, while waking too few is a
// fault, which `--paranoid` finds. An actor is woken when:
// - a deadline that its last turn noted has come;
// - something was done to it;
// - something lands on it, which by itself calls for no decision;
// - an actor that it hates, or that targets it, has moved;
// - it has moved, other than in an idle walk;
// - it has an aggro radius, and an actor of the other side is within that radius after either has moved;
// - it can be dormant, and a player has entered or left its nine screens;
// - anything else that it has read has changed: see world/watches.hpp.
// The schedule holds no state of the world: after a restore, it wakes everybody.

#include "engine/awake_set.hpp"
#include "engine/for_each.hpp"
#include "engine/timing_wheel.hpp"
#include "world/scene.hpp"

#include <span>

namespace npcsim {

class EventSchedule {
public:
    /// The actors to visit in this tick, by id.
    std::span<const ActorHandle> due(Scene& scene, const ForEach& for_each);

    void restart() {
        wheel_.clear();
        awake_.clear();
        sleepers_.clear();
        views_.clear();
        handle_count_ = 0;
    }

    /// The first tick from now on in which `due` may find somebody, or `limit` if that is sooner.
    Tick next_busy_tick(Scene& scene, Tick limit) {
        if (!scene.dirty.awaited.empty()) take_awaited(scene);
        const bool is_busy = !awake_.empty() || !scene.dirty.edited.empty() || !scene.dirty.placed.empty();
        return is_busy ? scene.now : wheel_.next_due(scene.now, limit);
    }

    /// Call this after an actor's visit, with the deadline that the visit returned.
    void sleep_until(const Scene& scene, ActorHandle handle, Tick deadline) {
        note_visit(scene.actor(handle), handle, deadline);
        if (deadline == scene.now + one_tick) awake_.add(handle);
        else wheel_.set(handle, deadline);
    }
    /// The same, if the actor's timer already stands at the deadline. Several threads may call this at once.
    bool try_to_sleep_on(const Scene& scene, ActorHandle handle, Tick deadline) {
        note_visit(scene.actor(handle), handle, deadline);
        return wheel_.deadline_of(handle) == deadline;
    }
    /// Whether an actor is due only because something lands on it, and so has nothing to decide before `deadline_of`.
    [[nodiscard]] bool only_receives(ActorHandle handle) const { return sleepers_[handle].only_receives; }
    [[nodiscard]] Tick deadline_of(ActorHandle handle) const { return sleepers_[handle].deadline; }
    /// Moves an actor's timer between its visits. The deadline may be in the tick that is about to begin.
    void set_timer(ActorHandle handle, Tick deadline) { wheel_.set(handle, sleepers_[handle].deadline = deadline); }

private:
    /// What the schedule knows of an actor as of its last visit. Anything that changes this also wakes the actor.
    struct Sleeper {
        Tick deadline;
        std::int16_t aggro_radius = -1;
        bool only_receives = false;
    };

    void note_visit(const Actor& actor, ActorHandle handle, Tick deadline) {
        const int radius = actor.target == ActorId::none && actor.alive() ? actor.role->aggro_radius : -1;
        sleepers_[handle] = {deadline, static_cast<std::int16_t>(radius)};
    }
    void make_room(const Scene& scene);
    void take_awaited(Scene& scene);
    void wake_for_all_moves(const Scene& scene, const ForEach& for_each);
    void wake_for_moves(const Scene& scene, std::span<const ActorHandle> movers, int player_radius,
                        AwakeSet& awake) const;
    int wake_for_aggro(const Scene& scene, ActorHandle handle, const SpatialIndex& others, int their_radius,
                       AwakeSet& awake) const;
    void wake_players_that_see(const Scene& scene);
    void start_tracking_views(const Scene& scene);
    void wake_for_view(const Scene& scene, ActorHandle player);
    ActorHandle* sort_by_id(const Scene& scene, ActorHandle* end);

    TimingWheel wheel_;
    AwakeSet awake_;
    std::vector<AwakeSet> awake_by_part_; // scratch, for the moves of a crowd
    std::vector<Sleeper> sleepers_;       // by handle
    std::size_t handle_count_ = 0;
    std::vector<ActorHandle> due_; // has room for all handles
    std::vector<Rect> views_;      // by handle: each player's nine screens, once any NPC can be dormant
};

} // namespace npcsim
