#include "settings/link/game_scope.hpp"

#include "world/ai_state.hpp"

namespace npcsim {
namespace {

struct BuiltIn {
    std::string_view name;
    Reads reads;
    Symbol::Kind kind = Symbol::Kind::input;
};

constexpr std::array<BuiltIn, 15> actor_names{
    {{"hp", Reads::hp, Symbol::Kind::clock},
     {"hp_percent", Reads::hp_percent, Symbol::Kind::clock},
     {"is_player", Reads::is_player},
     {"rank", Reads::rank},
     {"npc", Reads::npc_type},
     {"state", Reads::state},
     {"casting", Reads::casting},
     {"attackers", Reads::attackers},
     {"summons", Reads::summons},
     {"fight_ms", Reads::fight_ms, Symbol::Kind::clock},
     {"stacks", Reads::stacks, Symbol::Kind::function_of_name},
     {"remains_ms", Reads::remains_ms, Symbol::Kind::clock_of_name},
     {"ready_in_ms", Reads::ready_in_ms, Symbol::Kind::clock_of_name},
     {"enemies_within", Reads::enemies_within, Symbol::Kind::function_of_number},
     {"allies_within", Reads::allies_within, Symbol::Kind::function_of_number}}};

constexpr std::array<BuiltIn, 6> moment_names{{{"time_ms", Reads::time_ms, Symbol::Kind::clock},
                                               {"distance", Reads::distance},
                                               {"variable", Reads::variable, Symbol::Kind::function_of_name},
                                               {"base", Reads::base},
                                               {"outcome", Reads::outcome},
                                               {"damage", Reads::damage}}};

Symbol symbol_for(Reads what, std::size_t index = 0, const std::vector<std::string>* words = nullptr) {
    return {.input = {.code = static_cast<std::uint8_t>(what), .index = static_cast<std::uint32_t>(index)},
            .is_word = words != nullptr,
            .words = words};
}

template <class Enum> const std::vector<std::string>* texts_of() {
    static const std::vector<std::string> texts(words_of<Enum>.begin(), words_of<Enum>.end());
    return &texts;
}

std::optional<Symbol> find_built_in(std::span<const BuiltIn> names, std::string_view name, const Builder& builder) {
    const auto found = std::find_if(names.begin(), names.end(), [&](const BuiltIn& one) { return one.name == name; });
    if (found == names.end()) return std::nullopt;
    const std::vector<std::string>* words = name == "rank"                                 ? texts_of<Rank>()
                                            : name == "state"                              ? texts_of<State>()
                                            : name == "outcome"                            ? &builder.outcome_words
                                            : name == "npc" && !builder.type_words.empty() ? &builder.type_words
                                                                                           : nullptr;
    for (const std::string& text : words != nullptr ? *words : std::vector<std::string>{})
        builder.content.names.try_emplace(name_of(text), text);
    Symbol symbol = symbol_for(found->reads, 0, words);
    symbol.kind = found->kind;
    return symbol;
}

std::vector<std::string> skill_number_keys() {
    std::vector<std::string> keys;
    Skill{}.each_number([&](const char* key, const Amount*) { keys.emplace_back(key); });
    return keys;
}

Symbol refused(std::string advice) { return {.kind = Symbol::Kind::refused, .text = std::move(advice)}; }

} // namespace

std::optional<Symbol> GameScope::of_actor(const std::string& name) {
    const auto slot = builder_.slots_by_name.find(name.starts_with("stats.") ? name.substr(name.find('.') + 1) : name);
    const bool is_slot = slot != builder_.slots_by_name.end();
    if (const Stat* stat = is_slot ? content_.slots[slot->second].stat : nullptr) {
        content_.referenced.insert(stat->key);
        return symbol_for(Reads::slot, slot->second, stat->values.empty() ? nullptr : &stat->values);
    }
    if (const Resource* resource = find_row(content_.resources, name)) {
        content_.referenced.insert(resource->key);
        return symbol_for(Reads::resource, static_cast<std::size_t>(resource - content_.resources.data()));
    }
    // Among an actor's own keys, `hp` is the key. Everywhere else it is what the actor has left.
    if (is_slot && (name != "hp" || !allowed_.moment))
        return symbol_for(slot->second == defense_slot && allowed_.moment ? Reads::defense : Reads::slot, slot->second);
    return find_built_in(actor_names, name, builder_);
}

std::optional<Symbol> GameScope::of_skill(const std::string& name) const {
    if (name == "name") return symbol_for(Reads::skill_name, 0, &builder_.skill_words);
    const bool is_value = name.starts_with("values.");
    const std::vector<std::string> names = is_value ? content_.skill_value_names : skill_number_keys();
    const auto index = static_cast<std::size_t>(
        std::find(names.begin(), names.end(), is_value ? name.substr(name.find('.') + 1) : name) - names.begin());
    if (index == names.size()) return std::nullopt;
    if (!is_value) return symbol_for(Reads::skill_key, index);
    // A skill that is added later may bring another word, so a word that no skill has yet is no slip.
    Symbol symbol = symbol_for(Reads::skill_value, index);
    symbol.is_word = !builder_.value_words[index].empty();
    return symbol;
}

Symbol GameScope::checked(Symbol symbol) const {
    const auto what = static_cast<Reads>(symbol.input.code);
    const bool is_own_constant = symbol.input.owner == index_of(Whose::self) &&
                                 (what < Reads::skill_value || (what == Reads::skill_value && allowed_.skill_values));
    if (!allowed_.moment && !is_own_constant) {
        return refused(
            allowed_.skill_values
                ? "A range, a radius or an arc can read only the user's keys and stats, and the skill's values."
                : "An actor's keys and stats can read only its other keys and stats. For what changes in a fight, use "
                  "a status with modifiers.");
    }
    if (what == Reads::base && !allowed_.base) return refused("Only a damage type's damage has it.");
    if ((what == Reads::outcome || what == Reads::damage) && !allowed_.outcome)
        return refused("Only effects, statuses and a damage type's amount and damage have it.");
    if (symbol.input.owner == index_of(Whose::source) && !allowed_.source)
        return refused("Only a status's formulas have a source.");
    content_.times_fights = content_.times_fights || what == Reads::fight_ms;
    content_.reaches_bystanders =
        content_.reaches_bystanders || what == Reads::enemies_within || what == Reads::allies_within;
    content_.counts_attackers = content_.counts_attackers || what == Reads::fight_ms || what == Reads::attackers;
    return symbol;
}

std::optional<Symbol> GameScope::find(const std::string& name) {
    if (const auto part = content_.named_formulas.parts.find(name); part != content_.named_formulas.parts.end())
        return Symbol{.kind = Symbol::Kind::part, .text = written_text(part->second)};
    const std::size_t dot = name.find('.');
    const std::string owner = dot != std::string::npos ? name.substr(0, dot) : "";
    const std::string rest = name.substr(dot + 1);
    const std::optional<Whose> whose = from_word<Whose>(owner);
    std::optional<Symbol> symbol = owner == "skill" ? of_skill(rest) : of_actor(whose ? rest : name);
    if (!symbol && whose && content_.named_formulas.parts.contains(rest))
        return refused("A named part belongs to no actor. Make it a stat with a formula.");
    if (!symbol) symbol = find_built_in(moment_names, name, builder_);
    if (!symbol) return std::nullopt;
    symbol->input.owner = static_cast<std::uint8_t>(whose.value_or(Whose::self));
    return checked(*symbol);
}

std::vector<std::string> GameScope::names_like(const std::string& unknown) {
    std::vector<std::string> names;
    if (!builder_.diagnostics.shows_next_error()) return names;
    const std::string prefix = unknown.substr(0, unknown.find('.') + 1);
    if (prefix == "skill.") {
        names.emplace_back("skill.name");
        for (const std::string& name : content_.skill_value_names) names.push_back("skill.values." + name);
        for (const std::string& key : skill_number_keys()) names.push_back("skill." + key);
        return names;
    }
    // After an unknown prefix, the likeliest one is offered.
    const std::string owner =
        prefix.empty() || from_word<Whose>(prefix.substr(0, prefix.size() - 1)) ? prefix : "target.";
    for (const Stat& stat : content_.stats) names.push_back(owner + stat.row);
    for (const Resource& resource : content_.resources) names.push_back(owner + resource.row);
    for (const auto& [name, slot] : builder_.slots_by_name) {
        if (content_.slots[slot].stat == nullptr) names.push_back(owner + name);
    }
    for (const BuiltIn& one : actor_names) names.push_back(owner + std::string(one.name));
    if (!prefix.empty()) return names;
    for (const auto& [name, part] : content_.named_formulas.parts) names.push_back(name);
    for (const BuiltIn& one : moment_names) names.emplace_back(one.name);
    return names;
}

std::optional<std::uint32_t> GameScope::find_argument(const Symbol& function, const std::string& name) {
    if (function.input.code == index_of(Reads::variable)) {
        builder_.variables_read.try_emplace(name, site_.path(key_), site_.origin(key_));
        return static_cast<std::uint32_t>(builder_.register_name(name, site_.origin(key_)));
    }
    if (function.input.code == index_of(Reads::ready_in_ms))
        return find_row(content_.skills, name) != nullptr ? std::optional(static_cast<std::uint32_t>(name_of(name)))
                                                          : std::nullopt;
    const Status* status = find_row(content_.statuses, name);
    return status != nullptr ? std::optional(static_cast<std::uint32_t>(status - content_.statuses.data()))
                             : std::nullopt;
}

std::vector<std::string> GameScope::argument_names(const Symbol& function) {
    return builder_.settings.row_names(function.input.code == index_of(Reads::ready_in_ms) ? "skill" : "status");
}

const LookupTable* GameScope::find_table(const std::string& name) {
    const Lookup* lookup = find_row(content_.lookups, name);
    if (lookup != nullptr) content_.referenced.insert(lookup->key);
    return lookup != nullptr ? &lookup->table : nullptr;
}

std::string GameScope::why_no_dice() {
    if (allowed_.dice) return "";
    return allowed_.moment
               ? "The value must be the same each time that it is looked at. Use a number."
               : "This value stays the same for as long as the actor's stats do. Roll in an effect or a damage type.";
}

} // namespace npcsim
