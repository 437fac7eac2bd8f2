#include "rules/combat_slots/combat_slots.hpp"

#include "rules/hate/sides.hpp"
#include "space/foot_search.hpp"
#include "space/sight.hpp"

namespace npcsim {
namespace {

/// Ranged attackers keep more than this many cells apart, if they can.
constexpr int ranged_spacing = 3;

std::uint32_t first_slot(const Actor& owner, SlotRequest::Kind kind) {
    return kind == SlotRequest::Kind::defence_slot ? owner.stats().slots + 1 : 1;
}

/// Takes the nearest free slot, preferring usable ones. Returns its number, or 0 if none is free.
std::uint32_t take_slot(Scene& scene, const SlotRequest& request) {
    const Actor& self = scene.actor(request.actor);
    const Actor& owner = scene.actor(request.owner);
    if (!has_free_slot(scene, request.owner, request.kind)) return 0;
    std::uint32_t best = 0;
    int best_distance = 0;
    const std::uint32_t first = first_slot(owner, request.kind);
    for (std::uint32_t slot = first; slot < first + owner.stats().slots; ++slot) {
        if (scene.optional_state(request.owner).slots.find(slot) != nullptr) continue;
        const std::optional<Cell> cell = slot_cell(scene, self, owner, slot, request.reach);
        const int how_far = cell ? squared_distance(self.cell, *cell) : max_number;
        if (best != 0 && how_far >= best_distance) continue;
        best = slot;
        best_distance = how_far;
    }
    if (best == 0) return 0;
    scene.edit_optional_state(request.owner).slots.at(best).holder = self.id;
    scene.announce(request.owner);
    return best;
}

/// The first cell from which the NPC can attack: its own, one round the obstacle, or one along its path.
std::optional<Cell> stopping_point(Scene& scene, const Actor& self, const Actor& target, int reach) {
    const auto has_shot = [&](Cell cell) { return can_fire_from(scene, cell, target, reach); };
    if (has_shot(self.cell)) return self.cell;
    if (!self.stats().run) return std::nullopt;
    if (within(self.cell, target.cell, reach)) {
        if (const std::optional<Cell> near = nearest_on_foot(scene.grid, self.cell, has_shot)) return near;
    }
    std::vector<Cell>& path = scene.path_cells;
    scene.walks.path_finder.find(scene.grid, self.cell, target.cell, path);
    const auto stop = std::find_if(path.begin(), path.end(), has_shot);
    return stop != path.end() ? std::optional(*stop) : std::nullopt;
}

/// The positions that other ranged attackers have chosen since the target last moved.
std::vector<Cell> rival_goals(const Scene& scene, const SlotRequest& request) {
    const Actor& target = scene.actor(request.owner);
    std::vector<Cell> goals;
    for (const ActorHandle rival : scene.combat_lists(request.owner).links.haters) {
        const CombatSlot& combat_slot = scene.optional_state(rival).combat_slot;
        const bool is_current = combat_slot.owner == target.id && combat_slot.owner_cell == target.cell;
        if (rival != request.actor && is_current && combat_slot.reach > ring_radius(scene.actor(rival), target))
            goals.push_back(combat_slot.position);
    }
    return goals;
}

// Moves a ranged attacker's goal away from other attackers. An attacker at the very end of its range cannot back off,
// so it steps sideways along the edge of the range.
Cell spread_out(const Scene& scene, const SlotRequest& request, Cell goal) {
    const Actor& target = scene.actor(request.owner);
    const std::vector<Cell> rivals = rival_goals(scene, request);
    const auto is_clear = [&](Cell cell, int room) {
        return std::none_of(rivals.begin(), rivals.end(), [&](Cell rival) { return within(cell, rival, room); });
    };
    if (is_clear(goal, ranged_spacing)) return goal;

    Cell back = goal;
    for (int i = 0; i < ranged_spacing; ++i) {
        const Cell next = back + steps[direction_to(target.cell, goal)];
        if (scene.grid.can_step(back, next)) back = next;
    }
    if (can_fire_from(scene, back, target, request.reach) && is_clear(back, ranged_spacing - 1)) return back;

    const int nearest = std::max(distance(goal, target.cell) - 2, 0);
    const auto is_along_the_edge = [&](Cell cell) {
        return !within(cell, target.cell, nearest) && can_fire_from(scene, cell, target, request.reach) &&
               is_clear(cell, ranged_spacing);
    };
    return nearest_on_foot(scene.grid, goal, is_along_the_edge).value_or(goal);
}

void choose_position(Scene& scene, const SlotRequest& request, CombatSlot& combat_slot) {
    const Actor& self = scene.actor(request.actor);
    const Actor& target = scene.actor(request.owner);
    std::optional<Cell> position;
    if (request.kind == SlotRequest::Kind::attack_slot)
        position = slot_cell(scene, self, target, combat_slot.number, request.reach);
    if (!position) position = stopping_point(scene, self, target, request.reach);
    if (position && request.reach > ring_radius(self, target) && self.stats().run)
        position = spread_out(scene, request, *position);
    combat_slot.position = position.value_or(self.cell);
    combat_slot.owner_cell = target.cell;
    combat_slot.reach = request.reach;
    combat_slot.no_clear_line = !position && within(self.cell, target.cell, request.reach);
}

} // namespace

bool has_free_slot(const Scene& scene, ActorHandle owner, SlotRequest::Kind kind) {
    const Actor& actor = scene.actor(owner);
    const KeyedList<SlotHolder>& taken = scene.optional_state(owner).slots;
    const auto is_of_kind = [&](const SlotHolder& one) {
        return one.key - first_slot(actor, kind) < static_cast<std::uint32_t>(actor.stats().slots);
    };
    // Walls take slots away, but never the last slot.
    const auto held = std::count_if(taken.begin(), taken.end(), is_of_kind);
    const int slots = actor.stats().slots;
    int open = 0;
    for (int i = 0; i < slots && open <= held; ++i) {
        const Cell cell = ring_cell(actor.cell, actor.stats().slot_radius + actor.stats().size, i, slots);
        open += scene.grid.has_open(cell) && has_clear_line(scene.grid, cell, actor.cell) ? 1 : 0;
    }
    return held < std::max(open, std::min(slots, 1));
}

std::optional<Cell> slot_cell(const Scene& scene, const Actor& self, const Actor& owner, std::uint32_t slot,
                              int radius) {
    const int count = std::max(owner.stats().slots, 1);
    const Cell cell = ring_cell(owner.cell, radius, static_cast<int>((slot - 1) % count), count);
    const bool usable =
        scene.grid.has_open(cell) && can_reach(scene, self, cell) && has_clear_line(scene.grid, cell, owner.cell);
    return usable ? std::optional(cell) : std::nullopt;
}

bool can_fire_from(const Scene& scene, Cell cell, const Actor& target, int reach) {
    return within(cell, target.cell, reach) && has_clear_line(scene.grid, cell, target.cell);
}

void apply_slot_request(Scene& scene, const SlotRequest& request) {
    const Actor& self = scene.actor(request.actor);
    const Actor& owner = scene.actor(request.owner);
    const bool to_attack = request.kind != SlotRequest::Kind::defence_slot;
    if (!self.alive() || !owner.present() || (to_attack && self.target != owner.id)) return;
    if (scene.optional_state(request.actor).combat_slot.owner != owner.id) release_combat_slot(scene, request.actor);

    CombatSlot combat_slot = scene.optional_state(request.actor).combat_slot;
    combat_slot.owner = owner.id;
    if (request.kind != SlotRequest::Kind::firing_position) {
        if (!combat_slot.is_held()) combat_slot.number = take_slot(scene, request);
        if (!combat_slot.is_held()) return;
    }
    if (to_attack) choose_position(scene, request, combat_slot);
    scene.edit_optional_state(request.actor).combat_slot = combat_slot;
}

} // namespace npcsim
