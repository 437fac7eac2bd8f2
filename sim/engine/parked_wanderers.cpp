#include "engine/parked_wanderers.hpp"

#include "ai/states/wander.hpp"
#include "core/error.hpp"

#include <numeric>
#include <utility>

namespace npcsim {
namespace {

int longest_sight(const Scene& scene) {
    return std::max({scene.wake_filter().npc_aggro_radius, scene.wake_filter().player_aggro_radius, 0});
}

/// Whether the NPC will do nothing but wander, for as long as it sees no player and no player sees it.
bool only_wanders(const Scene& scene, ActorHandle handle) {
    const Actor& npc = scene.actor(handle);
    return npc.optional_state == 0 && npc.alive() && npc.role->has_routine_visits && npc.due && !npc.regen_due &&
           npc.role->ai->leash != Leash::region && within(npc.home, npc.cell, npc.stats().wander_radius) &&
           (npc.combat_lists == 0 || scene.combat_lists(handle).unused());
}

/// Distances are rounded down, so their sum may be one short.
int noticing_radius(int wander_radius, int sight) { return wander_radius + sight + 1; }

/// Where the players' sight covers the map several times over, NPCs would be released as soon as they are parked.
bool has_room_to_park(const Scene& scene) {
    const std::int64_t side = 2 * longest_sight(scene) + 1;
    return scene.plan.player_count * side * side < std::int64_t{2} * scene.grid.width() * scene.grid.height();
}

} // namespace

void ParkedWanderers::begin(const Scene& scene, Tick last) {
    // Parking pays only if an NPC then misses several visits.
    constexpr Ticks shortest_run{64};
    // Without a sink, somebody wants each move in its order.
    is_enabled_ = scene.event_sink != nullptr && last - scene.now >= shortest_run && has_room_to_park(scene) &&
                  !scene.content.reaches_bystanders && scene.plan.triggers.empty() && scene.minions().all().empty() &&
                  !scene.wake_filter().npcs_fight_npcs && scene.journal.tracking() != Tracking::changes &&
                  scene.tracers == nullptr;
    if (!is_enabled_) return;
    first_ = scene.now;
    sight_ = longest_sight(scene);
    widest_radius_ = 0;
    if (!homes_) homes_.emplace(scene.grid.width(), scene.grid.height(), scene.plan.npc_count);
    positions_.resize(scene.handle_count(), not_parked);
    hash_steps_.assign(scene.journal.active() ? (last - first_).n + 2 : 0, 0);
}

bool ParkedWanderers::is_unnoticed(const Scene& scene, ActorHandle handle) const {
    const Actor& npc = scene.actor(handle);
    const int radius = noticing_radius(npc.stats().wander_radius, sight_);
    return radius <= max_radius && !scene.players().any_within(npc.home, radius) && only_wanders(scene, handle);
}

// The schedule may wake everybody, and so an NPC that is parked already.
void ParkedWanderers::park(const Scene& scene, ActorHandle handle, EventSchedule& schedule) {
    if (positions_[handle] != not_parked) return;
    const Actor& npc = scene.actor(handle);
    widest_radius_ = std::max(widest_radius_, npc.stats().wander_radius);
    positions_[handle] = homes_->insert(handle, npc.id, npc.home);
    schedule.sleep_until(scene, handle, never);
}

void ParkedWanderers::release_near_players(Scene& scene, EventSchedule& schedule) {
    // Catching up adds to the list, but only NPCs.
    for (std::size_t i = 0, count = scene.dirty.placed.size(); i < count; ++i) {
        const Actor& player = scene.actor(scene.dirty.placed[i]);
        if (!player.role->is_player() || !player.present()) continue;
        homes_->each_within(player.cell, noticing_radius(widest_radius_, sight_), [&](ActorHandle handle, Cell home) {
            if (within(home, player.cell, noticing_radius(scene.actor(handle).stats().wander_radius, sight_)))
                noticed_.push_back(handle);
        });
        for (const ActorHandle handle : noticed_) {
            const SpatialIndex::Position position = positions_[handle];
            positions_[homes_->erase(scene.actor(handle).home, position)] = position;
            catch_up(scene, handle, schedule, scene.now);
        }
        noticed_.clear();
    }
}

void ParkedWanderers::finish(Scene& scene, EventSchedule& schedule, std::vector<std::uint64_t>& hashes) {
    if (!std::exchange(is_enabled_, false)) return;
    for (ActorHandle handle = 0; handle < positions_.size(); ++handle) {
        if (positions_[handle] != not_parked) catch_up(scene, handle, schedule, scene.now + one_tick);
    }
    homes_->clear();
    if (!scene.journal.active()) return;
    scene.journal.end_tick(scene);
    std::partial_sum(hash_steps_.begin(), hash_steps_.end(), hash_steps_.begin());
    const auto first = hashes.end() - (scene.now - first_).n - 1;
    std::transform(first, hashes.end(), hash_steps_.begin(), first, std::plus{});
}

void ParkedWanderers::catch_up(Scene& scene, ActorHandle handle, EventSchedule& schedule, Tick before) {
    positions_[handle] = not_parked;
    Actor npc = scene.actor(handle);
    ensure(npc.state == State::wander && only_wanders(scene, handle), "nothing touches a parked NPC");
    scene.unlisted_moves +=
        scene.journal.active() ? walk_until<true>(scene, npc, before) : walk_until<false>(scene, npc, before);
    // The scene moves the NPC itself, to keep its index right.
    const Cell cell = std::exchange(npc.cell, scene.actor(handle).cell);
    scene.edit_self(handle) = npc;
    scene.place(handle, cell);
    schedule.set_timer(handle, npc.due);
}

/// Returns the number of moves.
template <bool Hashes>
[[gnu::flatten]] std::int64_t ParkedWanderers::walk_until(const Scene& scene, Actor& npc, Tick before) {
    const Dice dice = scene.dice;
    const auto digest_now = [&] { return Hashes ? record_digest(scene.plan.name_hash, npc.id, 0, npc) : 0; };
    const std::uint64_t stale_digest = digest_now();
    std::uint64_t digest = stale_digest;
    std::int64_t moves = 0;
    while (npc.due < before) {
        const Tick now = npc.due;
        const Wander::Walk walk =
            Wander::roll_walk(scene.grid, npc, now, dice.rolls(npc.id, Purpose::wander, now.n), {});
        npc.due = walk.next_try;
        if (walk.is_possible) {
            npc.cell = walk.to;
            npc.facing = walk.facing;
            npc.step_ready = walk.step_ready;
            ++moves;
        }
        if constexpr (Hashes) {
            const std::uint64_t old_digest = std::exchange(digest, digest_now());
            hash_steps_[(now - first_).n] += digest - old_digest;
        }
    }
    // From this tick on, the journal knows of the change.
    if constexpr (Hashes) hash_steps_[(before - first_).n] -= digest - stale_digest;
    return moves;
}

} // namespace npcsim
