// Turns settings and metrics into the pieces of page data that all reports share.

#include "ops/reports/page_parts.hpp"

#include "core/error.hpp"
#include "formats/output/wording.hpp"
#include "ops/reports/packing.hpp"
#include "ops/viewer/role_table.hpp"

#include <fmt/format.h>

namespace npcsim {
namespace {

Value labels_of(const Content& content) {
    std::vector<std::int64_t> counts(content.subjects.size());
    for (const Spawn& spawn : content.spawns) counts[spawn.role->subject] += spawn.count;
    Value::List labels;
    for (const Role* role : content.subjects) {
        Value& label = labels.emplace_back(
            Value::Object{{"key", role->definition->key}, {"name", label_of(*role)}, {"count", counts[role->subject]}});
        if (role->shells) label.add("gun", true);
    }
    return labels;
}

/// The settings that the inputs' tunings and overrides change. Empty if the scenario does not load without them.
std::vector<SettingDifference> changed_by(const Inputs& inputs) {
    Inputs plain = inputs;
    plain.tunings.clear();
    std::erase_if(plain.overrides, [](const Override& one) { return one.option != "--seed"; });
    if (inputs.tunings.empty() && plain.overrides.size() == inputs.overrides.size()) return {};
    try {
        Diagnostics ignored_diagnostics;
        const Value before = load(plain, ignored_diagnostics).scenario.settings.to_tree();
        return differences(before, load(inputs, ignored_diagnostics).scenario.settings.to_tree());
    } catch (const InputError&) {
        return {};
    }
}

} // namespace

Value terrains_of(const Content& content, const std::vector<std::string>& scenes) {
    Value::List terrains;
    for (const std::string& name : scenes) {
        for (const ScenePlan& scene : content.scenes) {
            if (scene.row == name) terrains.push_back(terrain_of(scene));
        }
    }
    return terrains;
}

Value about_scenario(const Content& content, const Inputs& inputs, const std::vector<std::string>& messages) {
    return Value::Object{{"labels", labels_of(content)},
                         {"changed", settings_tree(changed_by(inputs))},
                         {"warnings", Value::List(messages.begin(), messages.end())}};
}

Value verdict_tree(const Verdict& verdict, const std::string& where) {
    std::string text = verdict.describe();
    if (verdict.value.is_number()) {
        // The value is rounded for reading, unless the rounded value would get another verdict.
        const double value = verdict.value.number();
        const double rounded = std::abs(value) >= 1000 ? std::round(value) : std::stod(fmt::format("{:.4g}", value));
        const std::string exact = " is " + verdict.value.to_toml();
        const std::size_t at = text.find(exact, verdict.expectation->row.size());
        if (at != std::string::npos && Verdict(*verdict.expectation, rounded).met == verdict.met)
            text.replace(at, exact.size(), " is " + number_text(rounded));
    }
    return Value::Object{{"text", where.empty() ? text : fmt::format("{} ({})", text, where)}, {"met", verdict.met}};
}

Value settings_tree(const std::vector<SettingDifference>& settings) {
    Value::List rows;
    rows.reserve(settings.size());
    for (const SettingDifference& one : settings)
        rows.emplace_back(Value::Object{{"key", one.key}, {"a", cell_text(one.a)}, {"b", cell_text(one.b)}});
    return rows;
}

Value state_times_of(const Value::Object& metrics, const Value& labels) {
    constexpr std::string_view prefix = "time_in_";
    constexpr std::size_t max_bars = 9;
    std::map<std::string, std::map<std::string, double>> by_key; // the times by state
    for (const auto& [name, value] : metrics) {
        if (!name.starts_with(prefix) || !value.is_number() || value.number() == 0) continue;
        const std::size_t dot = std::min(name.find('.'), name.size());
        const std::string state = name.substr(prefix.size(), dot - prefix.size() - std::string_view("_ms").size());
        by_key[name.substr(std::min(dot + 1, name.size()))][state] = value.number();
    }
    for (const Value& label : labels.list()) {
        if (label["gun"].is_null() || !by_key.contains(label["key"].text())) continue;
        const double ms = by_key[label["key"].text()]["idle"];
        for (const std::string& key : {label["key"].text(), std::string()}) {
            by_key[key]["idle"] -= ms;
            by_key[key]["firing"] += ms;
        }
    }
    std::multimap<double, Value, std::greater<>> ranked;
    for (const auto& [key, times] : by_key) {
        Value by_state = Value::Object{};
        double busy_ms = 0;
        for (const auto& [state, ms] : times) {
            if (ms > 1e-3) by_state.add(state, ms); // a difference of means may leave a trace
            if (state == "chase" || state == "attack" || state == "firing") busy_ms += ms;
        }
        ranked.emplace(busy_ms, Value::Object{{"key", key}, {"ms", by_state}});
    }
    Value::List rows;
    for (const auto& [busy_ms, row] : ranked) {
        if (rows.size() < max_bars) rows.push_back(row);
    }
    return rows;
}

} // namespace npcsim
