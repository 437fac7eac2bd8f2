#pragma once

#include "content/content.hpp"
#include "settings/schema/expectation.hpp"
#include "settings/schema/settings.hpp"

#include <map>
#include <memory>

namespace npcsim {

/// Maps by what `scene.NAME.map` says once it is resolved.
using MapSet = std::map<std::string, std::shared_ptr<const Grid>>;

/// All that a run needs, with no file left to read.
struct Scenario {
    Settings settings;
    MapSet maps;
    std::shared_ptr<const Content> content;
    std::vector<Expectation> expectations;
};

/// Checks the settings against each other and links them. Throws InputError with all that is wrong.
Scenario build_scenario(Settings settings, MapSet maps, Diagnostics& diagnostics);

/// The same from a tree such as `Settings::to_tree` makes.
Scenario scenario_from_tree(const Value& tree, MapSet maps, const Origin& origin, Diagnostics& diagnostics);

/// Such a tree from any version, with the keys that this version has added at their defaults.
Value spelled_out(const Value& tree);

/// Checks and links one more command, for an actor that is in `current_scene`, or if that is null, where it starts.
/// Throws InputError.
Command link_command(const Scenario& scenario, const CommandEntry& entry, const ScenePlan* current_scene,
                     const Origin& origin);

} // namespace npcsim
