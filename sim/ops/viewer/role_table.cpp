// Looks up actors' roles in the settings of each epoch, and writes the roles as page data.

#include "ops/viewer/role_table.hpp"

namespace npcsim {
namespace {

const Spawn* spawn_of_actor(const Content& content, ActorId id, Name spawn_template) {
    return is_dynamic(id) ? content.named<Spawn>(spawn_template) : content.spawn_of(id);
}

Value role_tree(const Spawn* spawn) {
    if (spawn == nullptr) return Value::Object{{"name", "unknown"}, {"key", ""}, {"kind", "monster"}, {"hp", 1}};
    const Role& role = *spawn->role;
    const std::string_view kind = role.is_player() ? "player" : role.area != nullptr ? "area" : word(role.kind);
    Value tree = Value::Object{{"name", label_of(role)},
                               {"key", role.definition->key},
                               {"kind", kind},
                               {"hp", role.stats->hp},
                               {"size", role.stats->size}};
    if (role.area != nullptr) return tree.add("radius", role.area->area.radius);
    tree.add("alert", role.stats->alert_radius);
    if (role.is_player()) return tree;
    tree.add("boss", role.npc->rank == Rank::boss || role.npc->map_boss);
    if (role.kind != NpcKind::monster) return tree;
    if (role.ai->leash != Leash::region || spawn->skill != nullptr) return tree.add("leash", role.npc->pursue_radius);
    const Rect& region = spawn->region;
    return tree.add(
        "region", Value::List{region.left, region.top, region.right - region.left + 1, region.bottom - region.top + 1});
}

} // namespace

std::string label_of(const Role& role) {
    if (role.area != nullptr) return role.area->row;
    if (role.is_player()) return role.definition->row;
    return role.npc->name.empty() ? role.definition->key : role.npc->name;
}

std::size_t RoleTable::role_index(ActorId id, Name spawn_template) {
    const Spawn* spawn = spawn_of_actor(*history_.present.content, id, spawn_template);
    // A leash region belongs to the refresh point and not to the role, so each actor with a region gets its own entry.
    const bool is_shared = spawn != nullptr && (spawn->role->ai == nullptr || spawn->role->ai->leash != Leash::region);
    const std::size_t index =
        is_shared ? indexes_.emplace(spawn->role, sample_actors_.size()).first->second : sample_actors_.size();
    if (index == sample_actors_.size()) sample_actors_.emplace_back(id, spawn_template);
    return index;
}

Value RoleTable::epoch_tree(const Content& content, Tick until) const {
    Value::List roles;
    for (const auto& [id, spawn_template] : sample_actors_)
        roles.push_back(role_tree(spawn_of_actor(content, id, spawn_template)));
    Value::List radii;
    for (const Skill& skill : content.skills)
        radii.emplace_back(Value::List{static_cast<std::uint32_t>(skill.name), skill.spread()});
    return Value::Object{{"until", until.n}, {"roles", std::move(roles)}, {"radii", std::move(radii)}};
}

Value RoleTable::epochs() const {
    Value::List epochs;
    for (const Epoch& epoch : history_.earlier) epochs.push_back(epoch_tree(*epoch.scenario.content, epoch.until));
    epochs.push_back(epoch_tree(*history_.present.content, never));
    return epochs;
}

} // namespace npcsim
