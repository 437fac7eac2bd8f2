#include "settings/change_effects.hpp"
#include "settings/link/builder.hpp"

#include <fmt/format.h>

#include <initializer_list>
#include <set>

namespace npcsim {
namespace {

bool is_among(std::string_view key, std::initializer_list<std::string_view> keys) {
    return std::find(keys.begin(), keys.end(), key) != keys.end();
}

/// Returns the reason why no rule reads this key for an actor of this role, or "" if a rule may read it.
std::string_view why_unread(const Role& role, std::string_view key) {
    if (is_among(key, {"level", "rank"})) return "it is only a label, for reports and for the formulas of a study";
    if (!role.fights && !role.has_support_skill && role.loadout->priority.empty() &&
        is_among(key, {"accuracy", "attack_ms", "skills"}))
        return "its attack_max is 0";
    if (role.is_player()) {
        const Behavior behavior = role.players->behavior;
        if (behavior <= Behavior::roam && is_among(key, {"prey", "rest_percent", "rest_regen"}))
            return "its bot does not hunt";
        return "";
    }
    if (key == "gather_ms" && !role.is(NpcKind::gather)) return "it is no gather NPC";
    if (role.is(NpcKind::gun)) {
        const bool is_state_key = is_among(key, {"alert_radius", "wander_radius", "pursue_radius", "walk_ms", "run_ms",
                                                 "idle_ms", "stand_ms", "give_up_ms", "flee_percent", "ai"});
        return is_state_key ? "a gun has no states and never moves" : "";
    }
    if (key == "alert_radius" && role.aggro_radius < 0) return "its profile is not aggressive";
    if (key == "flee_percent" && !role.ai->flees) return "its profile never flees";
    if (role.stats->wander_radius == 0 && is_among(key, {"walk_ms", "stand_ms"})) return "its wander_radius is 0";
    return "";
}

class ChangeReview {
public:
    ChangeReview(const Builder& builder, ChangeEffects& effects) : builder_(builder), effects_(effects) {
        std::set<const DropGroup*> groups_seen;
        for (const Role& role : builder.content.roles) {
            if (role.area != nullptr) continue;
            roles_.emplace(role.definition->key, &role);
            use("players", role.definition);
            use("ai", role.ai);
            use("job", role.job);
            for (const SkillOption& option : role.loadout->skills) use("skill", option.skill);
            for (const SkillOption& option : role.loadout->priority) use("skill", option.skill);
            for (const Status* status : role.loadout->passives) use("status", status);
            for (const DropGroup* group : role.drops) {
                if (!groups_seen.insert(group).second) continue;
                use("drop", group);
                for (const DropEntry& entry : group->items) {
                    use("drop", entry.attribute_group);
                    used_.insert("item." + entry.item);
                }
            }
        }
        for (const Skill& skill : builder.content.skills) use("status", skill.status);
        used_.insert(builder.content.referenced.begin(), builder.content.referenced.end());
        for (const Trigger& trigger : builder.content.triggers) {
            for (const TriggerAction& action : trigger.actions) {
                use("skill", action.skill);
                if (action.verb == Verb::set_ai) use("ai", builder.profile_named(action.name));
                roles_change_ = roles_change_ || action.verb == Verb::set_ai || action.verb == Verb::set_kind ||
                                action.verb == Verb::cast;
            }
        }
        for (const Command& command : builder.content.commands) use("skill", command.skill);
    }

    void check(const Table& table, const std::string& name, const Row& row) {
        const std::string path = table.path_of(name);
        const bool scripts_may_use = !builder_.content.scripts.empty() &&
                                     is_among(table.name, {"skill", "ai", "stat"}) &&
                                     !row.origin.is(Source::Kind::option);
        const bool unused = is_among(table.name, {"npc", "skill", "status", "drop", "ai", "job", "players", "stat",
                                                  "lookup", "damage_type", "item"}) &&
                            !used_.contains(path) && !scripts_may_use;
        if (unused && row.origin.is(Source::Kind::option) && row.find("count") == nullptr &&
            row.find("number") == nullptr) {
            builder_.diagnostics.error(row.origin,
                                       fmt::format("there is no {}. {}", path, builder_.suggest_row(table.name, name)));
        }
        for (const Setting& setting : row.settings) {
            if (!setting.origin.is(Source::Kind::tuning) && !setting.origin.is(Source::Kind::option)) continue;
            // A group is unused because its count is 0, so a change to that count is what takes it out of the run.
            const bool is_unused = unused && setting.key->name != "count";
            const std::string_view why =
                is_unused ? "nothing in the run uses that row" : why_never_read(path, setting.key->name);
            const std::string key_path = table.path_of(name, setting.key->name);
            effects_.add(setting.origin, table.path_of("*", setting.key->name),
                         why.empty() || used_.contains(key_path)
                             ? ""
                             : fmt::format("no rule reads {}, so it has no effect: {}", key_path, why));
        }
    }

private:
    /// Marks a row as used, and its base rows with it.
    void use(std::string_view table_name, const Definition* definition) {
        if (definition == nullptr || !used_.insert(definition->key).second) return;
        const Table& table = table_named(table_name);
        const Settings::Rows& rows = builder_.settings.rows(table);
        if (table.path_of(definition->row) != definition->key) return;
        for (auto row = rows.find(definition->row); row != rows.end() && !row->second.value("base").is_null();) {
            row = rows.find(row->second.value("base").text());
            if (row != rows.end() && !used_.insert(table.path_of(row->first)).second) break; // its bases are marked too
        }
    }

    [[nodiscard]] std::string_view why_never_read(const std::string& path, std::string_view key) const {
        if (path == "rules" && key == "defense_scale" && builder_.content.rules.damage != DamageRule::ratio)
            return "rules.damage is not ratio";
        std::string_view why;
        const Content& content = builder_.content;
        if (key.starts_with("stats.") && content.scripts.empty() &&
            !content.referenced.contains("stat." + std::string(key.substr(key.find('.') + 1))))
            return "no formula reads that stat";
        // A formula may read any key, and a modifier may give one a use.
        if (roles_change_ || !content.scripts.empty() || content.has_formulas || content.has_modifiers) return why;
        for (auto [role, end] = roles_.equal_range(path); role != end; ++role) {
            why = why_unread(*role->second, key);
            if (why.empty()) break;
        }
        return why;
    }

    const Builder& builder_;
    ChangeEffects& effects_;
    std::set<std::string> used_;
    bool roles_change_ = false; // a trigger changes roles, so any key may come to be read
    std::multimap<std::string, const Role*> roles_;
};

} // namespace

void review_changes(const Builder& builder) {
    ChangeEffects own;
    ChangeEffects* const shared = builder.diagnostics.change_effects;
    ChangeReview review(builder, shared != nullptr ? *shared : own);
    for (const Table& table : all_tables()) {
        for (const auto& [name, row] : builder.settings.rows(table)) review.check(table, name, row);
    }
    own.warn(builder.diagnostics);
}

} // namespace npcsim
