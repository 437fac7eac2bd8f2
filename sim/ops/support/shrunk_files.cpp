#include "ops/support/shrunk_files.hpp"

#include "formats/io/encoding.hpp"
#include "formats/maps/moving_ai.hpp"
#include "formats/output/scenario_writer.hpp"
#include "ops/support/shell_words.hpp"

#include <fmt/format.h>

namespace npcsim::ops {
namespace {

constexpr const char* second_side_ending = ".b.toml";
// The comments that open the files, by which a later shrink knows them.
constexpr std::string_view scenario_heading = "Shrunk by npcsim: ";
constexpr std::string_view tuning_heading = "A tuning for ";

std::string map_ending(std::size_t index) { return fmt::format(".{}.map", index + 1); }

Path companion_of(const Path& scenario, const std::string& ending) {
    // A scenario could not name a map with a backslash or with bad UTF-8 in its name.
    const std::string stem = scenario.stem().string();
    const bool can_be_named = is_utf8(stem) && stem.find('\\') == std::string::npos;
    return scenario.parent_path() / ((can_be_named ? stem : "shrunk") + ending);
}

/// The text of a file that starts with a shrink's comment. Empty for any other file.
std::string text_if_shrunk(const Path& path) {
    std::string text;
    if (id_of_file(path)) Diagnostics().attempt([&] { text = read_file(path, max_toml_bytes); });
    const auto opens_with = [&](std::string_view heading) { return text.starts_with(fmt::format("# {}", heading)); };
    return opens_with(scenario_heading) || opens_with(tuning_heading) ? text : "";
}

/// The scenes whose maps need a file, one for each map.
std::vector<const ScenePlan*> scenes_with_map_files(const Shrunk& shrunk) {
    std::vector<const ScenePlan*> scenes;
    std::set<std::string_view> labels;
    for (const Scenario& side : shrunk.sides) {
        for (const ScenePlan& scene : side.content->scenes) {
            if (!scene.map.path.empty() && labels.insert(scene.map.path).second) scenes.push_back(&scene);
        }
    }
    return scenes;
}

/// The first default name that is free together with the names of all its companions.
Path free_default_name(std::size_t maps, bool has_second_side) {
    return first_accepted_name(default_shrunk_name, [&](const Path& path) {
        bool is_free = is_unused(path) && (!has_second_side || is_unused(companion_of(path, second_side_ending)));
        for (std::size_t i = 0; i < maps && is_free; ++i) is_free = is_unused(companion_of(path, map_ending(i)));
        return is_free;
    });
}

} // namespace

ShrunkFiles::ShrunkFiles(const Shrunk& shrunk, const Path& output) : scenario_name(output) {
    const std::vector<const ScenePlan*> scenes = scenes_with_map_files(shrunk);
    const bool has_second_side = shrunk.sides.size() > 1;
    if (output.empty() || Destination(output).is_stream)
        scenario_name = free_default_name(scenes.size(), has_second_side);
    if (output.empty()) scenario_name = reserved_.emplace_back(scenario_name).path();
    files.emplace_back(output.empty() ? scenario_name : output, "");
    earlier_text_ = text_if_shrunk(scenario_name);
    if (!earlier_text_.empty()) earlier_text_ += text_if_shrunk(companion_of(scenario_name, second_side_ending));

    MapNames maps;
    for (const ScenePlan* scene : scenes) {
        files.emplace_back(name_for(map_ending(maps.size())), format_map(*scene->grid));
        maps[scene->map.path] = files.back().first.filename().string();
    }
    const auto as_scenario = [&](const Scenario& side) {
        return toml_comment(fmt::format("{}{}.", scenario_heading, shrunk.symptom)) +
               to_toml(side.settings, Settings(), maps).value_or("");
    };
    files[0].second = as_scenario(shrunk.sides[0]);
    if (!has_second_side) return;
    const std::optional<std::string> tuning = to_toml(shrunk.sides[1].settings, shrunk.sides[0].settings, maps);
    const std::string comment = toml_comment(fmt::format("{}{}.", tuning_heading, scenario_name.filename().string()));
    files.emplace_back(name_for(second_side_ending), tuning ? comment + *tuning : as_scenario(shrunk.sides[1]));
    second_run = (tuning ? path_word(scenario_name) + " --tuning " : "") + path_word(files.back().first);
}

bool ShrunkFiles::is_from_earlier_shrink(const Path& companion) const {
    if (earlier_text_.empty() || is_symlink(companion)) return false;
    if (companion.extension() == ".toml") return !text_if_shrunk(companion).empty();
    return earlier_text_.find("map = " + Value(companion.filename().string()).to_toml()) != std::string::npos;
}

Path ShrunkFiles::name_for(const std::string& ending) {
    const Path wanted = companion_of(scenario_name, ending);
    return is_from_earlier_shrink(wanted) ? wanted : reserved_.emplace_back(wanted).path();
}

std::vector<Path> ShrunkFiles::paths() const {
    std::vector<Path> all;
    all.reserve(files.size());
    for (const auto& [path, text] : files) all.push_back(path);
    return all;
}

} // namespace npcsim::ops
