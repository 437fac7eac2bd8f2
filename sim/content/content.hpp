#pragma once

#include "content/command.hpp"
#include "content/role.hpp"
#include "content/rows_by_name.hpp"
#include "content/rules.hpp"
#include "content/scene_plan.hpp"
#include "content/scoring.hpp"

#include <deque>
#include <map>
#include <set>
#include <tuple>
#include <vector>

namespace npcsim {

/// Everything that a designer defined, checked and linked. Content does not change during a run, so runs share it. Its
/// rows point at each other, so it is built in place and never copied.
struct Content {
    RunSettings run;
    Rules rules;
    std::vector<ScenePlan> scenes; // this table and those below are sorted by row name
    std::vector<NpcType> npc_types;
    std::vector<PlayerGroup> player_groups;
    std::vector<Skill> skills;
    std::vector<DropGroup> drop_groups;
    std::vector<Profile> profiles;
    std::vector<Job> jobs;
    std::vector<Status> statuses;
    std::vector<Faction> factions;
    std::vector<Script> scripts;
    std::vector<Trigger> triggers;
    std::vector<Stat> stats;
    std::vector<Lookup> lookups;
    std::vector<Resource> resources;
    std::vector<DamageType> damage_types;
    std::vector<ItemType> item_types;
    NamedFormulas named_formulas;
    std::vector<OwnMetric> own_metrics; // each comes after those that it reads
    /// The prices of the items that have one, in millionths.
    std::map<Name, std::int64_t> prices;
    std::map<std::string, Party> parties;
    std::vector<Slot> slots;
    std::vector<std::string> skill_value_names; // sorted
    /// The keys of the stats, lookups, resources and damage types that something refers to, and of the settings that
    /// own metrics read.
    std::set<std::string> referenced;
    bool has_formulas = false;
    /// The basic attack of the actors that have no `damage_type` or `attack_effects` of their own.
    Skill basic_attack;
    /// The other basic attacks, and the copies of skills that priority entries have changed.
    std::deque<Skill> changed_skills;
    /// The effects that state can name.
    std::vector<const Effect*> named_effects;
    const Name hit_outcome = name_of("hit");
    NpcType area_type;
    const Script* formulas = nullptr;
    // What follows spares a run the upkeep of the features that it does not use.
    bool has_dodging_bots = false;
    bool has_reactions = false;
    bool has_modifiers = false;
    bool scales_defense = false; // a status scales defense by its `percent`
    bool scales_speed = false;
    bool paces_steps = false; // steps are slow, diagonal ones differ, or some profile counts them
    bool has_until = false;
    bool has_tags = false;
    int largest_size = 0;          // that any actor can have
    bool counts_attackers = false; // a formula or a priority list needs to know who is in a fight
    bool times_fights = false;     // a formula reads `fight_ms`
    /// Something other than an actor's sight can come upon an NPC that has no part in a fight: a script, a blast, a
    /// summon, a skill for allies or one that takes time, a status that it left behind, a call for help, a party's
    /// shared target, or a formula that counts neighbours.
    bool reaches_bystanders = false;

    std::deque<Role> roles;
    /// The rows of the metrics: one role for each NPC type and player group that has actors.
    std::vector<const Role*> subjects;
    std::vector<Spawn> spawns;     // by id
    std::vector<Command> commands; // by tick, then id
    std::deque<Spawn> spawn_templates;
    std::map<Name, std::string> names;

    Content() = default;
    Content(const Content&) = delete;
    Content& operator=(const Content&) = delete;

    [[nodiscard]] Millis tick_length() const { return {run.tick_ms}; }
    [[nodiscard]] Ticks ticks(Millis length) const { return timer_ticks(length, tick_length()); }
    [[nodiscard]] Tick last_tick() const {
        return {capped_ticks(static_cast<std::uint64_t>(run.duration.n / run.tick_ms))};
    }
    [[nodiscard]] std::size_t actor_count() const;
    /// Null if no refresh point or group has this id.
    [[nodiscard]] const Spawn* spawn_of(ActorId id) const;
    /// Returns the basic attack if no skill has this name.
    [[nodiscard]] const Skill& skill_named(Name name) const;
    /// The skill, effect, status, resource, profile, faction, script or spawn template with this name, or null. State
    /// holds names, and this finds their rows in constant time.
    template <class Row> [[nodiscard]] const Row* named(Name name) const {
        return std::get<RowsByName<Row>>(rows_by_name_).find(name);
    }

    /// The last step of linking: builds the indexes that spare a run all searches through the tables.
    void build_indexes();

private:
    std::tuple<RowsByName<Skill>, RowsByName<Status>, RowsByName<Profile>, RowsByName<Faction>, RowsByName<Script>,
               RowsByName<Spawn>, RowsByName<Effect>, RowsByName<Resource>>
        rows_by_name_;
};

} // namespace npcsim
