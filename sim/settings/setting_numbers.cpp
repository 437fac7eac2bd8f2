#include "settings/setting_numbers.hpp"

#include "core/error.hpp"
#include "formula/compiler.hpp"
#include "formula/evaluator.hpp"
#include "settings/formula_errors.hpp"

#include <algorithm>

namespace npcsim {
namespace {

/// How many formulas may lead from one to the next. It also ends a circle.
constexpr int max_formula_depth = 8;

struct NoInputs : PlainInputs {
    static Real read(FormulaInput) { return 0; }
};

class SettingScope : public Scope {
public:
    SettingScope(const Settings& settings, std::string row, int depth)
        : settings_(settings), row_(std::move(row)), depth_(depth) {}

    double value_of(const std::string& asker, const std::string& text) {
        const Formula formula = compile_formula(asker, text, *this);
        try {
            return evaluate(formula, NoInputs{});
        } catch (const FormulaFault& fault) {
            throw InputError(describe(fault, {}));
        }
    }

    [[nodiscard]] std::optional<double> number_of(const std::string& path) const {
        const std::size_t dot = path.find('.');
        const Table* table = npcsim::find_table(dot == std::string::npos ? "" : path.substr(0, dot));
        if (table == nullptr) return std::nullopt;
        const std::string rest = path.substr(dot + 1);
        const std::size_t key_start = table->has_rows() ? rest.find('.') + 1 : 0;
        const auto row = settings_.rows(*table).find(rest.substr(0, std::max<std::size_t>(key_start, 1) - 1));
        const Key* key = find_key(table->keys, rest.substr(key_start));
        if (row == settings_.rows(*table).end() || key == nullptr) return std::nullopt;
        return number_in(settings_.effective(*table, row->second, *key), *key, table->path_of(row->first));
    }

    std::optional<Symbol> find(const std::string& name) override {
        std::optional<double> number = row_.empty() ? std::nullopt : number_of(row_ + '.' + name);
        if (!number) number = number_of(name);
        return number ? std::optional(Symbol{.kind = Symbol::Kind::constant, .constant = *number}) : std::nullopt;
    }

    std::vector<std::string> names_like(const std::string& unknown) override {
        const std::string prefix = unknown.substr(0, unknown.rfind('.') + 1);
        const std::string& row = prefix.empty() ? row_ : prefix;
        const Table* table = npcsim::find_table(row.substr(0, row.find('.')));
        std::vector<std::string> names = table != nullptr ? names_of(table->keys) : std::vector<std::string>();
        for (std::string& name : names) name.insert(0, prefix);
        std::erase_if(names, [&](const std::string& name) { return !find(name); });
        return names;
    }

private:
    [[nodiscard]] std::optional<double> number_in(const Value& value, const Key& key, const std::string& row) const {
        if (value.is_number()) return value.number();
        if (value.is<bool>()) return value.flag() ? 1 : 0;
        const bool is_number_key =
            key.type == KeyType::integer || key.type == KeyType::decimal || key.type == KeyType::duration;
        if (!is_number_key || !value.is<std::string>() || depth_ == max_formula_depth) return std::nullopt;
        try {
            const double number = SettingScope(settings_, row, depth_ + 1).value_of(key.name, value.text());
            return key.type == KeyType::decimal ? number : round_down(number);
        } catch (const FormulaError&) {
            return std::nullopt;
        }
    }

    const Settings& settings_;
    std::string row_;
    int depth_;
};

} // namespace

std::optional<double> number_of_setting(const Settings& settings, const std::string& key) {
    return SettingScope(settings, "", 0).number_of(key);
}

double evaluate_over_settings(const std::string& asker, const std::string& text, const Settings& settings,
                              const std::string& row) {
    try {
        return SettingScope(settings, row, 0).value_of(asker, text);
    } catch (const FormulaError& error) {
        throw InputError(describe(error));
    }
}

} // namespace npcsim
