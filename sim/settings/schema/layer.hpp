#pragma once

// A layer is the list of assignments in one source of settings, such as a scenario, a table file, a tuning or the
// `--set` options. Layers are applied in turn, and a later layer wins. Within one layer order never matters: each value
// is set once, by the most specific assignment that names it (`npc.7.hp`, then `npc.@tag.hp`, then `npc.*.hp`).

#include "settings/schema/settings.hpp"

namespace npcsim {

/// A selector stands in the place of a row's name, and picks several rows: "*" all, and "@tag" those with that tag.
inline bool is_selector(std::string_view row) { return row == "*" || row.starts_with('@'); }

/// One `TABLE.ROW.KEY = VALUE`.
struct Assignment {
    const Table* table = nullptr;
    std::string row;          // a name or a selector
    const Key* key = nullptr; // if null, the assignment only says that the row exists
    Value value;
    Origin origin;
    /// Whether text such as "+2" or "-2" changes the earlier value, as it does in quotes in TOML. Where every value is
    /// text, as in a table's cell, such text is a signed number.
    bool sign_is_relative = false;
};

using Layer = std::vector<Assignment>;

/// Returns the assignments in a scenario's or a tuning's tree.
Layer layer_from_tree(const Value& tree, const Origin& origin, Diagnostics& diagnostics);

/// Checks each value, and stores it in `settings`. Errors go to `diagnostics`, and the other values are still stored.
void apply_layer(Settings& settings, const Layer& layer, Diagnostics& diagnostics);

} // namespace npcsim
