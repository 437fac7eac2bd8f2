#pragma once

// Puts a diff of two runs into text and JSON, with the wording that the commands which read recordings share.

#include "replay/explain/diff.hpp"

namespace npcsim {

/// The differing fields, the cause, the spread and the metrics, with `sides` as the two runs' headings. The text ends
/// with a line end.
std::string diff_text(const RunDiff& diff, const std::array<std::string, 2>& sides, std::int64_t tick_ms);
/// Adds what `diff_text` shows to a JSON object.
void add_diff_members(Value& tree, const RunDiff& diff);

/// Returns a notice such as "a.npcr: the recording is cut after tick 512".
std::string cut_notice(const Recording& recording);
/// Lists the facts of one kind, such as "damage roll 30, cells to the enemy 1". Only dice are ever repeated.
std::string facts_text(const std::vector<Fact>& facts, Fact::Kind kind);
Value facts_tree(const std::vector<Fact>& facts, Fact::Kind kind);

/// Each formula with its values, as a line of text.
Value formulas_tree(const std::vector<Fact>& facts);

} // namespace npcsim
