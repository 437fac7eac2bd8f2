#include "ai/bots/dodging.hpp"

#include "ai/walking.hpp"
#include "rules/hate/hate.hpp"
#include "rules/hate/sides.hpp"
#include "space/foot_search.hpp"
#include "space/sight.hpp"

namespace npcsim {
namespace {

/// The danger from a warm-up or an area, if the bot has noticed it.
std::optional<Shape> noticed_danger(Turn& turn, ActorHandle hazard) {
    const Scene& scene = turn.scene;

    const Actor& source = scene.actor(hazard);
    const Warmup& warmup = scene.optional_state(hazard).warmup;
    if (!is_hostile(turn.self, source)) {
        turn.watch(source.id, Aspects::none); // the source may change sides
        return std::nullopt;
    }

    const Skill& skill = scene.content.skill_named(warmup.skill);
    const bool follows_its_target =
        !skill.radius && skill.target == SkillTarget::enemy && warmup.target != ActorId::none;
    if (source.role->area == nullptr && skill.area == nullptr && (!skill.deals_hits || follows_its_target))
        return std::nullopt;
    if (!turn.reached(warmup.began + turn.own("reaction_ms", turn.stats.reaction).ticks)) return std::nullopt;

    const ActorId caster = source.role->area != nullptr ? scene.master_of(hazard) : source.id;
    Rolls rolls = scene.dice.rolls(turn.self.id, Purpose::dodge, warmup.began.n).about(number_of(caster));
    if (turn.trace.die("dodge", rolls.below(100)) >= turn.own("dodge_percent", turn.stats.dodge_percent))
        return std::nullopt;
    turn.wake_at(warmup.ends() + one_tick);
    turn.watch(source.id, Aspects::casting);
    return warmup.shape(skill, source.role->area);
}

using Dangers = SmallVector<Shape, 4>;

/// The noticed dangers that may cover a cell within `cells` of the bot.
Dangers noticed_dangers(Turn& turn, int cells) {
    SmallVector<ActorHandle, 8> hazards;
    turn.scene.hazards().each_overlapping(Rect::around(turn.self.cell, cells, cells), [&](ActorHandle handle) {
        if (turn.scene.optional_state(handle).warmup.ends() >= turn.now) hazards.push_back(handle);
    });
    if (turn.trace) sort_by_id(turn.scene, hazards);
    Dangers dangers;
    for (const ActorHandle hazard : hazards) {
        if (const std::optional<Shape> danger = noticed_danger(turn, hazard)) dangers.push_back(*danger);
    }
    return dangers;
}

bool is_in(const Dangers& dangers, Cell cell) {
    return std::any_of(dangers.begin(), dangers.end(), [&](const Shape& one) { return one.covers(cell); });
}

/// Between two steps it only matters whether there is a safe cell, and the goal of the last step is usually proof.
bool is_on_the_way_out(Turn& turn) {
    const Cell here = turn.self.cell;
    const Cell goal = turn.cold_state().path_to;
    return !turn.reached(turn.self.step_ready) && turn.scene.grid.has_open(goal) &&
           Rect::around(here, foot_search_radius, foot_search_radius).contains(goal) &&
           !is_in(noticed_dangers(turn, foot_search_radius), goal) && has_clear_line(turn.scene.grid, here, goal);
}

/// Safety is usually a step or two away, so the dangers further off are only looked up if that is needed.
std::optional<Cell> nearest_safe_cell(Turn& turn) {
    for (int cells = 3;; cells = foot_search_radius) {
        const Dangers dangers = noticed_dangers(turn, cells);
        const std::optional<Cell> found =
            nearest_outside(turn.scene.grid, turn.self.cell, {dangers.begin(), dangers.end()});
        if (!found || Rect::around(turn.self.cell, cells, cells).contains(*found)) return found;
        if (noticed_dangers(turn, foot_search_radius).size() == dangers.size()) return found;
    }
}

} // namespace

bool dodge(Turn& turn) {
    // Looking one cell further notes the deadlines for the cell that an idle step may take the bot to.
    if (!turn.stats.run || !is_in(noticed_dangers(turn, 1), turn.self.cell) || is_rooted(turn)) return false;
    turn.watch(Topic::hazards());
    turn.watch(turn.self.id, Aspects::player_steps);
    if (is_on_the_way_out(turn)) return true;
    const std::optional<Cell> safety = nearest_safe_cell(turn);
    if (safety) run_towards(turn, *safety);
    return safety.has_value();
}

bool leads_into_danger(Turn& turn, Cell to) {
    const Dangers dangers = noticed_dangers(turn, 1);
    return is_in(dangers, to) && !is_in(dangers, turn.self.cell);
}

} // namespace npcsim
