#include "settings/link/formulas.hpp"

#include "settings/formula_errors.hpp"
#include "settings/link/game_scope.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

namespace npcsim {
namespace {

template <class Number>
std::optional<Real> compile_or_fold(const Site& site, std::string_view key, BasicAmount<Number>& amount,
                                    Allowed allowed) {
    amount.row = &site.row;
    if (site.list != nullptr) amount.key = site.list;
    if (amount.formula == nullptr) return std::nullopt;
    amount.formula = compile(site, key, amount.formula->text(), allowed);
    const std::optional<Real> constant =
        amount.formula != nullptr ? amount.formula->constant() : to_real(std::max<std::int64_t>(amount.range.min, 1));
    if (constant) amount.formula = nullptr;
    return constant;
}

} // namespace

std::string Site::path() const { return list != nullptr ? fmt::format("{}.{}.{}", row.key, list, index + 1) : row.key; }

Origin Site::origin(std::string_view key) const {
    return list != nullptr ? builder.entry_origin(row, list, index) : builder.origin(row, key);
}

void Site::error(std::string_view key, std::string_view problem) const {
    if (list == nullptr) builder.error(row, key, problem);
    else if (!builder.diagnostics.has_refused(row.key + '.' + list))
        builder.diagnostics.error(origin(), fmt::format("{} {}", key.empty() ? path() : path(key), problem));
}

std::shared_ptr<const Formula> compile(const Site& site, std::string_view key, const std::string& text, Allowed allowed,
                                       Yields yields) {
    const std::string path = site.path(key);
    site.builder.content.has_formulas = true;
    try {
        GameScope scope(site, key, allowed);
        return std::make_shared<Formula>(compile_formula(path, text, scope, yields));
    } catch (const FormulaError& error) {
        // A slip in a named part is reported where the part is written, and only once unless it depends on the user.
        const bool is_own = error.key == path;
        const Origin origin = is_own ? site.origin(key)
                                     : site.builder.origin(site.builder.content.named_formulas,
                                                           error.key.substr(error.key.find('.') + 1));
        site.builder.diagnostics.error(
            origin,
            describe(error) + (!is_own && error.problem.ends_with("here") ? " It is used by " + path + '.' : ""));
        site.builder.diagnostics.refuse(path);
        return nullptr;
    }
}

void compile(const Site& site, std::string_view key, Amount& amount, Allowed allowed) {
    const std::optional<Real> constant = compile_or_fold(site, key, amount, allowed);
    if (!constant) return;
    amount.constant = static_cast<std::int32_t>(to_whole(*constant, amount.range.min, amount.range.max));
    amount.ticks = site.builder.content.ticks(Millis{amount.constant});
    if (amount.constant != round_down(*constant))
        site.error(key, fmt::format("comes to {}, and must be from {} to {}", real_text(*constant), amount.range.min,
                                    amount.range.max));
}

void compile(const Site& site, std::string_view key, RealAmount& amount, Allowed allowed) {
    amount.constant = compile_or_fold(site, key, amount, allowed).value_or(amount.constant);
}

bool reads(const std::shared_ptr<const Formula>& formula, Reads what) {
    bool found = false;
    if (formula != nullptr)
        formula->each_input([&](FormulaInput input) { found = found || input.code == index_of(what); });
    return found;
}

std::optional<Real> word_for_stat(const Site& site, std::string_view key, const Stat& stat, const std::string& text) {
    auto found = std::find(stat.values.begin(), stat.values.end(), text);
    if (found == stat.values.end())
        found = std::find_if(stat.values.begin(), stat.values.end(),
                             [&](const std::string& one) { return lower_case(one) == lower_case(text); });
    if (found != stat.values.end()) return word_value(*found);
    site.error(key, fmt::format("is '{}', which is not among the values of {}. {}", text, stat.key,
                                suggestion(text, stat.values)));
    return std::nullopt;
}

void review_variables_read(const Builder& builder) {
    if (builder.variables_read.empty()) return;
    std::set<std::string_view> set;
    for (const Script& script : builder.content.scripts) set.insert(script.literals.begin(), script.literals.end());
    for (const Trigger& trigger : builder.content.triggers) {
        for (const ActionEntry& action : trigger.then) set.insert(action.variable);
    }
    for (const auto& [name, reader] : builder.variables_read) {
        if (set.contains(name)) continue;
        builder.diagnostics.warn("variables are never set", reader.second,
                                 fmt::format("{} reads the variable '{}', which nothing sets, so it stays 0. Correct "
                                             "its name, or add a set_variable action.",
                                             reader.first, name));
    }
}

} // namespace npcsim
