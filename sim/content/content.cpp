#include "content/content.hpp"

#include <algorithm>

namespace npcsim {
namespace {

/// An NPC may have gone back to wandering by the time that a slow skill lands on it, or that its own skill lands.
bool can_reach_bystander(const Skill& skill) {
    const bool is_slow = skill.warmup || skill.channel || skill.impact;
    return is_slow || skill.radius || skill.target != (skill.is_support ? SkillTarget::self : SkillTarget::enemy);
}

bool looks_for_bystanders(const Role& role) {
    const auto looks_around = [](const PriorityEntry& entry) {
        return entry.aim != Aim::target && entry.aim != Aim::self && entry.aim != Aim::second_hate;
    };
    return (role.ai != nullptr && role.ai->calls_help) || role.party != nullptr || role.stats->impact ||
           role.loadout->has_entries_for(When::death) || std::ranges::any_of(role.loadout->entries, looks_around);
}

} // namespace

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
    paces_steps = rules.steps != Steps::arrive_at_once || rules.diagonal_percent != 100 ||
                  std::ranges::any_of(profiles, [](const Profile& ai) { return ai.skill_every_steps > 0; });
    reaches_bystanders = reaches_bystanders || !scripts.empty() || !statuses.empty() || !spawn_templates.empty() ||
                         std::ranges::any_of(skills, can_reach_bystander) ||
                         std::ranges::any_of(changed_skills, can_reach_bystander) ||
                         std::ranges::any_of(roles, looks_for_bystanders) ||
                         std::ranges::any_of(commands, [](const Command& one) { return one.skill != nullptr; });
    const auto index = [&]<class Row>(const auto& rows, Name Row::*name, std::size_t more = 0) {
        auto& by_name = std::get<RowsByName<Row>>(rows_by_name_);
        by_name.reset(rows.size() + more);
        for (const Row& row : rows) by_name.add(row.*name, row);
        return &by_name;
    };
    RowsByName<Skill>* skills_by_id = index(skills, &Skill::id, changed_skills.size());
    for (const Skill& skill : changed_skills) skills_by_id->add(skill.id, skill);
    index(statuses, &Status::name);
    index(resources, &Resource::name);
    index(profiles, &Profile::name);
    index(factions, &Faction::name);
    index(scripts, &Script::name);
    index(spawn_templates, &Spawn::spawn_template);
    auto& effects_by_name = std::get<RowsByName<Effect>>(rows_by_name_);
    effects_by_name.reset(named_effects.size());
    for (const Effect* effect : named_effects) effects_by_name.add(effect->name, *effect);

    for (ScenePlan& scene : scenes) {
        std::sort(scene.counted_types.begin(), scene.counted_types.end());
        for (std::size_t zone = 0; zone < scene.safe.size(); ++zone) scene.safe_index.set(zone, scene.safe[zone]);
    }
    for (PlayerGroup& group : player_groups) {
        std::sort(group.prey_ids.begin(), group.prey_ids.end());
        has_dodging_bots = has_dodging_bots || group.stats.dodge_percent > 0;
    }
}

} // namespace npcsim
