#include "ai/bots/dodging.hpp"

#include "ai/walking.hpp"
#include "rules/hate/hate.hpp"
#include "space/sight.hpp"

namespace npcsim {
namespace {

struct Danger {
    Cell centre;
    int radius = 0;
};

std::vector<Danger> noticed_dangers(const Turn& turn) {
    const Scene& scene = turn.scene;
    const PlayerGroup& group = *turn.role.players;
    std::vector<Danger> dangers;
    for (const ActorHandle handle : scene.hazards()) {
        const Actor& source = scene.actor(handle);
        const Warmup& warmup = scene.optional_state(handle).warmup;
        if (warmup.lands < turn.now || source.role->is_player() || !is_hostile(turn.self, source)) continue;
        const Skill& skill = scene.content.skill_named(warmup.skill);
        const bool follows_its_target = skill.deals_hits() && skill.radius == 0 && skill.target == SkillTarget::enemy &&
                                        warmup.target != ActorId::none;
        if ((!skill.deals_hits() && !skill.area.life) || follows_its_target ||
            turn.now < warmup.began + turn.own("reaction_ms", group.reaction).ticks)
            continue;
        const ActorId caster = source.role->area != nullptr ? scene.master_of(handle) : source.id;
        Rolls rolls = scene.dice.rolls(turn.self.id, Purpose::dodge, warmup.began.n).about(number_of(caster));
        if (turn.trace.die("dodge", rolls.below(100)) < turn.own("dodge_percent", group.dodge_percent))
            dangers.push_back({warmup.cell, skill.spread()});
    }
    return dangers;
}

bool is_in(const std::vector<Danger>& dangers, Cell cell) {
    return std::any_of(dangers.begin(), dangers.end(),
                       [&](const Danger& one) { return within(one.centre, cell, one.radius); });
}

} // namespace

bool dodge(Turn& turn) {
    const std::vector<Danger> dangers = noticed_dangers(turn);
    if (!turn.stats.run || !is_in(dangers, turn.self.cell) || is_rooted(turn)) return false;
    const std::optional<Cell> safety =
        nearest_on_foot(turn.scene.grid, turn.self.cell, [&](Cell cell) { return !is_in(dangers, cell); });
    if (safety) run_towards(turn, *safety);
    return safety.has_value();
}

bool leads_into_danger(const Turn& turn, Cell to) {
    const std::vector<Danger> dangers = noticed_dangers(turn);
    return is_in(dangers, to) && !is_in(dangers, turn.self.cell);
}

} // namespace npcsim
