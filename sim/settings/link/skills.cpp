#include "settings/link/skills.hpp"

#include <fmt/format.h>

namespace npcsim {
namespace {

/// Decides from the shorthand whether the skill is for the caster's own side.
bool is_support_by_shorthand(const Skill& skill, const Status* status) {
    const Skill::Shorthand& keys = skill.shorthand;
    if (skill.target != SkillTarget::self || keys.area_life) return skill.target == SkillTarget::ally;
    return keys.heal || keys.summon_npc || (status != nullptr && (!skill.radius || !status->is_harmful()));
}

void check_shorthand(const Builder& builder, const Skill& skill) {
    const Skill::Shorthand& keys = skill.shorthand;
    if (keys.heal && !skill.is_support)
        builder.error(skill, "heal", R"(needs target = "ally", or "self" without an area)");
    if (keys.taunt && skill.is_support) builder.error(skill, "taunt", "needs a skill that strikes enemies");
    if (skill.target == SkillTarget::ally && !keys.heal && keys.status.empty() && !keys.summon_npc)
        builder.error(skill, "target", "is ally, but it does nothing for one. Give it heal or status.");
    if (keys.area_life ? keys.area_life.formula == nullptr && keys.area_life.constant < 1000
                       : static_cast<bool>(keys.area_radius))
        builder.error(skill, "area.life_ms", "must be at least 1000, since an area strikes once a second");
    if (!keys.summon_npc && (keys.summon_count.constant != 1 || keys.summon_max || keys.summon_outlives_master))
        builder.error(skill, "summon.npc", "is missing. Say which NPC type it summons.");
}

/// The effects of one hit: damage, and then the taunt and the status.
std::vector<Effect> implied_hit(const Skill& skill, const DamageType* type, const Status* status) {
    std::vector<Effect> effects{implied_effect(skill, EffectAction::damage)};
    effects.back().damage_type = type;
    if (skill.shorthand.taunt)
        effects.emplace_back(implied_effect(skill, EffectAction::taunt)).taunt_time = skill.shorthand.taunt_time;
    if (status != nullptr) effects.emplace_back(implied_effect(skill, EffectAction::status)).status = status;
    return effects;
}

/// Turns the keys `area`, `summon`, `status`, `heal` and `taunt`, and the hit itself, into effects.
void expand_shorthand(const Builder& builder, Skill& skill, const DamageType* type, bool may_be_in_flight) {
    const Skill::Shorthand& keys = skill.shorthand;
    const Status* status = keys.status.empty()
                               ? nullptr
                               : builder.look_up(builder.content.statuses, "status", keys.status, skill, "status");
    skill.is_support = is_support_by_shorthand(skill, status);
    skill.deals_hits = !skill.is_support && !keys.area_life && !keys.summon_npc;
    skill.needs_attack = !skill.is_support && (type == nullptr || type->uses_attack);
    skill.taunts = keys.taunt;
    check_shorthand(builder, skill);

    std::vector<Effect>& effects = skill.implied_effects;
    if (skill.deals_hits) effects = implied_hit(skill, type, status);
    if (keys.area_life) {
        Effect& area = effects.emplace_back(implied_effect(skill, EffectAction::area));
        std::tie(area.radius, area.life, area.pulse) =
            std::tuple(keys.area_radius, keys.area_life, implied_hit(skill, type, status));
    }
    if (keys.summon_npc) {
        Effect& summon = effects.emplace_back(implied_effect(skill, EffectAction::summon));
        std::tie(summon.npc, summon.count, summon.max, summon.outlives_master) =
            std::tuple(keys.summon_npc, keys.summon_count, keys.summon_max, keys.summon_outlives_master);
    }
    if (skill.is_support && status != nullptr)
        effects.emplace_back(implied_effect(skill, EffectAction::status)).status = status;
    if (skill.is_support && keys.heal)
        effects.emplace_back(implied_effect(skill, EffectAction::heal)).amount = RealAmount{
            .constant = to_real(keys.heal.constant), .formula = keys.heal.formula, .row = &skill, .key = "heal"};
    for (Effect& effect : effects)
        register_effect(builder, effect, builder.origin(skill, effect.is(EffectAction::summon) ? "summon.npc" : ""),
                        may_be_in_flight);
}

void check_unused_shorthand(const Builder& builder, const Skill& skill) {
    const Skill::Shorthand& keys = skill.shorthand;
    for (const auto& [key, is_unused] : {std::pair{"heal", static_cast<bool>(keys.heal)},
                                         {"taunt", keys.taunt && !skill.taunts},
                                         {"status", !keys.status.empty()},
                                         {"area.life_ms", keys.area_life && skill.area == nullptr},
                                         {"summon.npc", keys.summon_npc && skill.summon == nullptr}}) {
        if (is_unused)
            builder.diagnostics.warn(
                "keys are hidden by effects", builder.origin(skill, key),
                fmt::format(
                    "{}.{} does nothing, since the skill does exactly its effects. Add an effect for it, or remove it.",
                    skill.key, key));
    }
}

void link_costs(const Site& site, Skill& skill) {
    for (auto& [name, cost] : skill.written_costs) {
        const std::string key = "cost." + name;
        const Resource* resource = site.look_up(site.builder.content.resources, "resource", name, key);
        compile(site, key, cost, for_costs);
        if (resource == nullptr) continue;
        cost.key = site.builder.row_of(skill).find(key)->key->name.c_str();
        skill.costs.emplace_back(resource, cost);
        site.builder.content.referenced.insert(resource->key);
    }
}

void link_skill(const Builder& builder, Skill& skill, bool may_be_in_flight) {
    const Site site{builder, skill};
    skill.id = skill.name;
    compile_amounts(site, skill, [](std::string_view key) {
        return key == "range" || key == "radius" || key == "arc" || key == "area.radius" ? for_ranges : for_decisions;
    });
    check_keys_read(site, skill);
    link_costs(site, skill);
    set_values(builder.content, skill, skill.written_values);
    const DamageType* type = damage_type_of(builder, skill, skill.damage_type_name);
    if (skill.placeholder) skill.own_effects.emplace();
    if (skill.own_effects)
        link_effects({.builder = builder, .row = skill, .damage_type = type, .defaults = &skill.shorthand},
                     *skill.own_effects);
    else expand_shorthand(builder, skill, type, may_be_in_flight);
    skill.effects = skill.own_effects ? *skill.own_effects : skill.implied_effects;
    summarise(skill);
    if (skill.own_effects) check_unused_shorthand(builder, skill);

    if (!skill.radius && skill.arc) builder.error(skill, "arc", "needs a radius, which is the length of the cone");
    if (!skill.radius && skill.max_targets.constant > 1)
        builder.error(skill, "max_targets", "needs a radius within which to find them");
    if (skill.channel.constant > 0 && skill.channel.constant < skill.pulse.constant)
        builder.error(
            skill, "channel_ms",
            fmt::format("is under pulse_ms ({}), so it would end before its first pulse", skill.pulse.constant));
}

} // namespace

void set_values(const Content& content, Skill& skill, const ByName<RealAmount>& written) {
    const std::vector<std::string>& names = content.skill_value_names;
    for (const auto& [name, value] : written) {
        const auto place = static_cast<std::size_t>(std::lower_bound(names.begin(), names.end(), name) - names.begin());
        skill.values.resize(std::max(skill.values.size(), place + 1));
        skill.values[place] = value.formula != nullptr ? word_value(value.formula->text()) : value.constant;
    }
}

void check_keys_read(const Site& site, const Skill& skill) {
    std::vector<std::pair<const char*, const Formula*>> keys;
    bool any_reads = false;
    skill.each_number([&](const char* key, const Amount* amount) {
        const bool reads_keys = amount != nullptr && reads(amount->formula, Reads::skill_key);
        keys.emplace_back(key, reads_keys ? amount->formula.get() : nullptr);
        any_reads = any_reads || reads_keys;
    });
    for (std::size_t i = 0; any_reads && i < keys.size(); ++i) {
        if (keys[i].second == nullptr) continue;
        keys[i].second->each_input([&](FormulaInput input) {
            if (input.code == index_of(Reads::skill_key) && keys[input.index].second != nullptr)
                site.error(keys[i].first, fmt::format("reads skill.{}, which reads a key of the skill itself, and that "
                                                      "could go round in a circle. Use a named part.",
                                                      keys[input.index].first));
        });
    }
}

void link_basic_attack(const Builder& builder, Skill& skill, const Definition* owner, const DamageType* type,
                       std::vector<Effect>* effects) {
    skill.key = owner != nullptr ? owner->key + ".attack" : "the plain blow";
    if (owner != nullptr) skill.id = builder.register_path(skill.key);
    skill.is_basic = skill.deals_hits = skill.needs_attack = true;
    if (effects != nullptr) {
        link_effects({.builder = builder, .row = *owner, .list = "attack_effects", .damage_type = type}, *effects);
    } else {
        skill.implied_effects = implied_hit(skill, type, nullptr);
        register_effect(builder, skill.implied_effects.front(), {}, true);
    }
    skill.effects = effects != nullptr ? *effects : skill.implied_effects;
    summarise(skill);
}

void link_skills(const Builder& builder) {
    Content& content = builder.content;
    link_basic_attack(builder, content.basic_attack, nullptr, damage_type_of(builder, content.rules, ""), nullptr);
    // A `cast` effect can put any skill's effects in flight. Without such a delay they need no names in the state.
    const auto has_own_attack = [](const auto& row) { return row.loadout.attack_effects.has_value(); };
    const bool has_flights = std::any_of(content.skills.begin(), content.skills.end(),
                                         [](const Skill& skill) { return static_cast<bool>(skill.impact); }) ||
                             std::any_of(content.npc_types.begin(), content.npc_types.end(), has_own_attack) ||
                             std::any_of(content.player_groups.begin(), content.player_groups.end(), has_own_attack);
    for (Skill& skill : content.skills) link_skill(builder, skill, has_flights);
}

} // namespace npcsim
