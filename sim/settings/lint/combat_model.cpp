#include "formula/evaluator.hpp"
#include "settings/lint/design_review.hpp"
#include "settings/schema/coerce.hpp"

#include <fmt/format.h>
#include <map>
#include <set>

namespace npcsim {
namespace {

/// Reads the keys and stats of two actors that have no status. Anything else counts as unknown.
struct RolePairInputs : PlainInputs {
    const Role& self;
    const Role& target;
    bool is_known = true;

    Real read(FormulaInput input) {
        const Role& role = input.owner == index_of(Whose::target) ? target : self;
        is_known = is_known && input.owner <= index_of(Whose::target);
        if (input.code == index_of(Reads::slot) || input.code == index_of(Reads::defense))
            return role.values[input.index];
        if (input.code == index_of(Reads::is_player)) return from_bool(role.is_player());
        is_known = false;
        return 0;
    }
    Real call(FormulaInput, Real) {
        is_known = false;
        return 0;
    }
};

std::optional<Real> value_between(const std::shared_ptr<const Formula>& formula, Real constant, const Role& self,
                                  const Role& target) {
    if (formula == nullptr) return constant;
    RolePairInputs inputs{{}, self, target};
    try {
        const Real value = evaluate(*formula, inputs);
        return inputs.is_known && !formula->rolls_dice ? std::optional(value) : std::nullopt;
    } catch (const FormulaFault&) {
        return std::nullopt;
    }
}

bool is_never(const std::optional<RealAmount>& amount) {
    return amount && amount->formula == nullptr && amount->constant == 0;
}
bool is_at_least(const std::optional<RealAmount>& amount, Real least) {
    return !amount || (amount->formula == nullptr && amount->constant >= least);
}

/// Whether an entry holds on every turn on which a later one could.
bool hides(const Role& role, const SkillOption& first, const SkillOption& later) {
    const Skill& skill = *first.skill;
    const PriorityEntry& entry = *first.entry;
    const bool is_unconditional = is_at_least(entry.condition, 1) && is_at_least(entry.chance, 100) &&
                                  is_at_least(skill.requirement, 1) && !skill.cooldown && skill.costs.empty();
    if (!is_unconditional || skill.off_turn || later.skill->off_turn || later.entry->when >= When::spawn) return false;
    if ((entry.when != When::always && entry.when != later.entry->when) ||
        (skill.needs_attack && role.stats->attack_max == 0))
        return false;
    if (entry.aim == Aim::self || entry.aim == Aim::weakest_ally ||
        (skill.is_support && skill.target == SkillTarget::self))
        return true;
    return entry.aim == Aim::target && later.entry->aim == Aim::target && !skill.is_support &&
           !later.skill->is_support && role.range_of(skill) >= role.range_of(*later.skill);
}

class CombatModelReview {
public:
    CombatModelReview(const Scenario& scenario, Diagnostics& diagnostics)
        : settings_(scenario.settings), content_(*scenario.content), diagnostics_(diagnostics) {}

    void review() {
        for (const Role* role : content_.subjects) {
            review_priority(*role);
            for (const auto* options : {&role->loadout->priority, &role->loadout->skills}) {
                for (const SkillOption& option : *options) review_costs(*role, *option.skill);
            }
        }
        for (const Stat& stat : content_.stats) review_stat(stat);
        for (const Skill& skill : content_.skills) review_side(skill);
        review_tags();
        for (const DamageType& type : content_.damage_types) {
            if (type.roll == TableRoll::one_table) review_attack_table(type);
        }
    }

private:
    void review_priority(const Role& role) {
        const std::vector<SkillOption>& options = role.loadout->priority;
        for (auto option = options.begin(); option != options.end(); ++option) {
            const PriorityEntry& entry = *option->entry;
            const auto hider = std::find_if(options.begin(), option,
                                            [&](const SkillOption& first) { return hides(role, first, *option); });
            std::string why;
            if (is_never(entry.condition) || is_never(entry.chance) || is_never(option->skill->requirement))
                why =
                    "its if, its chance_percent or its skill's requires is always 0. Correct it, or remove the entry.";
            else if (hider != option)
                why = fmt::format("{} ({}) comes first and always holds. Move it up, or give that one a condition, a "
                                  "cost or a cooldown.",
                                  hider->entry->path, hider->skill->row);
            else if (option->skill->needs_attack && option->skill->deals_hits && role.stats->attack_max == 0 &&
                     !role.loadout->sheet.varies(content_.slots, attack_max_slot))
                why = "attack_max is 0. Give the actor an attack, or the skill's damage an amount.";
            else continue;
            const Value& written =
                settings_.rows(role.is_player() ? "players" : "npc").at(role.definition->row).value("priority");
            const auto index = static_cast<std::size_t>(&entry - role.loadout->entries.data());
            const std::uint32_t line =
                !written.is_null() && index < written.list().size() ? written.list()[index].line : 0;
            diagnostics_.warn("priority entries can never be reached",
                              origin_in(settings_, role.definition->key, "priority").at(line),
                              fmt::format("{} ({}) can never be reached: {}", entry.path, option->skill->row, why));
        }
    }

    void review_costs(const Role& role, const Skill& skill) {
        for (const auto& [resource, amount] : skill.costs) {
            const std::optional<Real> cost = value_between(amount.formula, amount.constant, role, role);
            const Real pool = role.values[resource->max_slot];
            if (!cost || round_down(*cost) <= pool || role.loadout->sheet.varies(content_.slots, resource->max_slot))
                continue;
            diagnostics_.warn("costs are above their pools", origin_in(settings_, skill.key, "cost." + resource->row),
                              fmt::format("{}.cost.{} is {}, above the whole pool of {} ({}), which can never use it. "
                                          "Lower the cost, or raise {}.max.",
                                          skill.key, resource->row, real_text(round_down(*cost)), role.definition->key,
                                          real_text(pool), resource->key));
        }
    }

    /// A skill round its caster goes to the allies unless an effect is harmful, and a modifier or a cast may be either.
    void review_side(const Skill& skill) {
        if (skill.target != SkillTarget::self || !skill.radius || !skill.is_support) return;
        for (const Effect& effect : skill.effects) {
            if (effect.on != Recipient::target) continue;
            std::string doubt;
            if (effect.is(EffectAction::cast) && !effect.skill->is_support)
                doubt = fmt::format("casts {} at them. Give it that skill's effects instead", effect.skill->key);
            else if (effect.is(EffectAction::status) && !effect.status->modifiers.empty() &&
                     settings_
                         .effective(table_named("status"), settings_.rows("status").at(effect.status->row),
                                    *find_key(table_named("status").keys, "harmful"))
                         .is_null())
                doubt = fmt::format("gives them {0}. Set {0}.harmful to true if it is for enemies, or else to false",
                                    effect.status->key);
            else continue;
            diagnostics_.warn("skills may reach the wrong side", origin_in(settings_, skill.key, "radius"),
                              fmt::format("{} reaches the caster and its allies, and {}.", skill.key, doubt));
        }
    }

    void review_stat(const Stat& stat) {
        const auto mentions_it = [&](const Script& script) {
            return script.source.find(stat.row) != std::string::npos;
        };
        if (content_.referenced.contains(stat.key) ||
            std::any_of(content_.scripts.begin(), content_.scripts.end(), mentions_it))
            return;
        diagnostics_.warn(
            "stats are never read", origin_in(settings_, stat.key, ""),
            fmt::format("{} is never read, so it has no effect. Use it in a formula, or remove it.", stat.key));
    }

    /// Finds the immunities and dispels whose tag nothing has, which is usually a slip of the pen.
    void review_tags() {
        std::set<std::string> carried;
        std::map<std::string, std::pair<std::string, Origin>> wanted; // by tag: the first key that names it
        const auto note = [&](const Effect& effect) {
            if (!effect.is(EffectAction::dispel)) carried.insert(effect.tag);
            else if (!effect.tag.empty())
                wanted.try_emplace(effect.tag, effect.path + ".tag", origin_in(settings_, effect.owner->key, ""));
        };
        const auto note_all = [&](const auto& effects) { std::for_each(effects.begin(), effects.end(), note); };
        for (const Skill& skill : content_.skills) note_all(skill.effects);
        for (const Status& status : content_.statuses) {
            carried.insert(status.tags.begin(), status.tags.end());
            note_all(status.effects);
            note_all(status.reactions);
        }
        for (const Role* role : content_.subjects) {
            note_all(role->loadout->basic_attack->effects);
            const std::string& key = role->definition->key;
            for (const std::string& tag : role->loadout->immune) {
                if (!wanted.contains(tag)) wanted[tag] = {key + ".immune", origin_in(settings_, key, "immune")};
            }
        }
        carried.erase("");
        for (const auto& [tag, place] : wanted) {
            if (carried.contains(tag)) continue;
            diagnostics_.warn("tags match nothing", place.second,
                              fmt::format("{} has '{}', which no status or effect has as a tag. {}", place.first, tag,
                                          looks_like_list(tag) ? "In a cell, separate the items of a list with |."
                                                               : suggestion(tag, {carried.begin(), carried.end()})));
        }
    }

    /// Tries each actor against each of its enemies, up to a number that keeps `check` quick.
    void review_attack_table(const DamageType& type) {
        std::int64_t pairs_left = 1'000'000;
        for (const Role* attacker : content_.subjects) {
            for (const Role* victim : content_.subjects) {
                if (--pairs_left < 0) return;
                if ((attacker->enemies & victim->side) == 0) continue;
                Real sum = 0;
                for (const AttackOutcome& outcome : type.outcomes)
                    sum += std::max<Real>(
                        value_between(outcome.percent.formula, outcome.percent.constant, *attacker, *victim)
                            .value_or(0),
                        0);
                if (round_up(sum) <= 100) continue;
                return diagnostics_.warn(
                    "attack tables sum past 100", origin_in(settings_, type.key, "outcomes"),
                    fmt::format("the chances of {}.outcomes add up to {} for {} against {}, which is past 100, so the "
                                "last ones lose the excess. Lower them, or use roll = \"in_turn\".",
                                type.key, real_text(sum), attacker->definition->key, victim->definition->key));
            }
        }
    }

    const Settings& settings_;
    const Content& content_;
    Diagnostics& diagnostics_;
};

} // namespace

void review_combat_model(const Scenario& scenario, Diagnostics& diagnostics) {
    CombatModelReview(scenario, diagnostics).review();
}

} // namespace npcsim
