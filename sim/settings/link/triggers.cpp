#include "core/error.hpp"
#include "settings/link/builder.hpp"
#include "settings/link/formulas.hpp"

#include <fmt/format.h>

#include <set>

namespace npcsim {
namespace {

void check_arguments(const Condition& condition) {
    if (!condition.test) throw InputError("an entry has no 'condition'");
    const Test test = *condition.test;
    const ArgumentCheck check{fmt::format("the condition '{}'", word(test))};
    check("time", condition.time.has_value(), test == Test::time);
    check("area", condition.area.has_value(), test == Test::player_enters || test == Test::player_leaves);
    const bool is_return = test == Test::returned;
    if (is_return) check("id' or 'npc", condition.id || condition.npc, true);
    if (is_return) check("npc' beside 'id", condition.id && condition.npc, false);
    check("id", condition.id.has_value(), test == Test::hp_below || test == Test::formula, is_return);
    check("if", condition.formula.has_value(), test == Test::formula);
    check("percent", condition.percent.has_value(), test == Test::hp_below);
    check("npc", condition.npc.has_value(), test == Test::dead, is_return);
    check("count", condition.count.has_value(), false, test == Test::dead);
    check("party", !condition.party_name.empty(), test == Test::party_dead);
    check("wave", condition.wave.has_value(), false, test == Test::wave_cleared);
    check("variable", !condition.variable.empty(), test == Test::variable);
    check("equals', 'min' or 'max", condition.equals || condition.min || condition.max, test == Test::variable);
}

void check_arguments(const ActionEntry& action) {
    if (!action.verb) throw InputError("an entry has no 'action'");
    const Verb verb = *action.verb;
    const ArgumentCheck check{fmt::format("the action '{}'", word(verb))};
    const bool on_npcs =
        verb != Verb::next_wave && verb != Verb::set_variable && verb != Verb::win && verb != Verb::lose;
    const bool copies = verb == Verb::spawn && !action.spawn.empty();
    const bool places = verb == Verb::spawn && action.npc;
    check("spawn", !action.spawn.empty(), false, verb == Verb::spawn);
    check("id' or 'npc", action.id || action.npc, on_npcs && !copies);
    check("npc' beside 'id", action.id && action.npc, false);
    check("at", action.at.has_value(), places, verb == Verb::cast && !action.target);
    check("count", action.count.has_value(), false, copies || places);
    check("spread", action.spread.has_value(), false, places);
    check("ai", !action.ai.empty(), verb == Verb::set_ai, places);
    check("faction", !action.faction.empty(), verb == Verb::set_faction);
    check("kind", action.kind.has_value(), verb == Verb::set_kind);
    check("skill", !action.skill.empty(), verb == Verb::cast);
    check("target", action.target.has_value(), verb == Verb::add_hate, verb == Verb::cast);
    check("variable", !action.variable.empty(), verb == Verb::set_variable);
    check("add", action.add.has_value(), false, verb == Verb::set_variable);
    check("value", action.value.has_value(), verb == Verb::add_hate || (verb == Verb::set_variable && !action.add));
}

/// Where the actors of each NPC type and party start. A trigger only needs to know whether that is one scene or
/// several, so each set holds at most two.
struct StartingScenes {
    std::map<const NpcType*, std::set<std::uint32_t>> of_type;
    std::map<const Party*, std::set<std::uint32_t>> of_party;

    explicit StartingScenes(const Content& content) {
        for (const Spawn& spawn : content.spawns) {
            const Role& role = *spawn.role;
            std::set<std::uint32_t>& scenes = role.is_player() ? of_party[role.party] : of_type[role.npc];
            if (scenes.size() < 2) scenes.insert(spawn.scene);
        }
    }
};

std::vector<std::string> party_names(const Content& content) {
    std::vector<std::string> names;
    names.reserve(content.parties.size());
    for (const auto& [name, party] : content.parties) names.push_back(name);
    return names;
}

/// Links one trigger. The private methods throw InputError for an error that ends the linking.
class TriggerLinker {
public:
    TriggerLinker(const Builder& builder, RoleMaker& roles, const StartingScenes& starts, const NameIndex& parties,
                  Trigger& trigger)
        : builder_(builder), content_(builder.content), roles_(roles), starts_(starts), parties_(parties),
          trigger_(trigger) {}

    void link() {
        const Diagnostics& diagnostics = builder_.diagnostics;
        if (diagnostics.has_refused(trigger_.key + ".when") || diagnostics.has_refused(trigger_.key + ".then")) return;
        const char* key = "when";
        try {
            if (trigger_.when.empty() && !trigger_.every)
                throw InputError("it is missing. Give a condition, or every_ms.");
            for (Condition& condition : trigger_.when) link(condition);
            key = "then";
            if (trigger_.then.empty()) throw InputError("it is missing. Give an action.");
            for (const ActionEntry& action : trigger_.then) trigger_.actions.push_back(link(action));
            key = "scene";
            add_to_scene(scene());
        } catch (const FollowOnError&) {
        } catch (const InputError& problem) {
            builder_.diagnostics.error(builder_.origin(trigger_, key),
                                       fmt::format("{}.{}: {}", trigger_.key, key, problem.what()));
        }
    }

private:
    void link(Condition& condition) {
        check_arguments(condition);
        const Origin& origin = builder_.origin(trigger_, "when");
        if (condition.id) {
            const Role& role = *note_actor(*condition.id).role;
            if (condition.test == Test::returned && role.is_player())
                throw InputError(
                    fmt::format("'returned' is about NPCs, but id {} is of {}", *condition.id, role.definition->key));
        }
        if (condition.formula)
            compile({builder_, trigger_, "when", static_cast<std::size_t>(&condition - trigger_.when.data())}, "if",
                    *condition.formula, for_costs);
        if (const NpcType* type = condition.npc ? note_type(*condition.npc, "when") : nullptr)
            condition.npc_id = type->id;
        if (condition.area)
            condition.name = builder_.register_name(
                fmt::format("{}.{}", trigger_.row, &condition - trigger_.when.data() + 1), origin);
        if (!condition.variable.empty()) condition.name = builder_.register_name(condition.variable, origin);
        if (condition.party_name.empty()) return;
        if (!content_.parties.contains(condition.party_name)) {
            throw InputError(
                fmt::format("unknown party '{}'. {}", condition.party_name,
                            builder_.diagnostics.shows_next_error() ? parties_.suggestion(condition.party_name) : ""));
        }
        condition.party = &content_.parties.at(condition.party_name);
        note_likely_scenes(starts_.of_party, condition.party);
    }

    TriggerAction link(const ActionEntry& entry) {
        check_arguments(entry);
        TriggerAction action{.verb = *entry.verb,
                             .at = entry.at,
                             .amount = entry.add.value_or(entry.value.value_or(entry.count.value_or(1))),
                             .adds = entry.add.has_value()};
        if (entry.id) {
            const Role& role = *note_actor(*entry.id).role;
            if (role.is_player())
                throw InputError(fmt::format("'{}' acts on NPCs, but id {} is of {}", word(action.verb), *entry.id,
                                             role.definition->key));
            action.id = actor_id(*entry.id);
        }
        if (entry.npc) action.type = note_type(*entry.npc, "then");
        if (entry.target) {
            note_actor(*entry.target);
            action.target = actor_id(*entry.target);
        }
        if (!entry.skill.empty())
            action.skill = builder_.look_up(content_.skills, "skill", entry.skill, trigger_, "then");
        if (!entry.spawn.empty()) {
            const RefreshPoint* point =
                builder_.look_up(builder_.refresh_points, "spawn", entry.spawn, trigger_, "then");
            action.spawn = point != nullptr ? spawn_template_of(builder_, roles_, *point) : nullptr;
            if (action.spawn != nullptr) required_scenes_.insert(action.spawn->scene);
        }
        action.name = name_in(entry);
        return action;
    }

    Name name_in(const ActionEntry& action) {
        const auto name_of_row = [](const auto* row) { return row != nullptr ? row->name : Name::none; };
        if (!action.ai.empty()) return name_of_row(roles_.profile(trigger_, "then", action.ai));
        if (!action.faction.empty())
            return name_of_row(builder_.look_up(content_.factions, "faction", action.faction, trigger_, "then"));
        if (action.kind) return name_of(word(*action.kind));
        return action.variable.empty() ? Name::none
                                       : builder_.register_name(action.variable, builder_.origin(trigger_, "then"));
    }

    const Spawn& note_actor(std::int64_t id) {
        const Spawn* spawn = content_.spawn_of(actor_id(id));
        if (spawn == nullptr && builder_.lost_spawns) throw FollowOnError();
        if (spawn == nullptr) throw InputError(fmt::format("no spawn or player has id {}", id));
        (spawn->role->is_player() ? likely_scenes_ : required_scenes_).insert(spawn->scene);
        return *spawn;
    }

    const NpcType* note_type(const TypeId& id, const char* key) {
        const NpcType* type = builder_.look_up(content_.npc_types, "npc", id.row, trigger_, key);
        note_likely_scenes(starts_.of_type, type);
        return type;
    }

    void note_likely_scenes(const auto& scenes_by_owner, const auto* owner) {
        if (const auto found = scenes_by_owner.find(owner); found != scenes_by_owner.end())
            likely_scenes_.insert(found->second.begin(), found->second.end());
    }

    ScenePlan& scene() {
        if (!trigger_.scene.empty()) {
            const ScenePlan* named = find_row(content_.scenes, trigger_.scene);
            if (named == nullptr)
                throw InputError(fmt::format("unknown scene '{}'. {}", trigger_.scene,
                                             builder_.suggest_row("scene", trigger_.scene)));
            required_scenes_.insert(named->index);
        }
        if (required_scenes_.size() > 1)
            throw InputError("a trigger works within one scene, but this names NPCs of another. Split it.");
        if (content_.scenes.size() == 1) return content_.scenes.front();
        const std::set<std::uint32_t>& scenes = required_scenes_.empty() ? likely_scenes_ : required_scenes_;
        if (scenes.size() != 1) throw InputError("it is missing, and there are several. Name one.");
        return content_.scenes[*scenes.begin()];
    }

    void add_to_scene(ScenePlan& scene) {
        scene.triggers.push_back(&trigger_);
        for (const Condition& condition : trigger_.when) {
            if (condition.test == Test::dead && condition.npc_id) scene.counted_types.push_back(*condition.npc_id);
            if (condition.area && condition.area->cut_to(scene.grid->bounds()).empty())
                builder_.error(trigger_, "when", "has an area that covers no cell of the map");
        }
        for (std::size_t i = 0; i < trigger_.actions.size(); ++i) {
            TriggerAction& action = trigger_.actions[i];
            scene.may_end_run = scene.may_end_run || action.verb == Verb::win || action.verb == Verb::lose;
            if (action.at && !scene.grid->bounds().contains(*action.at))
                builder_.error(trigger_, "then",
                               fmt::format("has at = [{}, {}], which is off the map of scene {}", action.at->x,
                                           action.at->y, scene.row));
            else if (action.verb == Verb::spawn && action.type != nullptr) action.spawn = inline_template(i, scene);
        }
    }

    /// Makes the template of a spawn action that gives its own NPC type and cell instead of naming a refresh point.
    const Spawn* inline_template(std::size_t index, const ScenePlan& scene) {
        const ActionEntry& entry = trigger_.then[index];
        const TriggerAction& action = trigger_.actions[index];
        const Placement placement{.id = {},
                                  .scene = scene.row,
                                  .at = entry.at,
                                  .spread = entry.spread.value_or(Extent{}),
                                  .respawn = {},
                                  .waypoints = {}};
        std::optional<Spawn> spawn_template = lay_out_spawn(
            builder_, trigger_, placement, roles_.role_for(*action.type, builder_.profile_named(action.name)));
        return spawn_template ? add_spawn_template(builder_, std::move(*spawn_template),
                                                   fmt::format("{}.{}", trigger_.key, index + 1),
                                                   builder_.origin(trigger_, "then"))
                              : nullptr;
    }

    const Builder& builder_;
    Content& content_;
    RoleMaker& roles_;
    const StartingScenes& starts_;
    const NameIndex& parties_;
    Trigger& trigger_;
    std::set<std::uint32_t> required_scenes_; // the scenes of the NPCs that the trigger names
    std::set<std::uint32_t> likely_scenes_;   // the scenes where its NPC types and its players start
};

} // namespace

void link_triggers(const Builder& builder, RoleMaker& roles) {
    builder.name_rows(builder.content.triggers);
    if (builder.content.triggers.empty()) return;
    const StartingScenes starts(builder.content);
    const NameIndex parties(party_names(builder.content));
    for (Trigger& trigger : builder.content.triggers) TriggerLinker(builder, roles, starts, parties, trigger).link();
}

} // namespace npcsim
