#include "world/modified_roles.hpp"

#include <functional>

namespace npcsim {

Tick ModifiedRoles::gather(const Content& content, const OptionalState& state, Tick now) {
    Tick first_end;
    for (const StatusInstance& instance : state.statuses) {
        const Status& status = *content.named<Status>(instance.status());
        if (instance.until <= now || status.modifiers.empty()) continue;
        if (!first_end) adjustments_.assign(content.slots.size(), {});
        first_end = first_end ? std::min(first_end, instance.until) : instance.until;
        const auto stacks = std::min(instance.stacks, instance.most_stacks(status));
        for (const Modifier& modifier : status.modifiers) {
            const ModifierOperand* stored = state.modifier_operands.find(numbered(modifier.name, instance.number));
            const Real operand = modifier.operand.formula != nullptr && stored != nullptr
                                     ? to_real(stored->millionths) / 1e6
                                     : modifier.operand.constant;
            Adjustment& adjustment = adjustments_[modifier.slot];
            adjustment.is_used = true;
            if (modifier.kind == Modifier::Kind::set) adjustment.set = operand;
            if (modifier.kind == Modifier::Kind::add) adjustment.sum += operand * stacks;
            // The limit keeps the product finite.
            for (std::uint32_t i = 0; modifier.kind == Modifier::Kind::multiply && i < stacks; ++i)
                adjustment.factor = std::clamp(adjustment.factor * operand, -0x1p400, 0x1p400);
        }
    }
    return first_end;
}

const Role& ModifiedRoles::role_for(const Content& content, const Role& base, ActorHandle handle,
                                    const OptionalState& state, Tick now) {
    const Tick first_end = gather(content, state, now);
    if (!first_end) return base;
    if (handle >= copies_.size()) copies_.resize(handle + 1);
    if (copies_[handle] == nullptr) copies_[handle] = std::make_unique<Copy>();
    Copy& copy = *copies_[handle];
    if (first_end != never && (copy.next_end <= now || first_end < copy.next_end)) {
        copy.next_end = first_end;
        ends_.emplace_back(first_end, handle);
        std::push_heap(ends_.begin(), ends_.end(), std::greater{});
    }
    base.loadout->sheet.adjust(content.slots, adjustments_, copy.values);
    copy.stats = *base.stats;
    write_stats(copy.stats, copy.values, content.tick_length());
    copy.role = base;
    copy.role.original = &base;
    copy.role.stats = &copy.stats;
    copy.role.values = copy.values;
    copy.role.derive(content.tick_length());
    return copy.role;
}

ActorHandle ModifiedRoles::take_ended() {
    std::pop_heap(ends_.begin(), ends_.end(), std::greater{});
    const ActorHandle handle = ends_.back().second;
    ends_.pop_back();
    return handle;
}

void ModifiedRoles::clear() {
    ends_.clear();
    for (const std::unique_ptr<Copy>& copy : copies_) {
        if (copy != nullptr) copy->next_end = {};
    }
}

} // namespace npcsim
