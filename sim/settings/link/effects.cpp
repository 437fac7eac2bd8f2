#include "settings/link/effects.hpp"

#include <fmt/format.h>

namespace npcsim {
namespace {

/// The keys that an action needs, and those that it may have besides. Every action may have `on`, `if`,
/// `chance_percent` and `tag`.
struct ActionKeys {
    std::vector<std::string_view> needed;
    std::vector<std::string_view> optional;
};

const ActionKeys& keys_of_action(EffectAction action) {
    static const std::array<ActionKeys, count_of<EffectAction>> table{
        {{{}, {"amount", "damage_type"}},
         {{"amount"}, {}},
         {{"amount"}, {}},
         {{"resource", "amount"}, {}},
         {{"status"}, {"stacks", "duration_ms"}},
         {{}, {"status", "count"}},
         {{}, {"lockout_ms"}},
         {{}, {"taunt_ms"}},
         {{"npc"}, {"count", "max", "outlives_master"}},
         {{"life_ms"}, {"radius", "amount", "damage_type", "status"}},
         {{"cells"}, {}},
         {{"cells"}, {}},
         {{}, {"cells"}},
         {{"skill"}, {}}}};
    return table.at(index_of(action));
}

void check_arguments(const Effect& effect) {
    const ActionKeys& keys = keys_of_action(*effect.action);
    const ArgumentCheck check{fmt::format("the action '{}'", word(*effect.action))};
    const auto is_among = [](std::string_view key, const std::vector<std::string_view>& list) {
        return std::find(list.begin(), list.end(), key) != list.end();
    };
    Effect::keys(effect, [&]<class T>(const char* key, const T& member, const char*, Range = {}) {
        if (is_among(key, {"action", "on", "if", "chance_percent", "tag"})) return;
        if constexpr (is_optional<T>)
            check(key, member.has_value(), is_among(key, keys.needed), is_among(key, keys.optional));
        if constexpr (std::is_same_v<T, std::string>)
            check(key, !member.empty(), is_among(key, keys.needed), is_among(key, keys.optional));
    });
    if (effect.is(EffectAction::dispel) && effect.status_name.empty() == effect.tag.empty())
        throw InputError("the action 'dispel' needs either 'status' or 'tag'");
    if (effect.is(EffectAction::area) && effect.life->formula == nullptr && effect.life->constant < 1000)
        throw InputError("life_ms must be at least 1000, since an area hits once a second");
}

/// A taunt, a summon or an area takes the keys that it leaves out from its skill.
void take_defaults(Effect& effect, const Skill::Shorthand& skill) {
    const auto fill = [](auto& own, const auto& otherwise) {
        if (!own) own = otherwise;
    };
    if (effect.is(EffectAction::taunt)) fill(effect.taunt_time, skill.taunt_time);
    if (effect.is(EffectAction::area)) fill(effect.radius, skill.area_radius);
    if (effect.is(EffectAction::area) && skill.area_life) fill(effect.life, skill.area_life);
    if (!effect.is(EffectAction::summon)) return;
    fill(effect.npc, skill.summon_npc);
    fill(effect.count, skill.summon_count);
    fill(effect.max, skill.summon_max);
    fill(effect.outlives_master, skill.summon_outlives_master);
}

bool resolve_names(const Site& site, Effect& effect) {
    Content& content = site.builder.content;
    bool is_whole = true;
    const auto resolve = [&]<class Row>(const Row*& link, const std::vector<Row>& rows, const std::string& name,
                                        const char* key) {
        if (name.empty()) return;
        link = site.look_up(rows, key, name, key);
        is_whole = is_whole && link != nullptr;
        if (link != nullptr) content.referenced.insert(link->key);
    };
    resolve(effect.damage_type, content.damage_types, effect.damage_type_name, "damage_type");
    resolve(effect.resource, content.resources, effect.resource_name, "resource");
    resolve(effect.status, content.statuses, effect.status_name, "status");
    resolve(effect.skill, content.skills, effect.skill_name, "skill");
    return is_whole;
}

void fill_pulse(const Definition& row, Effect& area) {
    Effect& damage = area.pulse.emplace_back(implied_effect(row, EffectAction::damage));
    damage.amount = area.amount;
    damage.damage_type = area.damage_type;
    if (area.status != nullptr) area.pulse.emplace_back(implied_effect(row, EffectAction::status)).status = area.status;
}

bool is_hostile_effect(const Effect& effect) {
    if (effect.on != Recipient::target) return false;
    if (effect.is(EffectAction::status)) return effect.status->is_harmful();
    return effect.is(EffectAction::damage) || effect.is(EffectAction::taunt) || effect.is(EffectAction::interrupt) ||
           effect.is(EffectAction::push) || effect.is(EffectAction::pull) ||
           (effect.is(EffectAction::resource) && effect.amount->constant < 0);
}

} // namespace

const DamageType* damage_type_of(const Builder& builder, const Definition& row, const std::string& name) {
    Content& content = builder.content;
    const DamageType* type = name.empty()
                                 ? find_row(content.damage_types, content.rules.damage_type)
                                 : builder.look_up(content.damage_types, "damage_type", name, row, "damage_type");
    if (type != nullptr) content.referenced.insert(type->key);
    return type;
}

bool link_effect(const EffectOwner& owner, Effect& effect, std::size_t index) {
    const Site site{owner.builder, owner.row, owner.list, index};
    effect.owner = &owner.row;
    effect.path = site.path();
    compile_amounts(site, effect, [&](std::string_view key) { return key == "radius" ? for_ranges : owner.allowed; });
    Skill::Shorthand plain;
    plain.taunt_time.ticks = owner.builder.content.ticks(Millis{plain.taunt_time.constant});
    try {
        if (!effect.action) throw InputError("it has no 'action'");
        take_defaults(effect, owner.defaults != nullptr ? *owner.defaults : plain);
        check_arguments(effect);
    } catch (const InputError& problem) {
        site.error("", fmt::format("is wrong: {}", problem.what()));
        return false;
    }
    effect.damage_type = owner.damage_type;
    if (!resolve_names(site, effect)) return false;
    effect.is_plain = owner.is_periodic && effect.amount && effect.damage_type == nullptr;
    if (effect.is(EffectAction::area)) fill_pulse(owner.row, effect);
    effect.once = effect.on == Recipient::self || effect.is(EffectAction::summon) || effect.is(EffectAction::area);
    return true;
}

void link_effects(const EffectOwner& owner, std::vector<Effect>& effects) {
    std::vector<Effect> linked;
    // A status may add the effect of its shorthand, and the registered ones must not move then.
    linked.reserve(effects.size() + (owner.is_periodic && !effects.empty() ? 1 : 0));
    std::uint32_t damages = 0;
    bool follows_hit = false;
    for (std::size_t i = 0; i < effects.size(); ++i) {
        Effect& effect = effects[i];
        if (!link_effect(owner, effect, i)) continue;
        // What follows a damage depends on that hit, so it happens for each target.
        effect.once = effect.once && !follows_hit;
        if (effect.is(EffectAction::damage)) effect.dice_key = damages++;
        follows_hit = follows_hit || (effect.is(EffectAction::damage) && effect.on == Recipient::target);
        linked.push_back(std::move(effect));
    }
    effects = std::move(linked);
    for (std::size_t i = 0; i < effects.size(); ++i)
        register_effect(owner.builder, effects[i], owner.builder.entry_origin(owner.row, owner.list, i), true);
}

Effect implied_effect(const Definition& row, EffectAction action) {
    Effect effect;
    effect.action = action;
    effect.owner = &row;
    effect.path = fmt::format("{}.{}", row.key, word(action));
    effect.once = action == EffectAction::summon || action == EffectAction::area;
    return effect;
}

void register_effect(const Builder& builder, Effect& effect, const Origin& origin, bool is_in_state) {
    effect.name = is_in_state ? builder.register_path(effect.path) : name_of(effect.path);
    if (is_in_state) builder.content.named_effects.push_back(&effect);
    if (effect.is(EffectAction::summon) || effect.is(EffectAction::area))
        builder.spawning_effects.push_back({&effect, origin, effect.path + ".npc"});
}

void summarise(Skill& skill) {
    const std::span<const Effect> effects = skill.effects;
    const auto first = [](std::span<const Effect> list, EffectAction action, bool on_anybody = false) -> const Effect* {
        const auto found = std::find_if(list.begin(), list.end(), [&](const Effect& one) {
            return one.is(action) && (on_anybody || one.on == Recipient::target);
        });
        return found != list.end() ? &*found : nullptr;
    };
    const bool is_own = skill.target == SkillTarget::self && !skill.radius;
    skill.damage = first(effects, EffectAction::damage, true);
    skill.heal = first(effects, EffectAction::heal, is_own);
    skill.summon = first(effects, EffectAction::summon, true);
    skill.area = first(effects, EffectAction::area, true);
    const Effect* status = first(effects, EffectAction::status, is_own);
    if (status == nullptr && skill.area != nullptr) status = first(skill.area->pulse, EffectAction::status);
    skill.status = status != nullptr ? status->status : nullptr;
    if (!skill.own_effects) return;

    skill.taunts = first(effects, EffectAction::taunt) != nullptr;
    const bool harms_around =
        skill.area != nullptr || (skill.radius && std::any_of(effects.begin(), effects.end(), is_hostile_effect));
    skill.is_support = skill.target == SkillTarget::ally || (skill.target == SkillTarget::self && !harms_around);
    skill.deals_hits =
        !skill.is_support && std::any_of(effects.begin(), effects.end(), [](const Effect& one) { return !one.once; });
    skill.needs_attack = !skill.is_support && std::any_of(effects.begin(), effects.end(), [](const Effect& one) {
        return one.is(EffectAction::damage) && !one.amount &&
               (one.damage_type == nullptr || one.damage_type->uses_attack);
    });
}

} // namespace npcsim
