#include "content/stat_sheet.hpp"

#include "formula/evaluator.hpp"

namespace npcsim {
namespace {

struct SheetInputs : PlainInputs {
    const StatSheet& sheet;
    std::span<const Real> values;
    const Skill* skill;

    [[nodiscard]] Real read(FormulaInput input) const {
        switch (static_cast<Reads>(input.code)) {
        case Reads::slot: return values[input.index];
        case Reads::is_player: return from_bool(sheet.is_player);
        case Reads::rank: return sheet.rank;
        case Reads::npc_type: return sheet.npc_type;
        default: return skill->value_at(input.index);
        }
    }
};

/// Additions come first, then factors, then one rounding. A fraction that was there before is not rounded away.
Real adjusted(const Slot& slot, Real value, const Adjustment& adjustment) {
    if (!adjustment.is_used) return value;
    const Real sum = adjustment.set.value_or(value) + adjustment.sum;
    if (slot.stat != nullptr && !slot.stat->values.empty()) return sum;
    const bool stays_whole = slot.stat != nullptr && !slot.stat->fractional && round_down(sum) == round_up(sum);
    return fit_to_slot(slot, stays_whole ? round_down(sum * adjustment.factor) : sum * adjustment.factor);
}

} // namespace

Real StatSheet::evaluate(const Formula& formula, std::span<const Real> slot_values, const Skill* skill) const {
    return npcsim::evaluate(formula, SheetInputs{{}, *this, slot_values, skill});
}

void StatSheet::adjust(std::span<const Slot> slots, std::span<const Adjustment> adjustments,
                       std::vector<Real>& result) const {
    result.resize(values.size());
    for (std::size_t slot = 0; slot < values.size(); ++slot)
        result[slot] = adjusted(slots[slot], values[slot], adjustments[slot]);
    for (const auto& [slot, formula] : derivations)
        result[slot] = adjusted(slots[slot], fit_to_slot(slots[slot], evaluate(*formula, result)), adjustments[slot]);
    // Where a modifier moves one end of the damage roll past the other, the other follows.
    if (result[attack_min_slot] <= result[attack_max_slot]) return;
    if (result[attack_max_slot] < values[attack_max_slot] || result[attack_max_slot] == 0)
        result[attack_min_slot] = result[attack_max_slot];
    else result[attack_max_slot] = result[attack_min_slot];
}

Real fit_to_slot(const Slot& slot, Real value) {
    if (slot.range) return to_real(to_whole(value, slot.range->min, slot.range->max));
    constexpr Real largest = 0x1p52;
    return std::clamp(value, -largest, largest);
}

void write_stats(Stats& stats, std::span<const Real> values, Millis tick_length) {
    const Real* value = values.data();
    Stats::all_keys(stats, [&]<class T>(const char*, T& member, const char*, Range = {}) {
        const auto number = static_cast<std::int32_t>(*value++);
        if constexpr (!std::is_same_v<T, Period>) member = number;
        else if (member.ms != number) member = {number, timer_ticks(Millis{number}, tick_length)};
    });
}

} // namespace npcsim
