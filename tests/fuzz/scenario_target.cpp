#include "formats/io/encoding.hpp"
#include "formats/io/json.hpp"
#include "formats/io/toml.hpp"
#include "fuzz/worlds.hpp"
#include "support/sandbox.hpp"

#include <algorithm>

namespace npcsim::fuzz {
namespace {

/// Returns a folder with every file that the small scenarios name.
const testing::Sandbox& scenario_folder() {
    static const testing::Sandbox folder;
    [[maybe_unused]] static const bool is_filled = [] {
        for (const Loaded& loaded : small_scenarios()) {
            for (const Path& file : loaded.files) folder.write(file.filename(), read_file(file));
        }
        return true;
    }();
    return folder;
}

/// Whether a tree has text that could be a path out of the folder. The fuzzer must not read the machine's other files.
bool may_leave_folder(const Value& value) {
    if (value.is<Value::List>()) return std::any_of(value.list().begin(), value.list().end(), may_leave_folder);
    if (value.is<Value::Object>()) {
        return std::any_of(value.object().begin(), value.object().end(),
                           [](const Value::Member& member) { return may_leave_folder(member.value); });
    }
    return value.is<std::string>() && value.text().find_first_of("/\\") != std::string::npos;
}

void run_toml(const std::string& input) {
    if (may_leave_folder(parse_toml(decode_text(input, {}), {}))) return;
    scenario_folder().write("input.toml", input);
    Inputs inputs;
    inputs.scenario = scenario_folder().path("input.toml");
    Diagnostics diagnostics = input.size() % 2 == 0 ? Diagnostics::thorough() : Diagnostics();
    exercise(load(inputs, diagnostics).scenario);
}

/// Loads settings in JSON, as a recording holds them.
void run_json(std::string_view input) {
    MapSet maps;
    for (const Loaded& loaded : small_scenarios())
        maps.insert(loaded.scenario.maps.begin(), loaded.scenario.maps.end());
    Diagnostics diagnostics;
    exercise(scenario_from_tree(parse_json(input), std::move(maps), Origin::of("input.json"), diagnostics));
}

void run_scenario(std::string_view input) { input.starts_with('{') ? run_json(input) : run_toml(std::string(input)); }

Seeds scenario_seeds() {
    Seeds seeds;
    for (const Loaded& loaded : small_scenarios())
        seeds.insert(seeds.end(), {read_file(loaded.files.front()), to_json(loaded.scenario.settings.to_tree())});
    return seeds;
}

} // namespace

Target scenario_target() { return {"scenario", run_scenario, scenario_seeds}; }

} // namespace npcsim::fuzz
