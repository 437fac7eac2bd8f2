#pragma once

// The servers whose files can be imported. To add one, write a folder like hercules/, and list it in front_ends.cpp.

#include "import/reading/reading.hpp"

namespace npcsim::importing {

struct FrontEnd {
    std::string_view name;
    /// The name of the monster database in db/pre-re, or in db/re on a renewal server.
    std::string_view monster_file;
    /// Reads the monsters, their skill rows and the tables.
    void (*read_databases)(Reading& reading) = nullptr;
    /// Reads those of the maps that the server has.
    void (*read_maps)(Reading& reading, const std::set<std::string>& names) = nullptr;
};

FrontEnd hercules_front_end();
FrontEnd rathena_front_end();

std::vector<std::string> server_names();

/// Reads a server's tree. `scenes` names the maps to take; without any, those with spawns are taken. Throws InputError.
ServerData read_server(std::string_view server, ServerFiles& files, const std::vector<std::string>& scenes,
                       Diagnostics& diagnostics);

} // namespace npcsim::importing
