#include "fuzz/worlds.hpp"

#include "core/error.hpp"
#include "formats/io/toml.hpp"
#include "metrics/metrics.hpp"
#include "settings/lint/design_review.hpp"
#include "support/sandbox.hpp"

#include <algorithm>

namespace npcsim::fuzz {

std::vector<Path> project_files(const std::string& folder, const std::vector<std::string>& extensions) {
    std::vector<Path> files;
    for (const Path& file : std::filesystem::recursive_directory_iterator(testing::project_file(folder))) {
        if (std::find(extensions.begin(), extensions.end(), file.extension()) != extensions.end())
            files.push_back(file);
    }
    std::sort(files.begin(), files.end());
    return files;
}

Seeds contents_of(const std::vector<Path>& files) {
    Seeds seeds(files.size());
    std::transform(files.begin(), files.end(), seeds.begin(), [](const Path& file) { return read_file(file); });
    return seeds;
}

const std::vector<Loaded>& small_scenarios() {
    static const std::vector<Loaded> scenarios = [] {
        std::vector<Loaded> found;
        for (const Path& file : project_files("scenarios", {".toml"})) {
            if (read_file(file).find("[scene.") == std::string::npos) continue; // a tuning
            Inputs inputs;
            inputs.scenario = file;
            Diagnostics diagnostics;
            if (Loaded loaded = load(inputs, diagnostics); is_small(*loaded.scenario.content))
                found.push_back(std::move(loaded));
        }
        return found;
    }();
    return scenarios;
}

bool is_small(const Content& content) {
    const auto is_narrow = [](const ScenePlan& scene) { return scene.grid->width() * scene.grid->height() <= 1 << 16; };
    return content.actor_count() <= 300 && std::all_of(content.scenes.begin(), content.scenes.end(), is_narrow);
}

void exercise(const Scenario& scenario) {
    constexpr Tick last{24};
    const Content& content = *scenario.content;
    if (!is_small(content)) return;
    Diagnostics diagnostics;
    review_design(scenario, diagnostics);
    World world(content, static_cast<std::uint64_t>(content.run.seed), {.tracking = Tracking::hashes});
    Tally tally(content);
    // Summons and triggers can multiply a small world.
    while (world.can_advance_to(last) && world.scene(0).handle_count() <= 1000) {
        world.advance_to(world.now() + one_tick);
        tally.add(world);
    }
    ensure(world.hashes().back() == world.hash(), "the running hash is that of the state");
    metrics_of(tally);
}

void exercise(std::string_view toml, const Layer& layer, MapSet maps, Diagnostics& diagnostics) {
    const Origin origin = Origin::of("base.toml");
    Settings settings;
    apply_layer(settings, layer_from_tree(parse_toml(toml, origin), origin, diagnostics), diagnostics);
    apply_layer(settings, layer, diagnostics);
    exercise(build_scenario(std::move(settings), std::move(maps), diagnostics));
}

} // namespace npcsim::fuzz
