#pragma once

// A fast path for the NPCs that wander where no player can see them, which in a large world are most NPCs.
//
// Such an NPC is *parked*: it gets no visits, and its record goes stale. When a player comes near its home, or the
// scene stops running, the NPC catches up on all its walks in one loop. Dice are a pure function of the actor and the
// tick, so the walks are those that its visits would have made.
//
// The invariant: nothing reads or writes a parked NPC. A wanderer stays within `wander_radius` of its home, so it holds
// while no player is within that radius plus the longest sight, in a scene where only sight can find a bystander. The
// hash of each tick includes the walks, so `--paranoid` checks this against `poll`.

#include "engine/event_schedule.hpp"
#include "world/scene.hpp"

#include <optional>

namespace npcsim {

class ParkedWanderers {
public:
    /// Call this before the scene runs from `scene.now` to `last`.
    void begin(const Scene& scene, Tick last);
    /// Whether the actor is parked, or can be. Several threads may call this at once.
    [[nodiscard]] bool would_park(const Scene& scene, ActorHandle handle) const {
        return is_enabled_ && scene.actor(handle).state == State::wander && is_unnoticed(scene, handle);
    }
    /// Call this in place of a visit, if `would_park`.
    void park(const Scene& scene, ActorHandle handle, EventSchedule& schedule);
    /// Call this before a tick's visits. It releases the NPCs that a player has come near.
    void release_noticed(Scene& scene, EventSchedule& schedule) {
        if (is_enabled_ && !scene.dirty.placed.empty() && homes_->size() > 0) release_near_players(scene, schedule);
    }
    /// Releases all NPCs after the scene's last tick. `hashes` ends with that tick's, and gets the NPCs' walks added.
    void finish(Scene& scene, EventSchedule& schedule, std::vector<std::uint64_t>& hashes);

private:
    static constexpr SpatialIndex::Position not_parked = Actor::unindexed;

    [[nodiscard]] bool is_unnoticed(const Scene& scene, ActorHandle handle) const;
    void release_near_players(Scene& scene, EventSchedule& schedule);
    void catch_up(Scene& scene, ActorHandle handle, EventSchedule& schedule, Tick before);
    template <bool Hashes> std::int64_t walk_until(const Scene& scene, Actor& npc, Tick before);

    bool is_enabled_ = false;
    Tick first_;
    int sight_ = 0;                                 // the longest of any actor
    int widest_radius_ = 0;                         // of any parked NPC's wandering
    std::optional<SpatialIndex> homes_;             // of the parked NPCs
    std::vector<SpatialIndex::Position> positions_; // in `homes_`, by handle
    std::vector<ActorHandle> noticed_;              // scratch
    /// By tick from `first_` on: how much more the hash lacks in this tick than in the one before.
    std::vector<std::uint64_t> hash_steps_;
};

} // namespace npcsim
