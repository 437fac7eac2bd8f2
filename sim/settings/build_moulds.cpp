#include "settings/builder.hpp"

namespace npcsim {
namespace {

void build_skill_moulds(const Builder& builder, RoleMaker& roles, Skill& skill) {
    const auto keep = [&](const Role* role, const char* what) {
        return keep_mould(builder, {.role = role, .area = {}, .respawn = {}, .skill = &skill}, skill.key + what,
                          builder.origin(skill, ""));
    };
    if (skill.area.life) skill.area.spawn = keep(roles.area_role(skill), ".area");
    if (!skill.summon.npc) return;
    const NpcType* type =
        builder.look_up(builder.content.npc_types, "npc", std::to_string(*skill.summon.npc), skill, "summon.npc");
    if (type != nullptr) skill.summon.spawn = keep(roles.role_for(*type, nullptr), ".summon");
}

} // namespace

const Spawn* keep_mould(const Builder& builder, Spawn mould, const std::string& name, const Origin& where) {
    mould.count = 0;
    mould.respawn = {};
    mould.mould = builder.register_name(name, where);
    return &builder.content.moulds.emplace_back(std::move(mould));
}

const Spawn* mould_of(const Builder& builder, RoleMaker& roles, const RefreshPoint& point) {
    if (const Spawn* made = builder.content.mould_named(name_of(point.key))) return made;
    std::optional<Spawn> mould = lay_out_spawn(builder, roles, point);
    if (!mould) return nullptr;
    link_master(builder, roles, point, *mould);
    return keep_mould(builder, std::move(*mould), point.key, builder.origin(point, ""));
}

void build_moulds(const Builder& builder, RoleMaker& roles) {
    for (Skill& skill : builder.content.skills) build_skill_moulds(builder, roles, skill);
    for (const Script& script : builder.content.scripts) {
        for (const std::string& literal : script.literals) {
            if (const RefreshPoint* point = find_row(builder.refresh_points, literal)) mould_of(builder, roles, *point);
        }
    }
}

} // namespace npcsim
