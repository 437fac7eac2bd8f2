#include "settings/link/formulas.hpp"
#include "settings/numbers.hpp"
#include "settings/schema/coerce.hpp"

#include <fmt/format.h>

namespace npcsim {
namespace {

/// Stats, resources and named parts share one set of names.
void check_declared_names(const Builder& builder) {
    const Content& content = builder.content;
    std::map<std::string, std::string> holders;
    const auto declare = [&](const std::string& name, const std::string& path, const Origin& origin) {
        if (!is_formula_name(name))
            builder.diagnostics.error(
                origin,
                fmt::format(
                    "{}: a formula could not refer to '{}'. Use letters, digits and _, and begin with a letter.", path,
                    name));
        if (const auto [first, is_new] = holders.try_emplace(name, path); !is_new)
            builder.diagnostics.error(origin, fmt::format("{} and {} both give formulas the name '{}'. Rename one.",
                                                          first->second, path, name));
    };
    for (const Stat& stat : content.stats) declare(stat.row, stat.key, builder.origin(stat, ""));
    for (const Resource& resource : content.resources) {
        declare(resource.row, resource.key, builder.origin(resource, ""));
        if (is_formula_name(resource.row)) declare("max_" + resource.row, resource.key, builder.origin(resource, ""));
    }
    for (const auto& [name, part] : content.named_formulas.parts)
        declare(name, "formula." + name, builder.origin(content.named_formulas, name));
    if (content.stats.size() + content.resources.size() > max_own_stats) {
        fail(builder.origin(content.stats.empty() ? static_cast<const Definition&>(content.resources.back())
                                                  : content.stats.back(),
                            ""),
             fmt::format("there are over {} stats and resources. Remove some.", max_own_stats));
    }
}

void lay_out_slots(const Builder& builder) {
    Content& content = builder.content;
    const auto add = [&](Slot slot) {
        slot.name = name_of(slot.text);
        builder.slots_by_name[slot.text] = static_cast<std::uint32_t>(content.slots.size());
        content.slots.push_back(std::move(slot));
        return static_cast<std::uint32_t>(content.slots.size() - 1);
    };
    const Stats sample;
    Stats::all_keys(sample, [&](const char* key, const auto&, const char*, Range range = {}) {
        add({key, key, Name::none, range});
    });
    builder.slots_by_name["max_hp"] = hp_slot;
    for (Stat& stat : content.stats) {
        stat.slot = add({.text = stat.row, .key = "stats." + stat.row, .stat = &stat});
        for (const std::string& text : stat.values) {
            if (looks_like_list(text))
                fail(builder.origin(stat, "values"),
                     fmt::format("{}.values has '{}' as one word. In a cell, separate the items of a list with |.",
                                 stat.key, text));
            builder.register_name(text, builder.origin(stat, "values"));
        }
    }
    for (Resource& resource : content.resources)
        resource.max_slot = add({"max_" + resource.row, "", Name::none, Range{}});
}

/// Gathers the names of the values that skills and priority entries have. Each is a word everywhere, or a number.
void gather_skill_values(const Builder& builder) {
    std::map<std::string, std::pair<std::set<std::string>, std::string>>
        found; // by name: its words, and a row where it is a number
    const auto gather = [&](const ByName<RealAmount>& values, const Site& site) {
        for (const auto& [name, value] : values) {
            auto& [texts, number_row] = found[name];
            if (value.formula != nullptr) texts.insert(value.formula->text());
            else if (number_row.empty()) number_row = site.path();
            if (!texts.empty() && !number_row.empty())
                site.error("values." + name, fmt::format("must be a number everywhere or a word everywhere, but {} has "
                                                         "a number and another has '{}'. A value is no formula.",
                                                         number_row, *texts.begin()));
        }
    };
    Content& content = builder.content;
    for (const Skill& skill : content.skills) gather(skill.written_values, {builder, skill});
    const auto gather_entries = [&](const auto& rows) {
        for (const auto& row : rows) {
            for (std::size_t i = 0; i < row.loadout.entries.size(); ++i)
                gather(row.loadout.entries[i].values, {builder, row, "priority", i});
        }
    };
    gather_entries(content.npc_types);
    gather_entries(content.player_groups);
    for (const auto& [name, uses] : found) {
        content.skill_value_names.push_back(name);
        builder.value_words.emplace_back(uses.first.begin(), uses.first.end());
        for (const std::string& text : uses.first) content.names.try_emplace(name_of(text), text);
    }
    builder.skill_words = builder.settings.row_names("skill");
}

void name_outcomes(const Builder& builder) {
    std::set<std::string> texts{"hit"};
    for (DamageType& type : builder.content.damage_types) {
        for (std::size_t i = 0; i < type.outcomes.size(); ++i) {
            AttackOutcome& outcome = type.outcomes[i];
            const Site site{builder, type, "outcomes", i};
            if (outcome.word.empty() || parse_integer(outcome.word))
                site.error("name", "is missing. Give the outcome a word, such as \"crit\".");
            const auto has_same_word = [&](const AttackOutcome& other) { return other.word == outcome.word; };
            if (std::any_of(type.outcomes.data(), &outcome, has_same_word))
                site.error("name", fmt::format("is '{}' again. Add the two chances up, or rename one.", outcome.word));
            outcome.name = builder.register_name(outcome.word, site.origin());
            texts.insert(outcome.word);
        }
    }
    builder.outcome_words.assign(texts.begin(), texts.end());
}

void link_stat(const Builder& builder, Stat& stat) {
    const Site site{builder, stat};
    if (stat.formula && stat.initial)
        site.error("default", "is never used, since the stat has a formula. Remove one of them.");
    if (stat.values.empty()) return compile_amounts(site, stat, [](std::string_view) { return for_sheets; });
    const std::optional<Real> initial =
        word_for_stat(site, "default", stat, stat.initial ? written_text(*stat.initial) : stat.values.front());
    stat.initial = RealAmount{initial.value_or(0)};
    if (stat.formula)
        stat.formula->formula = compile(site, "formula", written_text(*stat.formula), for_sheets, Yields::word);
}

void link_resource(const Builder& builder, Resource& resource) {
    compile_amounts({builder, resource}, resource,
                    [](std::string_view key) { return key == "max" ? for_sheets : for_decisions; });
    if (resource.max.constant < 0) builder.error(resource, "max", "must be 0 or more");
    if (resource.regen.formula == nullptr) return;
    resource.regen_varies = resource.regen.formula->rolls_dice;
    resource.regen.formula->each_input([&](FormulaInput input) {
        resource.regen_varies =
            resource.regen_varies || input.code >= index_of(Reads::skill_value) || input.owner != index_of(Whose::self);
    });
}

void link_damage_type(const Builder& builder, DamageType& type) {
    for (std::size_t i = 0; i < type.outcomes.size(); ++i)
        compile_amounts({builder, type, "outcomes", i}, type.outcomes[i],
                        [](std::string_view) { return for_decisions; });
    compile_amounts({builder, type}, type, [](std::string_view key) {
        Allowed allowed = for_effects;
        allowed.base = key == "damage";
        return allowed;
    });
    type.uses_attack = !type.amount && (!type.damage || reads(type.damage->formula, Reads::base));
}

/// A part is compiled again for each formula that uses it. This finds the slips in one that nothing uses yet.
void check_named_parts(const Builder& builder) {
    Content& content = builder.content;
    const std::set<std::string> referenced = content.referenced;
    const auto flags = std::pair(content.times_fights, content.counts_attackers);
    for (const auto& [name, part] : content.named_formulas.parts)
        compile({builder, content.named_formulas}, name, written_text(part), for_anything, Yields::either);
    content.referenced = referenced;
    std::tie(content.times_fights, content.counts_attackers) = flags;
}

} // namespace

void link_game_model(const Builder& builder) {
    Content& content = builder.content;
    check_declared_names(builder);
    builder.name_rows(content.resources);
    lay_out_slots(builder);
    gather_skill_values(builder);
    name_outcomes(builder);
    for (Lookup& lookup : content.lookups) link_lookup(builder, lookup);
    check_named_parts(builder);
    for (Stat& stat : content.stats) link_stat(builder, stat);
    for (Resource& resource : content.resources) link_resource(builder, resource);
    for (DamageType& type : content.damage_types) link_damage_type(builder, type);
    if (!content.rules.damage_type.empty())
        builder.look_up(content.damage_types, "damage_type", content.rules.damage_type, content.rules, "damage_type");
}

} // namespace npcsim
