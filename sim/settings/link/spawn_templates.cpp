#include "settings/link/builder.hpp"

namespace npcsim {
namespace {

void link_effect_template(const Builder& builder, RoleMaker& roles, const Builder::SpawningEffect& spawning) {
    Effect& effect = *spawning.effect;
    const NpcType* type = effect.npc ? builder.look_up(builder.content.npc_types, "npc", effect.npc->row,
                                                       spawning.origin, spawning.npc_key)
                                     : nullptr;
    if (effect.npc && type == nullptr) return;
    const Role* role = type != nullptr ? roles.role_for(*type, nullptr) : roles.area_role(effect);
    effect.spawn = add_spawn_template(builder, {.role = role, .area = {}, .respawn = {}, .effect = &effect},
                                      effect.path, spawning.origin);
}

/// The summons among the `effects` of the skills that NPC types have in their priority lists.
std::set<const Effect*> summons_in_priority_lists(const Content& content) {
    std::set<const Effect*> summons;
    for (const NpcType& type : content.npc_types) {
        for (const auto& [skill, entry] : type.loadout.priority) {
            for (const Effect& effect : skill->effects) {
                if (skill->own_effects && effect.is(EffectAction::summon)) summons.insert(&effect);
            }
        }
    }
    return summons;
}

} // namespace

const Spawn* add_spawn_template(const Builder& builder, Spawn spawn_template, const std::string& name,
                                const Origin& where) {
    spawn_template.count = 0;
    spawn_template.respawn = {};
    spawn_template.spawn_template = builder.register_name(name, where);
    return &builder.content.spawn_templates.emplace_back(std::move(spawn_template));
}

const Spawn* spawn_template_of(const Builder& builder, RoleMaker& roles, const RefreshPoint& point) {
    const Spawn*& cached = builder.templates_by_point[&point];
    if (cached != nullptr) return cached;
    std::optional<Spawn> spawn_template = lay_out_spawn(builder, roles, point);
    if (!spawn_template) return nullptr;
    link_master(builder, roles, point, *spawn_template);
    return cached = add_spawn_template(builder, std::move(*spawn_template), point.key, builder.origin(point, ""));
}

void link_spawn_templates(const Builder& builder, RoleMaker& roles) {
    // A script can order any cast.
    const std::set<const Effect*> later =
        builder.content.scripts.empty() ? summons_in_priority_lists(builder.content) : std::set<const Effect*>{};
    for (const Builder::SpawningEffect& spawning : builder.spawning_effects) {
        const bool can_wait = later.contains(spawning.effect) &&
                              find_row(builder.content.npc_types, spawning.effect->npc->row) != nullptr;
        if (!can_wait) link_effect_template(builder, roles, spawning);
    }
    for (const Script& script : builder.content.scripts) {
        for (const std::string& literal : script.literals) {
            if (const RefreshPoint* point = find_row(builder.refresh_points, literal))
                spawn_template_of(builder, roles, *point);
        }
    }
}

void link_reachable_summons(const Builder& builder, RoleMaker& roles) {
    const Content& content = builder.content;
    std::map<const Effect*, const Builder::SpawningEffect*> waiting;
    for (const Builder::SpawningEffect& spawning : builder.spawning_effects) {
        if (spawning.effect->spawn == nullptr) waiting.emplace(spawning.effect, &spawning);
    }
    const auto link = [&](const Skill* skill) {
        for (const Effect& effect : skill != nullptr ? skill->effects : std::span<const Effect>{}) {
            if (const auto found = waiting.extract(&effect)) link_effect_template(builder, roles, *found.mapped());
        }
    };
    for (const Effect* effect : content.named_effects) link(effect->skill);
    for (const Command& command : content.commands) link(command.skill);
    for (const Trigger& trigger : content.triggers) {
        for (const TriggerAction& action : trigger.actions) link(action.skill);
    }
    // NOLINTNEXTLINE(modernize-loop-convert): a summon adds a role, which may summon in turn
    for (std::size_t i = 0; i < content.roles.size(); ++i) {
        const Loadout& loadout = *content.roles[i].loadout;
        for (const SkillOption& option : loadout.priority) link(option.skill);
        for (const SkillOption& option : loadout.skills) link(option.skill);
    }
}

} // namespace npcsim
