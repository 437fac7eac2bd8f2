#include "settings/lint/design_review.hpp"

#include <fmt/format.h>

#include <set>
#include <tuple>

namespace npcsim {
namespace {

class DesignReview {
public:
    DesignReview(const Scenario& scenario, Diagnostics& diagnostics)
        : settings_(scenario.settings), content_(*scenario.content), diagnostics_(diagnostics) {
        for (const Script& script : content_.scripts)
            script_literals_.insert(script.literals.begin(), script.literals.end());
        for (const Trigger& trigger : content_.triggers) {
            for (const TriggerAction& action : trigger.actions) trigger_actions_.emplace(action.verb, action.name);
        }
        may_become_patrol_ =
            std::any_of(content_.profiles.begin(), content_.profiles.end(), [&](const Profile& profile) {
                return profile.peace == Peace::patrol &&
                       any_action_or_script_does(Verb::set_ai, profile.name, profile.row);
            });
    }

    void review() {
        std::set<const Definition*> used;
        for (const Role& role : content_.roles) {
            if (role.area != nullptr) continue;
            used.insert(role.definition);
            if (role.is_player()) review_healer(role);
            else if (role.shells) review_gun(role);
            else if (!role.noncombatant) review_radii(role);
        }
        for (const NpcType& type : content_.npc_types) {
            if (!used.contains(&type))
                warn("NPC types are unused", type.key, "",
                     "is unused: nothing spawns or summons it. Give it a spawn, or remove it.");
        }
        review_drop_groups();
        for (const Status& status : content_.statuses) review_status(status);
        for (const Spawn& spawn : content_.spawns) review_waypoints(spawn);
        review_variables();
    }

private:
    void warn(const char* kind, const std::string& row, std::string_view key, std::string_view problem) {
        diagnostics_.warn(kind, origin_in(settings_, row, key),
                          fmt::format("{}{}{} {}", row, key.empty() ? "" : ".", key, problem));
    }

    void review_drop_groups() {
        std::set<std::string_view> named;
        for (const NpcType& type : content_.npc_types) named.insert(type.drops.begin(), type.drops.end());
        for (const DropGroup& group : content_.drop_groups) {
            for (const DropEntry& entry : group.items) named.insert(entry.attributes);
        }
        for (const DropGroup& group : content_.drop_groups) {
            if (!named.contains(group.row))
                warn("drop groups are unused", group.key, "",
                     "is unused: no NPC type drops it. Name it in drops, or remove it.");
        }
    }

    void review_radii(const Role& role) {
        if (role.ai->leash == Leash::region) return;
        const NpcType& type = *role.npc;
        const auto review = [&](const char* key, int radius, const char* outcome) {
            if (radius <= type.stats.pursue_radius) return;
            warn("radii reach past the leash", type.key, key,
                 fmt::format("({}) reaches past its leash, pursue_radius ({}), so {}. Lower it, or raise pursue_radius "
                             "above {}.",
                             radius, type.stats.pursue_radius, outcome, radius));
        };
        const bool wanders = type.stats.walk && (role.ai->peace == Peace::wander || role.ai->peace == Peace::roam);
        if (wanders && role.ai->leash == Leash::home)
            review("wander_radius", type.stats.wander_radius, "a fight that starts out there ends at once");
        // An NPC that can attack as far as it sees never has to walk past its leash.
        if (role.ai->aggressive && role.ai->fight != Fight::none && type.stats.alert_radius > role.reach)
            review("alert_radius", type.stats.alert_radius, "it sees players that it cannot get to");
    }

    void review_gun(const Role& role) {
        const std::int32_t limit = content_.rules.aim_limit;
        const Loadout& loadout = *role.loadout;
        for (const auto& [skill, entry] :
             loadout.skills.empty() ? std::vector<SkillOption>{{loadout.basic_attack}} : loadout.skills) {
            const int range = role.range_of(*skill);
            if (skill->is_support || skill->target == SkillTarget::self || (range > 1 && range < limit)) continue;
            warn("guns only shell themselves", skill->range ? skill->key : role.npc->key,
                 skill->range ? "range" : "attack_range",
                 fmt::format("is {}, so the gun {} only shells its own cell. Give it a range of 2 or more, and below "
                             "rules.aim_limit ({}).",
                             range, role.npc->key, limit));
        }
    }

    void review_healer(const Role& role) {
        const std::vector<SkillOption>& priority = role.loadout->priority;
        const bool has_support_entry =
            std::any_of(priority.begin(), priority.end(), [](const SkillOption& one) { return one.skill->is_support; });
        if (role.players->behavior != Behavior::heal || role.has_support_skill || has_support_entry) return;
        warn("healers cannot heal", role.definition->key, "behavior",
             R"(is heal, but it has no aid skill. Add one to its skills, with target = "ally" and a heal above 0.)");
    }

    void review_status(const Status& status) {
        if (!status.kind || status.percent.formula != nullptr) return;
        const StatusKind effect = *status.kind;
        const std::int32_t percent = status.percent.constant;
        const auto warn_of = [&](const char* key, std::string_view problem) {
            warn("statuses do not do what they say", status.key, key, problem);
        };
        if (effect == StatusKind::slow && percent >= 100)
            warn_of("percent", fmt::format("is {}, so it slows nobody. Set it below 100: 50 is half speed.", percent));
        if (effect == StatusKind::haste && percent <= 100)
            warn_of("percent",
                    fmt::format("is {}, so it hastens nobody. Set it above 100: 200 is double speed.", percent));
        if ((effect == StatusKind::attack || effect == StatusKind::defense) && percent == 100)
            warn_of("percent", fmt::format("is 100, so {} stays as it is. Set it above or below 100.", word(effect)));
        if ((effect == StatusKind::damage || effect == StatusKind::heal) && !status.amount)
            warn_of("amount", fmt::format("is 0, so it does nothing. Set it to the hit points to {} each second.",
                                          effect == StatusKind::heal ? "give" : "take"));
    }

    /// A script counts if it has the name as a string literal.
    [[nodiscard]] bool any_action_or_script_does(Verb verb, Name name, const std::string& text) const {
        return script_literals_.contains(text) || trigger_actions_.contains({verb, name});
    }

    void review_waypoints(const Spawn& spawn) {
        if (spawn.waypoints.empty()) return;
        const Role& role = *spawn.role;
        if (role.is_player() ? role.players->behavior == Behavior::route
                             : role.ai->peace == Peace::patrol || may_become_patrol_)
            return;
        warn("waypoints are never walked", spawn.key, "waypoints",
             role.is_player()
                 ? R"(are never walked. Set behavior = "route", or remove them.)"
                 : R"(are never walked, since it is no patrol. Give it an ai with peace = "patrol", or remove them.)");
    }

    void review_variables() {
        for (const Trigger& trigger : content_.triggers) {
            for (const Condition& condition : trigger.when) {
                if (condition.test != Test::variable ||
                    any_action_or_script_does(Verb::set_variable, condition.name, condition.variable))
                    continue;
                warn("variables are never set", trigger.key, "when",
                     fmt::format(
                         "tests the variable '{}', which nothing sets, so it stays 0. Correct its name, or add a "
                         "set_variable action.",
                         condition.variable));
            }
        }
    }

    const Settings& settings_;
    const Content& content_;
    Diagnostics& diagnostics_;
    std::set<std::string_view> script_literals_;
    std::set<std::pair<Verb, Name>> trigger_actions_;
    bool may_become_patrol_ = false; // a trigger or a script may give some NPC a patrol's profile
};

} // namespace

const Origin& origin_in(const Settings& settings, std::string_view row_path, std::string_view key) {
    const std::size_t dot = row_path.find('.');
    return settings.rows(row_path.substr(0, dot)).find(row_path.substr(dot + 1))->second.origin_of(key);
}

void review_design(const Scenario& scenario, Diagnostics& diagnostics) {
    DesignReview(scenario, diagnostics).review();
    review_timers(scenario, diagnostics);
    review_combat_model(scenario, diagnostics);
    review_pockets(scenario, diagnostics);
}

} // namespace npcsim
