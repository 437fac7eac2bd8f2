#include "ai/bots/dodging.hpp"

#include "ai/walking.hpp"
#include "rules/hate/hate.hpp"
#include "rules/hate/sides.hpp"
#include "space/sight.hpp"

namespace npcsim {
namespace {

/// The danger from a warm-up or an area, if the bot has noticed it.
std::optional<Shape> noticed_danger(Turn& turn, ActorHandle hazard) {
    const Scene& scene = turn.scene;

    const Actor& source = scene.actor(hazard);
    const Warmup& warmup = scene.optional_state(hazard).warmup;
    if (warmup.ends() < turn.now || source.role->is_player()) return std::nullopt;
    if (!is_hostile(turn.self, source)) {
        turn.watch(source.id); // the source may change sides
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
    return warmup.shape(skill, source.role->area);
}

/// The noticed dangers that may cover a cell within `cells` of the bot.
std::vector<Shape> noticed_dangers(Turn& turn, int cells) {
    std::vector<ActorHandle> hazards;
    turn.scene.hazards().each_overlapping(Rect::around(turn.self.cell, cells, cells),
                                          [&](ActorHandle handle) { hazards.push_back(handle); });
    if (turn.trace) sort_by_id(turn.scene, hazards);
    std::vector<Shape> dangers;
    for (const ActorHandle hazard : hazards) {
        if (const std::optional<Shape> danger = noticed_danger(turn, hazard)) dangers.push_back(*danger);
    }
    return dangers;
}

bool is_in(const std::vector<Shape>& dangers, Cell cell) {
    return std::any_of(dangers.begin(), dangers.end(), [&](const Shape& one) { return one.covers(cell); });
}

/// Safety is usually a step or two away, so the dangers further off are only looked up if that is needed.
std::optional<Cell> nearest_safe_cell(Turn& turn) {
    for (int cells = 3;; cells = foot_search_radius) {
        const std::vector<Shape> dangers = noticed_dangers(turn, cells);
        const std::optional<Cell> found =
            nearest_on_foot(turn.scene.grid, turn.self.cell, [&](Cell cell) { return !is_in(dangers, cell); });
        if (!found || Rect::around(turn.self.cell, cells, cells).contains(*found)) return found;
    }
}

} // namespace

bool dodge(Turn& turn) {
    // Looking one cell further notes the deadlines for the cell that an idle step may take the bot to.
    if (!turn.stats.run || !is_in(noticed_dangers(turn, 1), turn.self.cell) || is_rooted(turn)) return false;
    turn.wake_next_tick();
    const std::optional<Cell> safety = nearest_safe_cell(turn);
    if (safety) run_towards(turn, *safety);
    return safety.has_value();
}

bool leads_into_danger(Turn& turn, Cell to) {
    const std::vector<Shape> dangers = noticed_dangers(turn, 1);
    return is_in(dangers, to) && !is_in(dangers, turn.self.cell);
}

} // namespace npcsim
