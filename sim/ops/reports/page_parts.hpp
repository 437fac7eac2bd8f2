#pragma once

// The pieces of page data that a run's report and a study's report share. cli/pages/types.d.ts gives their shape.

#include "formats/loader.hpp"

namespace npcsim {

/// The terrain of each of these scenes.
Value terrains_of(const Content& content, const std::vector<std::string>& scenes);

/// Pairs each key, such as "npc.1001", with the name that a designer knows.
Value labels_of(const Content& content);

/// The differences as `[{key, a, b}]`, with both values as text.
Value settings_tree(const std::vector<SettingDifference>& settings);

/// The settings that the inputs' tunings and overrides change. Empty if the scenario does not load without them.
std::vector<SettingDifference> changed_by(const Inputs& inputs);

/// Gathers metrics such as "time_in_chase_ms.npc.7" into rows `{key, ms: {STATE: …}}`. One row, with an empty key, is
/// for all NPCs. The other rows are for the types that spent the most time chasing and attacking.
Value state_times_of(const Value::Object& metrics);

} // namespace npcsim
