// Looks up actors' roles in the settings of each epoch, and writes the roles as page data.

#include "ops/viewer/role_table.hpp"

#include "world/changed_roles.hpp"

namespace npcsim {
namespace {

const Spawn* spawn_of_actor(const Content& content, ActorId id, Name spawn_template) {
    return is_dynamic(id) ? content.named<Spawn>(spawn_template) : content.spawn_of(id);
}

/// How far from the gun's home each of its skills can land, along either axis.
Value gun_ranges(const Content& content, const Role& role) {
    Value::List ranges;
    std::vector<SkillOption> options =
        role.loadout->skills.empty() ? std::vector<SkillOption>{{role.loadout->basic_attack}} : role.loadout->skills;
    options.insert(options.end(), role.loadout->priority.begin(), role.loadout->priority.end());
    for (const auto& [skill, entry] : options) {
        if (skill->is_support) continue;
        const int range = role.range_of(*skill);
        const bool is_aimed = skill->target != SkillTarget::self && range > 1 && range < content.rules.aim_limit;
        ranges.emplace_back(Value::List{static_cast<std::uint32_t>(skill->name), is_aimed ? range : 0});
    }
    return ranges;
}

/// The name and the size of each resource that the role has, or that a status could give it.
Value pools_of(const Content& content, const Role& role) {
    Value::List pools;
    for (const Resource& resource : content.resources) {
        const auto size = static_cast<std::int64_t>(role.values[resource.max_slot]);
        if (size > 0 || role.loadout->sheet.varies(content.slots, resource.max_slot))
            pools.emplace_back(Value::Object{{"name", static_cast<std::uint32_t>(resource.name)}, {"max", size}});
    }
    return pools;
}

Value role_tree(const Content& content, const Spawn& spawn, const Role& role) {
    std::string_view kind = role.shells ? "gun" : word(role.kind);
    if (role.is_player() || role.area != nullptr) kind = role.is_player() ? "player" : "area";
    Value tree = Value::Object{{"name", label_of(role)},
                               {"key", role.definition->key},
                               {"kind", kind},
                               {"hp", role.stats->hp},
                               {"size", role.stats->size}};
    if (role.area != nullptr) return tree.add("radius", role.area->radius->constant);
    if (!content.resources.empty()) tree.add("pools", pools_of(content, role));
    if (role.aggro_radius >= 0) tree.add("alert", role.aggro_radius);
    if (role.is_player()) return tree;
    tree.add("boss", role.npc->rank == Rank::boss || role.npc->map_boss);
    if (role.shells) return tree.add("ranges", gun_ranges(content, role));
    if (role.noncombatant) return tree;
    if (role.ai->leash != Leash::region || spawn.effect != nullptr) return tree.add("leash", role.stats->pursue_radius);
    const Rect& region = spawn.region;
    return tree.add(
        "region", Value::List{region.left, region.top, region.right - region.left + 1, region.bottom - region.top + 1});
}

Value skill_tree(const Skill& skill) {
    return Value::Object{{"id", static_cast<std::uint32_t>(skill.id)},
                         {"name", static_cast<std::uint32_t>(skill.name)},
                         {"target", word(skill.target)},
                         {"radius", skill.spread().constant},
                         {"supports", skill.is_support},
                         {"damages", skill.damage != nullptr},
                         {"channels", static_cast<bool>(skill.channel)},
                         {"leaves_area", skill.area != nullptr}};
}

} // namespace

std::string label_of(const Role& role) {
    if (role.area != nullptr) return role.area->owner->row;
    if (role.is_player()) return role.definition->row;
    return role.npc->name.empty() ? role.definition->key : role.npc->name;
}

std::size_t RoleTable::role_index(ActorId id, const Identity& identity) {
    const Spawn* spawn = spawn_of_actor(*history_.present.content, id, identity.spawn_template);
    // A leash region belongs to the refresh point and not to the role. A changed profile may bring one into use.
    const Role* role = spawn != nullptr ? spawn->role : nullptr;
    const bool has_region =
        role != nullptr && role->ai != nullptr && (role->ai->leash == Leash::region || identity.ai != Name::none);
    const bool is_shared = role != nullptr && !has_region;
    const auto [entry, is_new] = indexes_.try_emplace(
        {role, is_shared ? ActorId::none : id, identity.ai, identity.kind, identity.script}, sample_actors_.size());
    if (is_new) sample_actors_.emplace_back(id, identity);
    return entry->second;
}

Value RoleTable::epoch_tree(const Content& content, Tick until) const {
    ChangedRoles changed_roles;
    Value::List roles;
    for (const auto& [id, identity] : sample_actors_) {
        const Spawn* spawn = spawn_of_actor(content, id, identity.spawn_template);
        if (spawn == nullptr)
            roles.emplace_back(Value::Object{{"name", "unknown"}, {"key", ""}, {"kind", "monster"}, {"hp", 1}});
        else roles.push_back(role_tree(content, *spawn, changed_roles.role_for(content, *spawn->role, identity)));
    }
    Value::List skills;
    for (const Skill& skill : content.skills) skills.push_back(skill_tree(skill));
    for (const Skill& skill : content.changed_skills) {
        if (!skill.is_basic) skills.push_back(skill_tree(skill));
    }
    Value::List harmful;
    for (const Status& status : content.statuses) {
        if (status.is_harmful()) harmful.emplace_back(static_cast<std::uint32_t>(status.name));
    }
    return Value::Object{{"until", until.n},
                         {"roles", std::move(roles)},
                         {"skills", std::move(skills)},
                         {"harmful", std::move(harmful)}};
}

Value RoleTable::epochs() const {
    Value::List epochs;
    for (const Epoch& epoch : history_.earlier) epochs.push_back(epoch_tree(*epoch.scenario.content, epoch.until));
    epochs.push_back(epoch_tree(*history_.present.content, never));
    return epochs;
}

} // namespace npcsim
