#pragma once

// How the commands that read recordings present them, and the parting of two runs.

#include "replay/explain/diff.hpp"

namespace npcsim {

/// The fields, the cause, the spread and the metrics, under the two sides' headings. It ends with a line end.
std::string diff_text(const RunDiff& diff, const std::array<std::string, 2>& sides, std::int64_t tick_ms);
/// Adds the same to a JSON object.
void add_diff_members(Value& tree, const RunDiff& diff);

/// "a.npcr: the recording is cut after tick 512".
std::string cut_notice(const Recording& recording);
/// "damage roll 30, cells to the enemy 1": the facts of one kind, each only once.
std::string facts_text(const std::vector<Fact>& facts, Fact::Kind kind);
Value facts_tree(const std::vector<Fact>& facts, Fact::Kind kind);

} // namespace npcsim
