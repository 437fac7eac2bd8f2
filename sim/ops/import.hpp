#pragma once

// Turns a game server's own files into a world.

#include "formats/io/files.hpp"
#include "import/mapping/world_files.hpp"
#include "ops/context.hpp"

namespace npcsim::ops {

struct ImportRequest {
    std::string server{}; // "hercules" or "rathena"
    Path tree{};          // the top of the server's checkout
    Path folder{};
    /// The maps to take. Empty: all that have spawns.
    std::vector<std::string> scenes{};
    /// Whether to replace files that were edited after an earlier import, or that no import wrote.
    bool force = false;
};

struct ImportResult {
    importing::ImportedWorld world;
    /// The edited files that were left as they are, because the import has nothing new for them.
    std::vector<std::string> kept;
};

ImportResult import_server(const ImportRequest& request, const Context& context);

Value json_of(const ImportResult& result);

} // namespace npcsim::ops
