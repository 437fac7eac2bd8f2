#pragma once

#include "core/ids.hpp"
#include "space/path_finder.hpp"

#include <vector>

namespace npcsim {

struct Step {
    ActorHandle handle = no_actor;
    Cell to;
};

/// All that an actor's walking needs to write, apart from its own state. A scene has one of these, and so does each
/// part of a crowd that is visited on several threads.
struct Walks {
    std::vector<Step> steps; // intents, in the order of the actors' ids
    PathFinder path_finder;
};

} // namespace npcsim
