#include "metrics/boss.hpp"

#include <algorithm>
#include <set>

namespace npcsim {
namespace {

std::set<const Definition*> types_whose_death_wins(const Content& content) {
    std::set<const Definition*> types;
    for (const Trigger& trigger : content.triggers) {
        if (!has_action(trigger, Verb::win)) continue;
        for (const Condition& condition : trigger.when) {
            if (condition.test != Test::dead) continue;
            const Spawn* spawn = condition.id ? content.spawn_of(static_cast<ActorId>(*condition.id)) : nullptr;
            if (spawn != nullptr) types.insert(spawn->role->definition);
            for (const NpcType& type : content.npc_types) {
                if (condition.npc_id == type.id) types.insert(&type);
            }
        }
    }
    return types;
}

} // namespace

bool has_action(const Trigger& trigger, Verb verb) {
    return std::ranges::any_of(trigger.actions, [&](const TriggerAction& action) { return action.verb == verb; });
}

const Role* boss_of(const Content& content) {
    constexpr std::int64_t times_as_tough = 5;
    std::vector<const Role*> types;
    for (const Role* role : content.subjects) {
        if (!role->is_player() && !role->noncombatant) types.push_back(role);
    }
    std::ranges::stable_sort(types, std::greater(), [](const Role* role) { return role->stats->hp; });

    const std::set<const Definition*> winning = types_whose_death_wins(content);
    auto found = std::ranges::find_if(types, [&](const Role* role) { return winning.contains(role->definition); });
    if (found == types.end())
        found = std::ranges::find_if(
            types, [](const Role* role) { return role->npc->rank == Rank::boss || role->npc->map_boss; });
    if (found != types.end()) return *found;
    const bool stands_out =
        types.size() == 1 || (!types.empty() && types[0]->stats->hp >= times_as_tough * types[1]->stats->hp);
    return stands_out ? types[0] : nullptr;
}

} // namespace npcsim
