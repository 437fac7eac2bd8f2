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
        for (const Status& status : content_.statuses) review_status(status);
        for (const Spawn& spawn : content_.spawns) review_waypoints(spawn);
        review_variables();
        review_timers();
    }

private:
    void warn(const char* kind, const std::string& row, std::string_view key, std::string_view problem) {
        diagnostics_.warn(kind, origin_in(settings_, row, key),
                          fmt::format("{}{}{} {}", row, key.empty() ? "" : ".", key, problem));
    }

    void review_radii(const Role& role) {
        if (role.ai->leash == Leash::region) return;
        const NpcType& type = *role.npc;
        const auto review = [&](const char* key, int radius, const char* outcome) {
            if (radius <= type.pursue_radius) return;
            warn("radii reach past the leash", type.key, key,
                 fmt::format("({}) reaches past its leash, pursue_radius ({}), so {}. Lower it, or raise pursue_radius "
                             "above {}.",
                             radius, type.pursue_radius, outcome, radius));
        };
        const bool wanders = type.stats.walk && (role.ai->peace == Peace::wander || role.ai->peace == Peace::roam);
        if (wanders && role.ai->leash == Leash::home)
            review("wander_radius", type.wander_radius, "a fight that starts out there ends at once");
        // An NPC that can attack as far as it sees never has to walk past its leash.
        if (role.ai->aggressive && role.ai->fight != Fight::none && type.stats.alert_radius > role.reach)
            review("alert_radius", type.stats.alert_radius, "it sees players that it cannot get to");
    }

    void review_gun(const Role& role) {
        const std::int32_t limit = content_.rules.aim_limit;
        for (const Skill* skill : role.skills.empty() ? std::vector{&content_.basic_attack} : role.skills) {
            const int range = role.range_of(*skill);
            if (skill->is_support() || skill->target == SkillTarget::self || (range > 1 && range < limit)) continue;
            warn("guns only shell themselves", skill->range ? skill->key : role.npc->key,
                 skill->range ? "range" : "attack_range",
                 fmt::format("is {}, so the gun {} only shells its own cell. Give it a range of 2 or more, and below "
                             "rules.aim_limit ({}).",
                             range, role.npc->key, limit));
        }
    }

    void review_healer(const Role& role) {
        if (role.players->behavior != Behavior::heal || role.has_support_skill) return;
        warn("healers cannot heal", role.definition->key, "behavior",
             R"(is heal, but it has no aid skill. Add one to its skills, with target = "ally" and a heal above 0.)");
    }

    void review_status(const Status& status) {
        const Effect effect = status.effect.value_or(Effect::stun);
        const auto warn_of = [&](const char* key, std::string_view problem) {
            warn("statuses do not do what they say", status.key, key, problem);
        };
        if (effect == Effect::slow && status.percent >= 100)
            warn_of("percent",
                    fmt::format("is {}, so it slows nobody. Set it below 100: 50 is half speed.", status.percent));
        if (effect == Effect::haste && status.percent <= 100)
            warn_of("percent",
                    fmt::format("is {}, so it hastens nobody. Set it above 100: 200 is double speed.", status.percent));
        if ((effect == Effect::attack || effect == Effect::defense) && status.percent == 100)
            warn_of("percent", fmt::format("is 100, so {} stays as it is. Set it above or below 100.", word(effect)));
        if ((effect == Effect::damage || effect == Effect::heal) && status.amount == 0)
            warn_of("amount", fmt::format("is 0, so it does nothing. Set it to the hit points to {} each second.",
                                          effect == Effect::heal ? "give" : "take"));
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

    /// Rows with the same rounded timer share a warning, since a thousand refresh points with one interval need one
    /// fix.
    void review_timers() {
        struct Rounded {
            std::string path;
            Origin origin;
            std::int64_t rows = 0;
        };
        std::map<std::tuple<std::string, std::string, std::int64_t>, Rounded> found;
        for (const Table& table : all_tables()) {
            for (const Key& key : table.keys) {
                if (!key.name.ends_with("_ms") || key.name == "tick_ms") continue;
                const bool default_counts = key.name == "walk_ms" || key.name == "run_ms" || key.name == "attack_ms";
                for (const auto& [name, row] : settings_.rows(table)) {
                    const Value& value = settings_.effective(table, row, key);
                    if (value.is_null() || (row.find(key.name) == nullptr && !default_counts)) continue;
                    if (value.integer() == 0 ||
                        (in_whole_ticks(value.integer()) - value.integer()) * 10 <= value.integer())
                        continue;
                    ++found
                          .try_emplace({table.name, key.name, value.integer()},
                                       Rounded{table.path_of(name, key.name), row.origin_of(key.name)})
                          .first->second.rows;
                }
            }
        }
        for (const auto& [what, one] : found) {
            const std::int64_t ms = std::get<2>(what);
            diagnostics_.warn("timers are rounded by over 10%", one.origin,
                              fmt::format("{} is {}{}, which the tick rounds up to {}, over 10% more. Use a multiple "
                                          "of tick_ms ({}), or lower that.",
                                          one.path, ms,
                                          one.rows > 1 ? fmt::format(" (one of {} such rows)", one.rows) : "",
                                          in_whole_ticks(ms), content_.run.tick_ms));
        }
    }

    [[nodiscard]] std::int64_t in_whole_ticks(std::int64_t ms) const {
        return std::int64_t{content_.ticks(Millis{ms}).n} * content_.run.tick_ms;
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
    review_pockets(scenario, diagnostics);
}

} // namespace npcsim
