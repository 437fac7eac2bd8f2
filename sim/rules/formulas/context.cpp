#include "rules/formulas/context.hpp"

#include "formula/evaluator.hpp"
#include "rules/formulas/inputs.hpp"

namespace npcsim {
namespace {

/// Null if the formula is to be worked out as it is. That goes for one that somebody waits on, because its reads set
/// the watches.
const Formula* specialised_form(const FormulaContext& context, const Formula& formula) {
    Scene& scene = context.scene;
    const bool is_one_read = formula.routines.size() == 1 && formula.routines.front().code.size() <= 2;
    if (context.waiter.wake != nullptr || is_one_read || context.self == no_actor ||
        !scene.specialised_formulas.enabled)
        return nullptr;
    const Role* self = scene.actor(context.self).role;
    const Role* target = context.target != no_actor ? scene.actor(context.target).role : nullptr;
    if (self->original != nullptr || (target != nullptr && target->original != nullptr)) return nullptr;
    return scene.specialised_formulas.find(scene.content,
                                           {&formula, self, target, context.skill, scene.attackers_of(context.target)});
}

} // namespace

DiceKey next_status_dice(Scene& scene, ActorHandle bearer) {
    // The top bit keeps these occasions apart from the numbers of attacks.
    const std::uint64_t life = std::uint64_t{1} << 31 | scene.cold_state(bearer).lives;
    return {scene.actor(bearer).id, life << 32 | ++scene.edit_optional_state(bearer).rotation.rolls};
}

void FormulaContext::report(const Definition* row, const char* key, std::int64_t value) const {
    if (row != nullptr) trace.setting(row->key, key, value);
}

bool FormulaContext::rolls_under(Real percent, Name place, const char* what) const {
    if (percent <= 0 || percent >= 100) return percent > 0;
    Rolls rolls = dice.rolls(scene, Purpose::formula).about(static_cast<std::uint32_t>(place));
    const Real die = die_as_percent(rolls.below(percent_die));
    trace.die(what, static_cast<std::int64_t>(die));
    return die < percent;
}

Real FormulaContext::evaluate(const Formula& formula) const {
    SceneInputs inputs(*this);
    if (const Formula* shorter = trace ? nullptr : specialised_form(*this, formula)) {
        try {
            const std::optional<Real> constant = shorter->constant();
            return constant && is_finite(*constant) ? *constant : npcsim::evaluate(*shorter, inputs);
        } catch (const FormulaFault&) {
            // The original has the same fault, and the texts to name it by.
        }
    }
    try {
        if (!trace) [[likely]]
            return npcsim::evaluate(formula, inputs);
        Workings workings(scene.content.names);
        const Real result = npcsim::evaluate(formula, inputs, &workings);
        for (auto& [key, line] : workings.lines) {
            if (key != formula.key()) trace.setting(key);
            trace.line(Fact::Kind::formula, std::move(line));
        }
        return result;
    } catch (const FormulaFault& fault) {
        stop_for(fault, scene, self);
    }
}

} // namespace npcsim
