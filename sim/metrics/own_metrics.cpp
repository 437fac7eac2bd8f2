#include "metrics/own_metrics.hpp"

#include "core/error.hpp"
#include "formula/compiler.hpp"
#include "formula/evaluator.hpp"
#include "settings/formula_errors.hpp"

#include <fmt/format.h>

#include <unordered_map>

namespace npcsim {
namespace {

/// The `FormulaInput::code` of a metric.
enum class Scale : std::uint8_t { whole, millionths, absent };

/// The metrics so far, which grow by each own one.
class KnownMetrics {
public:
    KnownMetrics(const Content& content, std::vector<MetricInfo>& infos) : content_(content), infos_(infos) {
        for (std::size_t i = 0; i < infos.size(); ++i) index(i);
    }

    void add(std::string name) {
        infos_.push_back({std::move(name), MetricKind::formula});
        index(infos_.size() - 1);
    }

    [[nodiscard]] std::optional<FormulaInput> input_for(const std::string& name) const {
        if (const auto found = places_.find(name); found != places_.end()) {
            const Scale scale = infos_[found->second].unit() == 1 ? Scale::whole : Scale::millionths;
            return FormulaInput{.code = static_cast<std::uint8_t>(scale), .index = found->second};
        }
        // A tuning may take a type out of the run, which leaves its metrics without a value.
        const std::size_t dot = std::min(name.find('.'), name.size());
        const auto is_named = [&](const Definition& row) { return '.' + row.key == name.substr(dot); };
        const auto has_actors = [&](const Role* role) { return is_named(*role->definition); };
        if (places_.contains(name.substr(0, dot)) && std::ranges::none_of(content_.subjects, has_actors) &&
            (std::ranges::any_of(content_.npc_types, is_named) ||
             std::ranges::any_of(content_.player_groups, is_named)))
            return FormulaInput{.code = static_cast<std::uint8_t>(Scale::absent)};
        return std::nullopt;
    }

    [[nodiscard]] bool has(const std::string& name) const { return places_.contains(name); }

    /// Whether a type or a group has its own share of an own metric. `suffix` is such as ".npc.7".
    [[nodiscard]] bool can_divide(const OwnMetric& metric, const std::string& suffix) const {
        const auto has_share = [&](const std::string& name) { return has(name + suffix); };
        const auto lacks_share = [&](const std::string& name) { return divided_.contains(name) && !has_share(name); };
        return std::ranges::any_of(metric.metrics, has_share) && std::ranges::none_of(metric.metrics, lacks_share);
    }

    [[nodiscard]] std::vector<std::string> names() const {
        std::vector<std::string> names;
        names.reserve(infos_.size());
        for (const MetricInfo& info : infos_) names.push_back(info.name);
        return names;
    }

private:
    void index(std::size_t place) {
        const std::string& name = infos_[place].name;
        places_.try_emplace(name, static_cast<std::uint32_t>(place));
        if (name.find('.') != std::string::npos) divided_.insert(name.substr(0, name.find('.')));
    }

    const Content& content_;
    std::vector<MetricInfo>& infos_;
    std::unordered_map<std::string, std::uint32_t> places_;
    std::set<std::string> divided_; // the metrics that are also given for parts of the world
};

class MetricScope : public Scope {
public:
    MetricScope(const Content& content, const KnownMetrics& known, const OwnMetric& metric, std::string suffix)
        : content_(content), known_(known), metric_(metric), suffix_(std::move(suffix)) {}

    std::optional<Symbol> find(const std::string& name) override {
        if (const auto setting = metric_.settings.find(name); setting != metric_.settings.end())
            return Symbol{.kind = Symbol::Kind::constant, .constant = setting->second};
        const std::optional<FormulaInput> input = known_.input_for(known_.has(name + suffix_) ? name + suffix_ : name);
        return input ? std::optional(Symbol{.input = *input}) : std::nullopt;
    }

    std::vector<std::string> names_like(const std::string& unknown) override {
        std::vector<std::string> names = known_.names();
        for (const Role* role : content_.subjects) {
            const std::string prefix = role->definition->key + '.';
            if (!unknown.starts_with(prefix)) continue;
            Stats::keys(*role->stats, [&](const char* key, const auto&...) { names.push_back(prefix + key); });
        }
        return names;
    }

    const LookupTable* find_table(const std::string& name) override {
        const auto found = std::ranges::find(content_.lookups, name, &Lookup::row);
        return found != content_.lookups.end() ? &found->table : nullptr;
    }

    std::vector<std::string> table_names() override {
        std::vector<std::string> names;
        names.reserve(content_.lookups.size());
        for (const Lookup& lookup : content_.lookups) names.push_back(lookup.row);
        return names;
    }

    std::string why_no_dice() override { return "A metric measures a run, and rolls no dice."; }

private:
    const Content& content_;
    const KnownMetrics& known_;
    const OwnMetric& metric_;
    std::string suffix_;
};

struct MetricInputs : PlainInputs {
    const std::vector<Reading>& values;
    bool lacks_one = false;

    Real read(FormulaInput input) {
        const auto scale = static_cast<Scale>(input.code);
        const Reading value = scale == Scale::absent ? no_reading : values[input.index];
        lacks_one = lacks_one || value == no_reading;
        return value == no_reading ? 1 : to_real(value) / (scale == Scale::millionths ? 1e6 : 1);
    }
};

Reading reading_of(const Formula& formula, const std::vector<Reading>& values) {
    // The difference between two readings must fit in a reading.
    constexpr Real largest = 4e12;
    MetricInputs inputs{{}, values};
    try {
        const Real result = evaluate(formula, inputs);
        return inputs.lacks_one || magnitude(result) > largest ? no_reading
                                                               : static_cast<Reading>(round_nearest(result * 1e6));
    } catch (const FormulaFault&) {
        return no_reading;
    }
}

} // namespace

OwnMetrics::OwnMetrics(const Content& content, std::vector<MetricInfo>& infos) {
    if (content.own_metrics.empty()) return;
    KnownMetrics known(content, infos);
    std::set<std::string> suffixes;
    for (const Role* role : content.subjects) suffixes.insert('.' + role->definition->key);
    for (const OwnMetric& metric : content.own_metrics) {
        if (known.has(metric.row))
            throw InputError(fmt::format("{}: {} is a built-in metric. Give {} another name.", metric.origin,
                                         metric.row, metric.key));
        const auto add = [&](const std::string& suffix) {
            MetricScope scope(content, known, metric, suffix);
            formulas_.push_back(compile_formula(metric.key + ".formula", metric.formula, scope));
            known.add(metric.row + suffix);
        };
        try {
            add("");
            for (const std::string& suffix : suffixes) {
                if (known.can_divide(metric, suffix)) add(suffix);
            }
        } catch (const FormulaError& error) {
            throw InputError(metric.origin + ": " + describe(error));
        }
    }
}

void OwnMetrics::append_to(std::vector<Reading>& values) const {
    for (const Formula& formula : formulas_) values.push_back(reading_of(formula, values));
}

} // namespace npcsim
