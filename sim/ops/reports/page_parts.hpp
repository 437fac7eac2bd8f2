#pragma once

// The pieces of page data that a run's report and a study's report share. cli/pages/types.d.ts gives their shape.

#include "formats/loader.hpp"
#include "metrics/expectations.hpp"

namespace npcsim {

/// The terrain of each of these scenes.
Value terrains_of(const Content& content, const std::vector<std::string>& scenes);

/// What a report says of its scenario, as `{labels, changed, warnings}`: the names that a designer knows for NPC types
/// and player groups, the settings that the inputs' tunings and overrides change, and the messages from loading.
/// Result files store this, since `merge` has no scenario to look at.
Value about_scenario(const Content& content, const Inputs& inputs, const std::vector<std::string>& messages);

/// An expectation's verdict as `{text, met}`. `where` says which runs were judged, and may be empty.
Value verdict_tree(const Verdict& verdict, const std::string& where);

/// The differences as `[{key, a, b}]`, with both values as text.
Value settings_tree(const std::vector<SettingDifference>& settings);

/// Gathers metrics such as "time_in_chase_ms.npc.7" into rows `{key, ms: {STATE: …}}`. One row, with an empty key, is
/// for all NPCs. The other rows are for the types that spent the most time chasing and attacking.
/// The metrics count a gun as idle. Here that time is "firing", for the types that `labels` marks as guns.
Value state_times_of(const Value::Object& metrics, const Value& labels);

} // namespace npcsim
