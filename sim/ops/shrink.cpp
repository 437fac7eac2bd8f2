#include "ops/shrink.hpp"

#include "core/error.hpp"
#include "formats/maps/moving_ai.hpp"
#include "formats/output/scenario_writer.hpp"
#include "metrics/expectations.hpp"
#include "ops/support/outputs.hpp"
#include "ops/support/shell_words.hpp"

#include <fmt/format.h>

namespace npcsim::ops {
namespace {

/// The files of a shrunk scenario, all named after the first.
struct ShrunkFiles {
    FileContents files;
    std::string second_run; // the arguments that run the other side

    ShrunkFiles(const Shrunk& shrunk, const Path& path) {
        const auto beside = [&](const std::string& ending) {
            return path.parent_path() / (path.stem().string() + ending);
        };
        files.emplace_back(path, "");
        MapNames maps;
        for (const Scenario& side : shrunk.sides) {
            for (const ScenePlan& scene : side.content->scenes) {
                const Path map = beside(fmt::format(".{}.map", maps.size() + 1));
                if (!scene.map.path.empty() && maps.try_emplace(scene.map.path, map.filename().string()).second)
                    files.emplace_back(map, format_map(*scene.grid));
            }
        }
        const auto as_scenario = [&](const Scenario& side) {
            return to_toml(side.settings, Settings(), maps).value_or("");
        };
        files[0].second = fmt::format("# Shrunk by npcsim: {}.\n{}", shrunk.symptom, as_scenario(shrunk.sides[0]));
        if (shrunk.sides.size() == 1) return;
        const std::optional<std::string> tuning = to_toml(shrunk.sides[1].settings, shrunk.sides[0].settings, maps);
        files.emplace_back(beside(".b.toml"),
                           tuning ? fmt::format("# A tuning for {}.\n{}", path.filename().string(), *tuning)
                                  : as_scenario(shrunk.sides[1]));
        second_run = (tuning ? shell_word(path.string()) + " --tuning " : "") + shell_word(files.back().first.string());
    }

    [[nodiscard]] std::vector<Path> paths() const {
        std::vector<Path> all;
        all.reserve(files.size());
        for (const auto& [path, text] : files) all.push_back(path);
        return all;
    }
};

/// Loads the sides of a shrink, and notes the files read and the number of actors.
struct SideLoader {
    std::vector<Path> files;
    std::size_t actors = 0; // of the larger side

    Scenario operator()(const Inputs& inputs) {
        Diagnostics diagnostics;
        Loaded loaded = load(inputs, diagnostics);
        check_expectation_names(loaded.scenario.expectations, *loaded.scenario.content);
        files.insert(files.end(), loaded.files.begin(), loaded.files.end());
        actors = std::max(actors, loaded.scenario.content->actor_count());
        return std::move(loaded.scenario);
    }
};

Shrunk find_smallest(const ShrinkRequest& request, SideLoader& load_side, CancelToken cancel) {
    const Inputs& inputs = request.inputs;
    std::vector<Inputs> sides;
    for (const VariantInputs& variant : request.tunings.variants_of(inputs)) sides.push_back(variant.inputs);
    if (sides.size() > 2) throw InputError("give at most two tunings");
    if (sides.empty()) {
        if (std::optional<Shrunk> shrunk = shrink_scenarios({load_side(inputs)}, cancel)) return std::move(*shrunk);
        if (inputs.tunings.empty())
            throw InputError("no expectation fails, so there is nothing to shrink. Add an [expect] that does, or "
                             "name a tuning that parts from the scenario.");
        // No expectation fails, so the user means the divergence that the inputs' last tuning causes.
        sides = {inputs, inputs};
        sides[0].tunings.pop_back();
    }
    if (sides.size() == 1) sides.insert(sides.begin(), inputs);
    if (std::optional<Shrunk> shrunk = shrink_scenarios({load_side(sides[0]), load_side(sides[1])}, cancel))
        return std::move(*shrunk);
    throw InputError("the two runs never part, so there is nothing to shrink");
}

} // namespace

ShrinkResult shrink(const ShrinkRequest& request, const Context& context) {
    const Path default_output = "shrunk.toml";
    check_writable({request.output.empty() ? unused_path(default_output) : request.output});
    SideLoader loader;
    Shrunk shrunk = find_smallest(request, loader, context.cancel);
    const auto paths_for = [&](const Path& path) { return ShrunkFiles(shrunk, path).paths(); };
    const ShrunkFiles output(shrunk, request.output.empty() ? unused_path(default_output, paths_for) : request.output);
    check_outputs(output.paths(), loader.files);
    write_outputs(output.files, context.cancel);
    const std::size_t actors =
        std::max(shrunk.sides.front().content->actor_count(), shrunk.sides.back().content->actor_count());
    return {std::move(shrunk), loader.actors, actors, output.paths(), output.second_run};
}

Value json_of(const ShrinkResult& result) {
    const Content& content = *result.shrunk.sides[0].content;
    Value::List files;
    for (const Path& file : result.files) files.emplace_back(file.string());
    return Value::Object{{"symptom", result.shrunk.symptom},
                         {"actors", result.actors},
                         {"scenes", content.scenes.size()},
                         {"commands", content.commands.size()},
                         {"ticks", content.last_tick().n},
                         {"attempts", result.shrunk.attempts},
                         {"files", files}};
}

} // namespace npcsim::ops
