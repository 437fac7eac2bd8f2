// Turns settings and metrics into the pieces of page data that all reports share.

#include "ops/reports/page_parts.hpp"

#include "core/error.hpp"
#include "formats/output/wording.hpp"
#include "ops/reports/packing.hpp"
#include "ops/viewer/role_table.hpp"

namespace npcsim {

Value terrains_of(const Content& content, const std::vector<std::string>& scenes) {
    Value::List terrains;
    for (const std::string& name : scenes) {
        for (const ScenePlan& scene : content.scenes) {
            if (scene.row == name) terrains.push_back(terrain_of(scene));
        }
    }
    return terrains;
}

Value labels_of(const Content& content) {
    Value::List labels;
    for (const Role* role : content.subjects) labels.emplace_back(Value::List{role->definition->key, label_of(*role)});
    return labels;
}

Value settings_tree(const std::vector<SettingDifference>& settings) {
    Value::List rows;
    rows.reserve(settings.size());
    for (const SettingDifference& one : settings)
        rows.emplace_back(Value::Object{{"key", one.key}, {"a", cell_text(one.a)}, {"b", cell_text(one.b)}});
    return rows;
}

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

Value state_times_of(const Value::Object& metrics) {
    constexpr std::string_view prefix = "time_in_";
    constexpr std::size_t max_bars = 9;
    struct Times {
        Value ms;
        double busy_ms = 0;
    };
    std::map<std::string, Times> by_key;
    for (const auto& [name, value] : metrics) {
        if (!name.starts_with(prefix) || !value.is_number() || value.number() == 0) continue;
        const std::size_t dot = std::min(name.find('.'), name.size());
        const std::string state = name.substr(prefix.size(), dot - prefix.size() - std::string_view("_ms").size());
        Times& times = by_key[name.substr(std::min(dot + 1, name.size()))];
        times.ms.add(state, value);
        if (state == "chase" || state == "attack") times.busy_ms += value.number();
    }
    std::multimap<double, Value, std::greater<>> ranked;
    for (const auto& [key, times] : by_key)
        ranked.emplace(times.busy_ms, Value::Object{{"key", key}, {"ms", times.ms}});
    Value::List rows;
    for (const auto& [busy_ms, row] : ranked) {
        if (rows.size() < max_bars) rows.push_back(row);
    }
    return rows;
}

} // namespace npcsim
