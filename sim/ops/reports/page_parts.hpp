#pragma once

// What the reports of a run and of a study have in common. cli/pages/types.d.ts has the shape of it all.

#include "formats/loader.hpp"

namespace npcsim {

/// The maps of these scenes.
Value terrains_of(const Content& content, const std::vector<std::string>& scenes);

/// For keys such as "npc.1001", the name that a designer knows.
Value labels_of(const Content& content);

/// `[{key, a, b}]`, as text.
Value settings_tree(const std::vector<SettingDifference>& settings);

/// What the tunings and overrides among these inputs change. Nothing if the scenario cannot stand without them.
std::vector<SettingDifference> changed_by(const Inputs& inputs);

/// From metrics such as "time_in_chase_ms.npc.7": `[{key, ms: {STATE: …}}]` for all NPCs, whose key is empty, and for
/// the types that were busiest.
Value state_times_of(const Value::Object& metrics);

} // namespace npcsim
