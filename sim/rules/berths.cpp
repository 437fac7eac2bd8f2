#include "rules/berths.hpp"

#include "space/sight.hpp"
#include "world/sides.hpp"

namespace npcsim {
namespace {

/// Ranged attackers keep more than this between them, if they can.
constexpr int elbow_room = 3;

std::uint32_t first_slot(const Actor& owner, Claim::Kind kind) {
    return kind == Claim::Kind::defence_slot ? owner.stats().slots + 1 : 1;
}

/// The nearest free slot, usable ones first, or 0.
std::uint32_t take_slot(Scene& scene, const Claim& claim) {
    const Actor& self = scene.actor(claim.slot);
    const Actor& owner = scene.actor(claim.owner);
    if (!has_free_slot(scene, claim.owner, claim.kind)) return 0;
    std::uint32_t best = 0;
    int best_distance = 0;
    const std::uint32_t first = first_slot(owner, claim.kind);
    for (std::uint32_t slot = first; slot < first + owner.stats().slots; ++slot) {
        if (scene.extras(claim.owner).slots.find(slot) != nullptr) continue;
        const std::optional<Cell> cell = slot_cell(scene, self, owner, slot, claim.reach);
        const int how_far = cell ? squared_distance(self.cell, *cell) : max_number;
        if (best != 0 && how_far >= best_distance) continue;
        best = slot;
        best_distance = how_far;
    }
    if (best != 0) scene.edit_extras(claim.owner).slots.at(best).holder = self.id;
    return best;
}

/// Where it first can attack: here, round the obstacle, or along its path.
std::optional<Cell> stopping_point(Scene& scene, const Actor& self, const Actor& target, int reach) {
    const auto will_do = [&](Cell cell) { return can_fire_from(scene, cell, target, reach); };
    if (will_do(self.cell)) return self.cell;
    if (!self.stats().run) return std::nullopt;
    if (within(self.cell, target.cell, reach)) {
        if (const std::optional<Cell> near = nearest_on_foot(scene.grid, self.cell, will_do)) return near;
    }
    std::vector<Cell> path;
    scene.path_finder.find(scene.grid, self.cell, target.cell, path);
    const auto stop = std::find_if(path.begin(), path.end(), will_do);
    return stop != path.end() ? std::optional(*stop) : std::nullopt;
}

/// The goals that other ranged attackers have chosen since the target last moved.
std::vector<Cell> rival_goals(const Scene& scene, const Claim& claim) {
    const Actor& target = scene.actor(claim.owner);
    std::vector<Cell> goals;
    for (const Slot rival : scene.lists(claim.owner).links.haters) {
        const Berth& berth = scene.extras(rival).berth;
        const bool is_current = berth.owner == target.id && berth.owner_cell == target.cell;
        if (rival != claim.slot && is_current && berth.reach > ring_radius(scene.actor(rival), target))
            goals.push_back(berth.stand);
    }
    return goals;
}

// At the very end of its range it cannot back off, and steps aside along that edge instead.
Cell spread_out(const Scene& scene, const Claim& claim, Cell goal) {
    const Actor& target = scene.actor(claim.owner);
    const std::vector<Cell> rivals = rival_goals(scene, claim);
    const auto is_clear = [&](Cell cell, int room) {
        return std::none_of(rivals.begin(), rivals.end(), [&](Cell rival) { return within(cell, rival, room); });
    };
    if (is_clear(goal, elbow_room)) return goal;

    Cell back = goal;
    for (int i = 0; i < elbow_room; ++i) {
        const Cell next = back + steps[direction_to(target.cell, goal)];
        if (scene.grid.can_step(back, next)) back = next;
    }
    if (can_fire_from(scene, back, target, claim.reach) && is_clear(back, elbow_room - 1)) return back;

    const int nearest = std::max(distance(goal, target.cell) - 2, 0);
    const auto is_along_the_edge = [&](Cell cell) {
        return !within(cell, target.cell, nearest) && can_fire_from(scene, cell, target, claim.reach) &&
               is_clear(cell, elbow_room);
    };
    return nearest_on_foot(scene.grid, goal, is_along_the_edge).value_or(goal);
}

void choose_stand(Scene& scene, const Claim& claim, Berth& berth) {
    const Actor& self = scene.actor(claim.slot);
    const Actor& target = scene.actor(claim.owner);
    std::optional<Cell> stand;
    if (claim.kind == Claim::Kind::attack_slot) stand = slot_cell(scene, self, target, berth.slot, claim.reach);
    if (!stand) stand = stopping_point(scene, self, target, claim.reach);
    if (stand && claim.reach > ring_radius(self, target) && self.stats().run) stand = spread_out(scene, claim, *stand);
    berth.stand = stand.value_or(self.cell);
    berth.owner_cell = target.cell;
    berth.reach = claim.reach;
    berth.hopeless = !stand && within(self.cell, target.cell, claim.reach);
}

} // namespace

bool has_free_slot(const Scene& scene, Slot owner, Claim::Kind kind) {
    const Actor& actor = scene.actor(owner);
    const KeyedList<SlotHolder>& taken = scene.extras(owner).slots;
    const auto is_of_kind = [&](const SlotHolder& one) {
        return one.key - first_slot(actor, kind) < static_cast<std::uint32_t>(actor.stats().slots);
    };
    // Walls take slots away, but never the last.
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

void land_claim(Scene& scene, const Claim& claim) {
    const Actor& self = scene.actor(claim.slot);
    const Actor& owner = scene.actor(claim.owner);
    const bool to_attack = claim.kind != Claim::Kind::defence_slot;
    if (!self.alive() || !owner.present() || (to_attack && self.target != owner.id)) return;
    if (scene.extras(claim.slot).berth.owner != owner.id) leave_berth(scene, claim.slot);

    Berth berth = scene.extras(claim.slot).berth;
    berth.owner = owner.id;
    if (claim.kind != Claim::Kind::firing_position) {
        if (berth.slot == 0) berth.slot = take_slot(scene, claim);
        if (berth.slot == 0) return;
    }
    if (to_attack) choose_stand(scene, claim, berth);
    scene.edit_extras(claim.slot).berth = berth;
}

} // namespace npcsim
