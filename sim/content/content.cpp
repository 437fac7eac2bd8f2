#include "content/content.hpp"

#include <algorithm>

namespace npcsim {

std::size_t Content::actor_count() const {
    std::size_t count = 0;
    for (const ScenePlan& scene : scenes) count += scene.npc_count + scene.player_count;
    return count;
}

const Spawn* Content::spawn_of(ActorId id) const {
    const auto found = std::partition_point(spawns.begin(), spawns.end(), [&](const Spawn& spawn) {
        return number_of(spawn.first) + spawn.count <= number_of(id);
    });
    return found != spawns.end() && found->first <= id ? &*found : nullptr;
}

const Skill& Content::skill_named(Name name) const {
    const auto* skill = named<Skill>(name);
    return skill != nullptr ? *skill : basic_attack;
}

void Content::build_indexes() {
    const auto index = [&]<class Row>(const std::vector<Row>& rows) {
        std::get<RowsByName<Row>>(rows_by_name_).build(rows, &Row::name);
    };
    index(skills);
    index(statuses);
    index(profiles);
    index(factions);
    index(scripts);
    std::get<RowsByName<Spawn>>(rows_by_name_).build(spawn_templates, &Spawn::spawn_template);

    for (ScenePlan& scene : scenes) {
        std::sort(scene.counted_types.begin(), scene.counted_types.end());
        for (std::size_t zone = 0; zone < scene.safe.size(); ++zone) scene.safe_index.set(zone, scene.safe[zone]);
    }
    for (PlayerGroup& group : player_groups) {
        std::sort(group.prey.begin(), group.prey.end());
        has_dodging_bots = has_dodging_bots || group.dodge_percent > 0;
    }
}

} // namespace npcsim
