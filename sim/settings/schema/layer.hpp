#pragma once

// Settings come in layers, and a later layer wins. Within one layer order never matters: each value is set once, by the
// most specific key that names it (`npc.7`, then `npc.@tag`, then `npc.*`).

#include "settings/schema/settings.hpp"

namespace npcsim {

struct Assignment {
    const Table* table = nullptr;
    std::string row;          // a name, "*" or "@tag"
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

void apply_layer(Settings& settings, const Layer& layer, Diagnostics& diagnostics);

} // namespace npcsim
