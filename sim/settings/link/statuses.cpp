#include "settings/link/effects.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

namespace npcsim {
namespace {

void check_shorthand(const Builder& builder, const Status& status) {
    // A status may be a mere mark for formulas to test, but these two keys would then do nothing.
    if (!status.kind && (status.amount || status.percent.constant != 100))
        builder.error(status, "effect", "is missing. Say what the status does.");
    const bool is_fixed = status.percent.formula == nullptr;
    if (status.kind == StatusKind::slow && is_fixed && status.percent.constant > 100)
        builder.error(status, "percent", "is the speed that is left, so for slow it is at most 100");
    if (status.kind == StatusKind::haste && is_fixed && status.percent.constant < 100)
        builder.error(status, "percent",
                      "is the new speed, so for haste it is at least 100: 150 is half as fast again");
}

/// A passive lasts for life, whatever its `duration_ms`, and an effect may give a status another. So the default
/// duration is no error, even where it is spelled out, as it is in a recording.
void check_period(const Builder& builder, const Status& status) {
    const bool is_own_duration = !status.has_formulas || status.duration.constant != Status{}.duration.constant;
    if (!status.is_periodic() || !is_own_duration || status.duration.formula != nullptr ||
        status.duration.constant >= status.period.constant)
        return;
    builder.error(status, "duration_ms",
                  fmt::format("is under {}, so it would end before its first {}", status.period.constant,
                              status.period.constant == 1000 ? "second" : "period"));
}

/// Turns the key `effect` into blocks, a scale or a periodic effect.
void expand_shorthand(Status& status) {
    switch (*status.kind) {
    case StatusKind::stun: status.blocks = all_blocked; break;
    case StatusKind::root: status.blocks = bit_of(Blocked::move); break;
    case StatusKind::slow:
    case StatusKind::haste: status.scales = Scaled::speed; break;
    case StatusKind::attack: status.scales = Scaled::attack; break;
    case StatusKind::defense: status.scales = Scaled::defense; break;
    default:
        Effect effect =
            implied_effect(status, status.kind == StatusKind::damage ? EffectAction::damage : EffectAction::heal);
        effect.amount = RealAmount{.constant = to_real(status.amount.constant),
                                   .formula = status.amount.formula,
                                   .row = &status,
                                   .key = "amount"};
        effect.is_plain = true;
        status.effects.push_back(std::move(effect));
    }
}

void link_modifier(const Builder& builder, Status& status, const std::string& name, std::string_view text) {
    const Site site{builder, status};
    const std::string key = "modifiers." + name;
    const auto slot = builder.slots_by_name.find(name);
    if (slot == builder.slots_by_name.end()) {
        std::vector<std::string> known;
        known.reserve(builder.slots_by_name.size());
        for (const auto& [other, index] : builder.slots_by_name) known.push_back(other);
        const bool is_resource = builder.slots_by_name.contains("max_" + name);
        return site.error(
            key, "names no number key or stat. " +
                     (is_resource ? fmt::format("The size of the pool is max_{}.", name) : suggestion(name, known)));
    }
    text = trimmed(text);
    Modifier modifier{.kind = text.starts_with('*')   ? Modifier::Kind::multiply
                              : text.starts_with('=') ? Modifier::Kind::set
                                                      : Modifier::Kind::add,
                      .slot = slot->second,
                      .operand = {}};
    const std::string operand(modifier.kind == Modifier::Kind::add ? text : trimmed(text.substr(1)));
    if (const Stat* stat = builder.content.slots[modifier.slot].stat; stat != nullptr && !stat->values.empty()) {
        modifier.kind = Modifier::Kind::set;
        modifier.operand.constant = word_for_stat(site, key, *stat, operand).value_or(0);
    } else if (operand.ends_with('%')) {
        site.error(key, fmt::format(R"(is "{}", which could be points or a factor. Write "+25" or "*1.25".)", text));
    } else {
        bind_amount(modifier.operand, operand);
        compile(site, key, modifier.operand, for_statuses);
        modifier.operand.key = "modifiers";
        if (modifier.operand.formula != nullptr) modifier.name = builder.register_path(site.path(key));
    }
    builder.content.slots[modifier.slot].is_modified = true;
    builder.content.has_modifiers = true;
    status.modifiers.push_back(std::move(modifier));
}

void link_blocks(const Builder& builder, Status& status) {
    for (const std::string& text : status.block_words) {
        if (const std::optional<Blocked> what = from_word<Blocked>(lower_case(text))) status.blocks |= bit_of(*what);
        else builder.error(status, "blocks", fmt::format("has '{}', and may have only move, attack and skills", text));
    }
}

void link_reactions(const Builder& builder, Status& status, const DamageType* damage_type) {
    const EffectOwner owner{builder, status, "reactions", for_statuses, damage_type};
    for (std::size_t i = 0; i < status.reactions.size(); ++i) {
        Reaction& reaction = status.reactions[i];
        const Site site{builder, status, "reactions", i};
        if (!reaction.when) site.error("when", "is missing. Say what the bearer reacts to, such as \"hits\".");
        compile(site, "cooldown_ms", reaction.cooldown, for_statuses);
        if (link_effect(owner, reaction, i)) register_effect(builder, reaction, site.origin(), true);
        builder.content.has_reactions = true;
    }
}

void link_status(const Builder& builder, Status& status) {
    Content& content = builder.content;
    compile_amounts({builder, status}, status, [](std::string_view key) {
        return key == "until" ? Allowed{.skill_values = true, .moment = true, .source = true} : for_statuses;
    });
    check_shorthand(builder, status);
    // A formula that comes to no time at all means that the status is resisted.
    status.duration.range.min = 0;
    const DamageType* damage_type = damage_type_of(builder, status, "");
    status.has_formulas = !status.effects.empty() || status.absorb || status.until;
    for (const Amount* amount : {&status.percent, &status.amount, &status.duration, &status.max_stacks, &status.period})
        status.has_formulas = status.has_formulas || amount->formula != nullptr;
    link_effects({builder, status, "effects", for_statuses, damage_type, nullptr, true}, status.effects);
    if (status.kind) expand_shorthand(status);
    link_blocks(builder, status);
    for (const auto& [name, text] : status.modifier_texts) link_modifier(builder, status, name, text);
    for (const Modifier& modifier : status.modifiers)
        status.has_formulas = status.has_formulas || modifier.operand.formula != nullptr;
    link_reactions(builder, status, damage_type);
    check_period(builder, status);

    for (const Effect& effect : status.effects) {
        status.damages = status.damages || effect.is(EffectAction::damage);
        status.heals = status.heals || (effect.is(EffectAction::heal) && effect.on == Recipient::target);
    }
    const bool weakens =
        status.kind == StatusKind::slow ||
        (status.scales != Scaled::nothing && status.percent.formula == nullptr && status.percent.constant < 100);
    if (!status.harmful) status.harmful = status.blocks != 0 || status.damages || weakens;
    content.scales_speed = content.scales_speed || status.scales == Scaled::speed;
    content.scales_defense = content.scales_defense || status.scales == Scaled::defense;
    content.has_until = content.has_until || status.until;
}

/// The instances of a `per_source` status take the names that follow its own.
void check_room_for_instances(const Builder& builder) {
    std::map<Name, const Status*> by_name;
    for (const Status& status : builder.content.statuses) by_name[status.name] = &status;
    for (auto one = by_name.begin(); one != by_name.end(); ++one) {
        const auto next = std::next(one);
        const std::uint64_t limit =
            next != by_name.end() ? static_cast<std::uint32_t>(next->first) : std::uint64_t{1} << 32;
        if (one->second->per_source && limit - static_cast<std::uint32_t>(one->first) < max_status_sources)
            builder.error(*one->second, "per_source",
                          "cannot be used, as the status's name happens to hash close to another's. Rename it.");
    }
}

} // namespace

void link_statuses(const Builder& builder) {
    Content& content = builder.content;
    builder.name_rows(content.statuses);
    builder.name_rows(content.skills);
    for (Status& status : content.statuses) link_status(builder, status);
    check_room_for_instances(builder);
    if (!content.has_modifiers) return;
    for (const Slot& slot : content.slots) content.names.try_emplace(slot.name, slot.text);
}

} // namespace npcsim
