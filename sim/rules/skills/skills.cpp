#include "rules/skills/skills.hpp"

#include "rules/effects/reactions.hpp"
#include "rules/effects/rolling.hpp"
#include "rules/hate/sides.hpp"

namespace npcsim {
namespace {

/// Rolls the effects on the enemies or the allies of `viewer` within a shape, in the order of their ids. `most`, if it
/// is above 0, keeps only so many, the nearest first.
void roll_within(EffectRun& run, const Actor& viewer, const Shape& shape, bool on_allies, std::size_t most) {
    Scene& scene = run.context.scene;
    // A `cast` effect comes back here, so each call uses only the end of the shared list.
    std::vector<ActorHandle>& found = scene.receivers;
    const std::size_t first = found.size();
    const auto add = [&](ActorHandle handle, const Actor& actor) {
        if (shape.covers(actor.cell)) found.push_back(handle);
    };
    if (on_allies) each_ally(scene, viewer, shape.centre(), shape.radius(), add);
    else each_enemy(scene, viewer, shape.centre(), shape.radius(), add);
    const auto sort_by = [&](auto&& rank) {
        std::sort(found.begin() + static_cast<std::ptrdiff_t>(first), found.end(),
                  [&](ActorHandle a, ActorHandle b) { return rank(scene.actor(a)) < rank(scene.actor(b)); });
    };
    if (most > 0 && found.size() - first > most) {
        sort_by([&](const Actor& actor) { return std::pair(squared_distance(shape.centre(), actor.cell), actor.id); });
        found.resize(first + most);
    }
    sort_by([](const Actor& actor) { return actor.id; });
    for (std::size_t i = first; i < found.size(); ++i) {
        run.context.dice.victim = number_of(scene.actor(found[i]).id);
        roll_effects(run, found[i]);
    }
    found.resize(first);
}

bool is_open_to_attack(const Actor& user, const Actor& victim) {
    return victim.can_fight() && is_hostile(user, victim) && !(user.role->is_player() && victim.role->is_player());
}

/// Notes the cells that a skill catches, which no state keeps.
void note_shape(const EffectRun& run, const Shape& shape, int arc) {
    Scene& scene = run.context.scene;
    const Actor& user = scene.actor(run.context.self);
    const Skill& skill = *run.context.skill;
    const auto delay = static_cast<std::int32_t>(std::min<std::int64_t>(run.common.delay.n, max_number));
    if (user.role->shells && !skill.is_support && skill.radius.formula == nullptr && arc == 0 && delay == 0 &&
        run.common.depth == 0)
        return;
    scene.emit(user, {.kind = EventKind::blast,
                      .cell = shape.centre(),
                      .name = skill.name,
                      .amount = shape.radius(),
                      .extra = delay});
    if (arc > 0)
        scene.emit(user, {.kind = EventKind::cone, .cell = shape.towards(), .name = skill.name, .amount = arc});
}

/// Rolls a skill's effects on all whom it catches.
void roll_skill(EffectRun& run, ActorHandle target) {
    const FormulaContext& context = run.context;
    const Skill& skill = *context.skill;
    const Actor& user = context.scene.actor(context.self);
    const bool attacks = skill.deals_hits && !user.immune && (!skill.needs_attack || user.stats().attack_max > 0);
    const bool is_single =
        !skill.radius && (skill.is_support || (skill.target == SkillTarget::enemy && target != no_actor));
    if (is_single) {
        if (skill.is_support || (attacks && is_open_to_attack(user, context.scene.actor(target))))
            roll_effects(run, target);
    } else if (attacks || skill.is_support) {
        const int radius = context(skill.radius);
        const int arc = context.unreported(skill.arc);
        const Shape shape =
            arc > 0 ? cone(user.cell, radius, run.common.cell, user.facing, arc) : Shape(run.common.cell, radius);
        note_shape(run, shape, arc);
        roll_within(run, user, shape, skill.is_support,
                    static_cast<std::size_t>(context.unreported(skill.max_targets)));
    }
    if (!run.has_begun) roll_effects(run, no_actor);
}

EffectRun run_of(const FormulaContext& context, Cell cell, Tick began) {
    const Skill& skill = *context.skill;
    const Period impact = skill.is_basic ? context.scene.actor(context.self).stats().impact
                          : skill.impact ? context.period(skill.impact)
                                         : Period{};
    return {.context = context,
            .common = {.source = context.self,
                       .skill = &skill,
                       .name = skill.name,
                       .cell = cell,
                       .began = began,
                       .delay = impact ? impact.ticks : Ticks{}},
            .effects = skill.effects,
            .is_support = skill.is_support && skill.damage == nullptr};
}

} // namespace

void release(Scene& scene, const SkillCast& cast, bool is_later_pulse) {
    const Skill& skill = *cast.skill;
    const Actor& user = scene.actor(cast.user);
    EffectRun run = run_of(context_of_use(scene, cast.user, skill, cast.target), cast.cell, cast.began);
    roll_skill(run, cast.target);
    if (user.role->shells && !skill.is_support)
        scene.emit(user, {.kind = EventKind::shell, .cell = cast.cell, .name = skill.name, .flag = run.has_hit});
    if (!skill.is_basic && !is_later_pulse) react(scene, cast.user, {ReactsTo::casts, cast.target, &skill});
}

void release_for_effect(const FormulaContext& context, const Impact& impact) {
    if (impact.depth >= max_effect_depth) return;
    const Skill& skill = *impact.effect->skill;
    const bool on_itself = skill.target == SkillTarget::self;
    FormulaContext own = context;
    own.skill = &skill;
    own.target = on_itself ? context.self : impact.receiver;
    own.dice = {context.dice.roller, mix(context.dice.occasion ^ mix(std::uint64_t{context.dice.victim} << 32 |
                                                                     static_cast<std::uint32_t>(impact.effect->name)))};
    EffectRun run = run_of(own, on_itself ? context.scene.actor(context.self).cell : impact.cell, impact.began);
    run.is_support = run.is_support && impact.delivery == Delivery::direct && impact.skill->is_support &&
                     impact.skill->damage == nullptr;
    run.common.delay = {capped_ticks(std::uint64_t{run.common.delay.n} + impact.delay.n)};
    run.common.past_life = impact.past_life;
    run.common.depth = static_cast<std::uint8_t>(impact.depth + 1);
    context.scene.emit(context.scene.actor(context.self), {.kind = EventKind::cast, .name = skill.name});
    roll_skill(run, own.target);
}

void pulse_area(Scene& scene, ActorHandle area, ActorHandle caster) {
    const Actor& actor = scene.actor(area);
    const OptionalState& state = scene.optional_state(area);
    const Effect& effect = *actor.role->area;
    const Skill& skill = scene.content.skill_named(state.warmup.skill);
    const Shape shape = state.warmup.shape(skill, &effect);
    scene.trace(actor).setting(skill.key, "area.radius", shape.radius());
    EffectRun run{.context = {.scene = scene, .self = caster, .skill = &skill, .dice = attack_dice(scene, area)},
                  .common = {.source = caster,
                             .skill = &skill,
                             .name = skill.name,
                             .cell = actor.cell,
                             .delivery = Delivery::area,
                             .past_life = state.identity.past_life},
                  .effects = effect.pulse};
    roll_within(run, actor, shape, false, 0);
}

} // namespace npcsim
