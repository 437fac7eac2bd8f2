#include "rules/formulas/context.hpp"

#include "formula/evaluator.hpp"
#include "rules/formulas/inputs.hpp"

namespace npcsim {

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
    try {
        SceneInputs inputs(*this);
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
