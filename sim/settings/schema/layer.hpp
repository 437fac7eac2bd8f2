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
};

using Layer = std::vector<Assignment>;

/// Returns the assignments in a scenario's or a tuning's tree.
Layer layer_from_tree(const Value& tree, const Origin& origin, Diagnostics& diagnostics);

void apply_layer(Settings& settings, const Layer& layer, Diagnostics& diagnostics);

} // namespace npcsim
