#include "ai/npc/leash.hpp"

#include "ai/targets.hpp"
#include "rules/combat_slots/combat_slots.hpp"

namespace npcsim {
namespace {

/// How far beyond its region an NPC may chase.
constexpr int region_margin = 10;

bool uses_anchor(const Profile& ai) { return ai.leash == Leash::engage || ai.has_moving_post(); }

/// A summon has no region, and a pet that has travelled has left its region behind. Both use the usual leash.
bool is_bound_by_region(const Turn& turn) {
    if (turn.profile("leash", turn.ai().leash) != Leash::region) return false;
    const Spawn& spawn = *turn.cold_state().spawn;
    return spawn.effect == nullptr && spawn.scene == turn.scene.plan.index;
}

} // namespace

void set_leash_anchor(Turn& turn) {
    if (!uses_anchor(turn.ai()) || turn.optional_state().tactics.anchored) return;
    Tactics& tactics = turn.edit_optional_state().tactics;
    tactics.anchored = true;
    tactics.anchor = turn.self.cell;
}

bool is_at_end_of_leash(const Turn& turn) {
    const Actor& self = turn.self;
    if (is_bound_by_region(turn)) {
        const Rect& region = turn.cold_state().spawn->region;
        const Cell gap = self.cell - region.clamp(self.cell);
        return turn.trace.number("cells outside its region", std::max(std::abs(gap.x), std::abs(gap.y))) >
               region_margin;
    }
    if (turn.ai().leash == Leash::target) {
        const int leash = turn.own("pursue_radius", turn.stats.pursue_radius);
        const ActorHandle target = target_handle(turn);
        return target != no_actor && !within(self.cell, turn.scene.actor(target).cell, leash) &&
               !in_attack_range(self, turn.scene.actor(target));
    }
    const bool anchored = self.optional_state != 0 && turn.optional_state().tactics.anchored;
    const Cell centre = anchored ? turn.optional_state().tactics.anchor : self.home;
    if (turn.trace)
        turn.trace.number(anchored ? "cells from where the fight began" : "cells from home",
                          distance(self.cell, centre));
    const int leash = std::max(turn.own("pursue_radius", turn.stats.pursue_radius), 1);
    return !within(self.cell, centre, leash - 1);
}

bool is_worth_chasing(const Turn& turn, Cell cell) {
    if (is_bound_by_region(turn)) return turn.cold_state().spawn->region.grown(region_margin).contains(cell);
    return within(turn.self.cell, cell, turn.own("pursue_radius", turn.stats.pursue_radius));
}

Rect roam_bounds(const Turn& turn) {
    const Rect map = turn.scene.grid.bounds();
    return is_bound_by_region(turn) ? turn.cold_state().spawn->region.cut_to(map) : map;
}

bool is_near_master(const Actor& follower, const Actor& master) {
    constexpr int gap = 2;
    return within(follower.cell, master.cell, ring_radius(follower, master) + gap);
}

std::optional<Cell> place_by_master(const Turn& turn) {
    const ActorHandle handle =
        turn.ai().peace == Peace::follow ? turn.scene.find(turn.scene.master_of(turn.handle)) : no_actor;
    if (handle == no_actor) return std::nullopt;
    // A dead player stays where it fell until it respawns.
    const Actor& master = turn.scene.actor(handle);
    if (master.role->is_player() ? master.offline : !master.alive()) return std::nullopt;
    return is_near_master(turn.self, master) ? turn.self.cell : master.cell;
}

Cell place_to_return_to(const Turn& turn) {
    if (turn.ai().return_by == ReturnBy::stay) return turn.self.cell;
    if (!turn.ai().has_moving_post()) return turn.self.home;
    if (const std::optional<Cell> place = place_by_master(turn)) return *place;
    return turn.optional_state().tactics.anchored ? turn.optional_state().tactics.anchor : turn.self.cell;
}

} // namespace npcsim
