#pragma once

#include "formats/loader.hpp"
#include "fuzz/target.hpp"
#include "settings/schema/layer.hpp"

namespace npcsim::fuzz {

/// Lists the project's files under a folder that have one of these extensions, sorted by name.
std::vector<Path> project_files(const std::string& folder, const std::vector<std::string>& extensions);
Seeds contents_of(const std::vector<Path>& files);

/// The bundled scenarios that are small enough to load many times a second.
const std::vector<Loaded>& small_scenarios();
bool is_small(const Content& content);

/// Reviews a scenario as `check` does and, if it is small, runs its first ticks.
void exercise(const Scenario& scenario);
/// Applies a layer over a TOML text, and exercises the resulting scenario.
void exercise(std::string_view toml, const Layer& layer, MapSet maps, Diagnostics& diagnostics);

} // namespace npcsim::fuzz
