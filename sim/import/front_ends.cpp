#include "import/front_ends.hpp"

#include "core/error.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace npcsim::importing {
namespace {

std::vector<FrontEnd> all_front_ends() { return {hercules_front_end(), rathena_front_end()}; }

constexpr std::string_view renewal_advice =
    "Only pre-renewal can be imported, because renewal computes hits, damage and defense by other rules.";

std::string monster_path(const FrontEnd& server, std::string_view folder = "pre-re") {
    return fmt::format("db/{}/{}", folder, server.monster_file);
}

void check_tree(const FrontEnd& server, const ServerFiles& files, Diagnostics& diagnostics) {
    const std::string renewal = monster_path(server, "re");
    if (files.has(monster_path(server))) {
        if (files.has(renewal)) {
            diagnostics.warn("renewal databases are left out", Origin::of(files.path_of(renewal)),
                             "renewal data is left out. The import holds only for a server that runs as pre-renewal.");
        }
        return;
    }
    if (files.has(renewal))
        fail(Origin::of(files.path_of(renewal)),
             fmt::format("this is renewal data, and there is no db/pre-re. {}", renewal_advice));
    const Origin origin = Origin::of(files.path_of(monster_path(server)));
    for (const FrontEnd& other : all_front_ends()) {
        if (files.has(monster_path(other)))
            fail(origin, fmt::format("this file is missing, but {} is there. Try: npcsim import {}", other.monster_file,
                                     other.name));
    }
    fail(origin, "this file is missing. Name the top of the server's checkout, which has the folders db and npc.");
}

/// Renewal files have the same keys. But before renewal, defense is a percentage, and so is hardly ever above 100.
void check_is_pre_renewal(const ServerData& data) {
    const auto is_renewal = [](const auto& entry) { return entry.second.defense > 100; };
    const std::int64_t count = std::ranges::count_if(data.monsters, is_renewal);
    if (count < 3 || count * 10 < std::ssize(data.monsters)) return;
    fail(std::ranges::find_if(data.monsters, is_renewal)->second.origin,
         fmt::format("this is renewal data: {} of {} monsters have a defense above 100, like this one. {}", count,
                     data.monsters.size(), renewal_advice));
}

/// A map's name becomes the name of a file.
bool is_map_name(const std::string& name) {
    return !name.empty() && name.size() < 64 && std::ranges::all_of(name, [](unsigned char c) {
        return std::isalnum(c) != 0 || c == '_' || c == '-' || c == '@';
    });
}

void read_wanted_maps(const FrontEnd& server, Reading& reading, const std::vector<std::string>& scenes) {
    std::set<std::string> spawned;
    for (const SpawnLine& spawn : reading.data.spawns) spawned.insert(spawn.map);
    const std::set<std::string> wanted = scenes.empty() ? spawned : std::set<std::string>(scenes.begin(), scenes.end());
    std::set<std::string> names = wanted;
    std::erase_if(names, std::not_fn(is_map_name));
    server.read_maps(reading, names);
    reading.diagnostics.stop_on_errors();

    for (const std::string& scene : scenes) {
        if (reading.data.maps.contains(scene)) continue;
        spawned.erase(scene);
        throw InputError(fmt::format("--scene {}: the server's map cache has no such map. {}", scene,
                                     suggestion(scene, {spawned.begin(), spawned.end()})));
    }
    std::erase_if(reading.data.spawns, [&](const SpawnLine& spawn) {
        if (reading.data.maps.contains(spawn.map)) return false;
        if (wanted.contains(spawn.map)) {
            reading.diagnostics.warn("spawns are on maps that the map cache lacks, and are left out", spawn.origin,
                                     fmt::format("the map cache has no map {}, so this spawn is left out.", spawn.map));
        }
        return true;
    });
    if (reading.data.maps.empty()) {
        fail(Origin::of(reading.files.path_of("npc/pre-re")),
             "no script here spawns a monster on a map of the map cache. Restore them, or name a map with --scene.");
    }
}

} // namespace

std::vector<std::string> server_names() {
    std::vector<std::string> names;
    for (const FrontEnd& server : all_front_ends()) names.emplace_back(server.name);
    return names;
}

ServerData read_server(std::string_view server, ServerFiles& files, const std::vector<std::string>& scenes,
                       Diagnostics& diagnostics) {
    const std::vector<FrontEnd> front_ends = all_front_ends();
    const auto front_end = std::ranges::find(front_ends, server, &FrontEnd::name);
    if (front_end == front_ends.end())
        throw InputError(
            fmt::format("'{}' is no server that can be imported. {}", server, suggestion(server, server_names())));
    check_tree(*front_end, files, diagnostics);
    Reading reading{files, diagnostics};
    diagnostics.attempt([&] { front_end->read_databases(reading); });
    check_is_pre_renewal(reading.data);
    diagnostics.stop_on_errors();
    if (reading.data.monsters.empty())
        fail(Origin::of(files.path_of(monster_path(*front_end))),
             "it has no monster. Restore the file if it was cut short.");
    read_spawns(reading);
    diagnostics.stop_on_errors();
    read_wanted_maps(*front_end, reading, scenes);
    return std::move(reading.data);
}

} // namespace npcsim::importing
