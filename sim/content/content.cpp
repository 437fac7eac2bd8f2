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
    const Skill* skill = row_named(skills, name);
    return skill != nullptr ? *skill : basic_attack;
}

const Spawn* Content::spawn_template_named(Name name) const {
    const auto found = std::find_if(spawn_templates.begin(), spawn_templates.end(),
                                    [&](const Spawn& one) { return one.spawn_template == name; });
    return found != spawn_templates.end() ? &*found : nullptr;
}

} // namespace npcsim
