#include "ai/npc/leash.hpp"

namespace npcsim {
namespace {

/// How far beyond its region an NPC may chase.
constexpr int region_margin = 10;

bool uses_anchor(const Profile& ai) { return ai.leash == Leash::engage || ai.travels(); }

/// A summon's spawn template has no region, so a summon uses the usual leash.
bool is_bound_by_region(const Turn& turn) {
    return turn.profile("leash", turn.ai().leash) == Leash::region && turn.cold_state().spawn->skill == nullptr;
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
    const bool anchored = self.optional_state != 0 && turn.optional_state().tactics.anchored;
    const Cell centre = anchored ? turn.optional_state().tactics.anchor : self.home;
    if (turn.trace)
        turn.trace.number(anchored ? "cells from where the fight began" : "cells from home",
                          distance(self.cell, centre));
    const int leash = std::max(turn.own("pursue_radius", turn.npc().pursue_radius), 1);
    return !within(self.cell, centre, leash - 1);
}

bool is_worth_chasing(const Turn& turn, Cell cell) {
    if (is_bound_by_region(turn)) return turn.cold_state().spawn->region.grown(region_margin).contains(cell);
    return within(turn.self.cell, cell, turn.own("pursue_radius", turn.npc().pursue_radius));
}

Rect roam_bounds(const Turn& turn) {
    const Rect map = turn.scene.grid.bounds();
    return is_bound_by_region(turn) ? turn.cold_state().spawn->region.cut_to(map) : map;
}

Cell place_to_return_to(const Turn& turn) {
    if (!turn.ai().travels()) return turn.self.home;
    return turn.optional_state().tactics.anchored ? turn.optional_state().tactics.anchor : turn.self.cell;
}

} // namespace npcsim
