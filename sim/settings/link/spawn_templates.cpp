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
    for (const Builder::SpawningEffect& spawning : builder.spawning_effects)
        link_effect_template(builder, roles, spawning);
    for (const Script& script : builder.content.scripts) {
        for (const std::string& literal : script.literals) {
            if (const RefreshPoint* point = find_row(builder.refresh_points, literal))
                spawn_template_of(builder, roles, *point);
        }
    }
}

} // namespace npcsim
