#include "rules/skills/warmups.hpp"

#include "rules/hate/sides.hpp"
#include "rules/pacing/pacing.hpp"
#include "rules/skills/skills.hpp"
#include "rules/summons/summons.hpp"
#include "rules/timers.hpp"
#include "space/sight.hpp"

namespace npcsim {
namespace {

bool is_own_skill(const Actor& actor, const Skill& skill) {
    const auto is_it = [&](const SkillOption& option) { return option.skill == &skill; };
    const Loadout& loadout = *actor.role->loadout;
    return std::any_of(loadout.skills.begin(), loadout.skills.end(), is_it) ||
           std::any_of(loadout.priority.begin(), loadout.priority.end(), is_it);
}

/// The checks on a warm-up that is about to land. Each returns why the skill fizzles, or `Reason::none`.
class LandingChecks {
public:
    LandingChecks(Scene& scene, const SkillCast& cast)
        : scene_(scene), cast_(cast), skill_(*cast.skill), caster_(scene.actor(cast.user)),
          warmup_(scene.optional_state(cast.user).warmup),
          ordered_(warmup_.ordered || (!caster_.role->is_player() && !is_own_skill(caster_, skill_))) {}

    [[nodiscard]] Reason first_failure() const {
        // An order made no checks at its start. It fails only if its one target can no longer be hit or helped.
        if (ordered_) return is_aimed() && affects_only_target() ? check_target() : Reason::none;
        for (const auto check :
             {&LandingChecks::check_caster, &LandingChecks::check_target, &LandingChecks::check_range,
              &LandingChecks::check_line, &LandingChecks::check_effect}) {
            if (const Reason reason = (this->*check)(); reason != Reason::none) return reason;
        }
        return Reason::none;
    }

private:
    [[nodiscard]] bool is_aimed() const { return skill_.needs_target() && warmup_.target != ActorId::none; }
    [[nodiscard]] bool affects_only_target() const {
        return !skill_.radius && skill_.area == nullptr && skill_.summon == nullptr;
    }

    /// A gun fires wherever it stands.
    [[nodiscard]] Reason check_caster() const {
        if (caster_.role->noncombatant) return Reason::changed;
        return caster_.immune && !skill_.is_support && !caster_.role->shells ? Reason::safe_zone : Reason::none;
    }

    [[nodiscard]] Reason check_target() const {
        if (!is_aimed()) return Reason::none;
        if (cast_.target == no_actor || warmup_.target_lost) return Reason::target_gone;
        const Actor& target = scene_.actor(cast_.target);
        if (!target.present() || target.role->noncombatant) return Reason::target_gone;
        if (skill_.is_support) return Reason::none;
        if (!is_hostile(caster_, target)) return Reason::target_gone;
        return is_valid_enemy(caster_, target) ? Reason::none : Reason::safe_zone;
    }

    /// A cell cannot move, and only a player can get far from it during a warm-up, by a teleport.
    [[nodiscard]] Reason check_range() const {
        const bool has_body = cast_.target != no_actor;
        const bool size_is_known = has_body || warmup_.target == ActorId::none;
        if (!is_aimed() && (!caster_.role->is_player() || skill_.is_support || !size_is_known)) return Reason::none;
        const Cell cell = is_aimed() ? scene_.actor(cast_.target).cell : cast_.cell;
        const int sizes = caster_.stats().size + (has_body ? scene_.actor(cast_.target).stats().size : 0);
        const int reach = caster_.role->range_of(skill_) + sizes + warmup_range_leeway;
        if (caster_.role->is_in_range(caster_.cell, cell, reach)) return Reason::none;
        const Trace trace = scene_.trace(caster_);
        trace.number("cells to the target", distance(caster_.cell, cell));
        trace.number("cells of reach with the leeway", reach);
        return Reason::out_of_range;
    }

    [[nodiscard]] Reason check_line() const {
        const bool needs_line = is_aimed() && !skill_.is_support && !caster_.role->is_player() &&
                                caster_.role->ai->fight == Fight::tactical;
        return needs_line && !has_clear_line(scene_.grid, caster_.cell, scene_.actor(cast_.target).cell)
                   ? Reason::line_blocked
                   : Reason::none;
    }

    /// Only a plain summon or a plain heal can have nothing left to do.
    [[nodiscard]] Reason check_effect() const {
        if (skill_.own_effects || skill_.area != nullptr || (skill_.is_support && skill_.status != nullptr))
            return Reason::none;
        bool is_useless = skill_.summon != nullptr && skill_.heal == nullptr &&
                          room_to_summon(context_of_use(scene_, cast_.user, skill_, cast_.target), *skill_.summon) <= 0;
        if (skill_.heal != nullptr && affects_only_target() && cast_.target != no_actor)
            is_useless = !scene_.actor(cast_.target).has_hp_below(100);
        return is_useless ? Reason::no_effect : Reason::none;
    }

    Scene& scene_;
    const SkillCast& cast_;
    const Skill& skill_;
    const Actor& caster_;
    const Warmup& warmup_;
    bool ordered_;
};

/// The skill that the caster is warming up at `target`, or null.
const Skill* skill_aimed_at(const Scene& scene, ActorHandle caster, ActorId target) {
    const Warmup& warmup = scene.optional_state(caster).warmup;
    if (warmup.ends() < scene.now || warmup.target != target) return nullptr;
    const Skill& skill = scene.content.skill_named(warmup.skill);
    return skill.needs_target() ? &skill : nullptr;
}

void lose_if_no_longer_ally(Scene& scene, ActorHandle caster, ActorHandle target) {
    const Skill* skill = skill_aimed_at(scene, caster, scene.actor(target).id);
    if (skill != nullptr && skill->is_support && !is_ally(scene, scene.actor(caster), scene.actor(target)))
        scene.edit_optional_state(caster).warmup.target_lost = true;
}

/// Returns whether the skill lands.
bool land_or_fizzle(Scene& scene, ActorHandle caster, bool is_later_pulse) {
    const Warmup& warmup = scene.optional_state(caster).warmup;
    const SkillCast cast{caster, &scene.content.skill_named(warmup.skill), warmup.cell, scene.find(warmup.target),
                         warmup.began};
    const Reason reason = LandingChecks(scene, cast).first_failure();
    if (reason == Reason::none) release(scene, cast, is_later_pulse);
    else
        scene.emit(scene.actor(caster),
                   {.kind = EventKind::fizzle, .reason = reason, .other = warmup.target, .name = cast.skill->name});
    return reason == Reason::none;
}

Tick next_pulse(const Content& content, const Warmup& warmup) {
    const std::int64_t ms = (warmup.pulses + std::int64_t{1}) * std::max(warmup.pulse_ms, 1);
    const std::int64_t late_ms = std::clamp(warmup.channel_late_us / 1000, 0, content.run.tick_ms);
    return warmup.lands + content.ticks(Millis{std::max<std::int64_t>(ms - late_ms, 1)});
}

void break_cast(Scene& scene, const Impact& cause) {
    const Name skill = scene.content.skill_named(scene.optional_state(cause.receiver).warmup.skill).name;
    scene.edit_optional_state(cause.receiver).warmup = {};
    if (const Rules& rules = scene.content.rules;
        scene.trace(scene.actor(cause.receiver))
            .setting(rules.key, "broken_cast_frees_turn", rules.broken_cast_frees_turn)) {
        scene.edit_optional_state(cause.receiver).rotation.locked_until = {};
        scene.edit_self(cause.receiver).attack_ready = next_think(scene, cause.receiver, scene.now + one_tick);
    }
    scene.wake(cause.receiver);
    scene.emit(
        scene.actor(cause.source),
        {.kind = EventKind::interrupt, .other = scene.actor(cause.receiver).id, .name = skill, .detail = cause.name});
}

const Skill* skill_being_cast(const Scene& scene, ActorHandle caster) {
    return is_casting(scene, caster) ? &scene.content.skill_named(scene.optional_state(caster).warmup.skill) : nullptr;
}

} // namespace

void apply_warmup(Scene& scene, const SkillCast& cast) {
    const Actor& caster = scene.actor(cast.user);
    const Skill& skill = *cast.skill;
    const FormulaContext context = context_of_use(scene, cast.user, skill, cast.target);
    const ActorId target = cast.target != no_actor ? scene.actor(cast.target).id : ActorId::none;
    const bool could_fail_checks = caster.immune || (skill.needs_target() && target != ActorId::none);
    Warmup warmup{.skill = skill.id,
                  .target = target,
                  .cell = cast.cell,
                  .began = scene.now,
                  .lands = scene.now,
                  .ordered = cast.ordered && could_fail_checks && is_own_skill(caster, skill),
                  .end_late_us = cast.late_us};
    const auto end_after = [&](Tick start, std::int32_t ms) {
        return restart_timer(scene.content, start, start, microseconds(ms), warmup.end_late_us);
    };
    if (cast.warmup_ms > 0) warmup.lands = end_after(scene.now, cast.warmup_ms);
    if (cast.channel_ms > 0) {
        warmup.channel_late_us = warmup.end_late_us;
        warmup.channel_ends = end_after(warmup.lands, cast.channel_ms);
        warmup.pulse_ms = context(skill.pulse);
    }
    warmup.radius = context.unreported(skill.spread()) - skill.spread().constant;
    warmup.arc = skill.area == nullptr ? context.unreported(skill.arc) : 0;
    if (warmup.arc > 0) std::tie(warmup.origin, warmup.facing) = std::pair(caster.cell, caster.facing);
    scene.edit_optional_state(cast.user).warmup = warmup;
    scene.add_hazard(cast.user);
    scene.dependents.add(scene, cast.user);
    scene.wake(cast.user, Aspects::casting);
    scene.emit(caster, {.kind = EventKind::warmup, .other = target, .cell = cast.cell, .name = skill.name});
}

Tick run_warmup(Scene& scene, ActorHandle caster) {
    const Warmup& warmup = scene.optional_state(caster).warmup;
    if (warmup.ends() < scene.now) return never;
    if (!warmup.channel_ends) {
        if (warmup.lands == scene.now) land_or_fizzle(scene, caster, false);
        return warmup.lands > scene.now ? warmup.lands : never;
    }
    while (true) {
        const Tick pulse = next_pulse(scene.content, warmup);
        if (pulse > scene.now) return warmup.channel_ends > scene.now ? std::min(pulse, warmup.channel_ends) : never;
        // Each pulse has the dice of a new attack.
        OptionalState& state = scene.edit_optional_state(caster);
        ++scene.edit_cold_state(caster).attacks;
        if (scene.content.skill_named(warmup.skill).is_support) ++state.ai_memory.support_casts;
        if (land_or_fizzle(scene, caster, state.warmup.pulses++ > 0)) continue;
        scene.intents.channel_ends.push_back(caster);
        return never;
    }
}

void apply_channel_end(Scene& scene, ActorHandle caster) {
    if (scene.optional_state(caster).warmup.began < scene.now) scene.edit_optional_state(caster).warmup = {};
    scene.wake(caster);
}

void apply_interrupt(Scene& scene, const Impact& impact) {
    const Skill* skill = skill_being_cast(scene, impact.receiver);
    if (skill == nullptr || !skill->interruptible) return;
    break_cast(scene, impact);
    if (impact.amount <= 0) return;
    Tick& locked_until = scene.edit_optional_state(impact.receiver).rotation.locked_until;
    locked_until = std::max(locked_until, scene.now + scene.content.ticks(Millis{impact.amount}));
}

void break_cast_on_damage(Scene& scene, const Impact& hit) {
    if (const Skill* skill = skill_being_cast(scene, hit.receiver); skill != nullptr && skill->breaks_on_damage)
        break_cast(scene, hit);
}

void lose_as_warmup_target(Scene& scene, ActorId target) {
    for (const ActorHandle caster : scene.dependents.of(scene, target)) {
        if (skill_aimed_at(scene, caster, target) != nullptr)
            scene.edit_optional_state(caster).warmup.target_lost = true;
    }
}

void lose_former_allies(Scene& scene, ActorHandle changed) {
    for (const ActorHandle caster : scene.dependents.of(scene, scene.actor(changed).id))
        lose_if_no_longer_ally(scene, caster, changed);
    if (const ActorHandle target = scene.find(scene.optional_state(changed).warmup.target); target != no_actor)
        lose_if_no_longer_ally(scene, changed, target);
}

} // namespace npcsim
