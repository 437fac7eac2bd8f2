#pragma once

#include "content/content.hpp"
#include "settings/schema/expectation.hpp"
#include "settings/schema/settings.hpp"

#include <map>
#include <memory>

namespace npcsim {

/// Maps by label. A map's label is the value of `scene.NAME.map` once the file has been read.
using MapSet = std::map<std::string, std::shared_ptr<const Grid>>;

/// All that a run needs, with no file left to read.
struct Scenario {
    Settings settings;
    MapSet maps;
    std::shared_ptr<const Content> content;
    std::vector<Expectation> expectations;
};

/// Checks the settings against each other and links them. Throws InputError with every error found.
Scenario build_scenario(Settings settings, MapSet maps, Diagnostics& diagnostics);

/// Builds a scenario from a tree such as `Settings::to_tree` makes.
Scenario scenario_from_tree(const Value& tree, MapSet maps, const Origin& origin, Diagnostics& diagnostics);

/// Takes a settings tree from any version, and adds the keys that are new in this version, at their defaults.
Value spelled_out(const Value& tree);

/// Checks and links one more command. Its actor is taken to be in `current_scene`, or if that is null, in the scene
/// where the actor starts. Throws InputError.
Command link_command(const Scenario& scenario, const CommandEntry& entry, const ScenePlan* current_scene,
                     const Origin& origin);

} // namespace npcsim
