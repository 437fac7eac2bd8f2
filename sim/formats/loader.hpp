#pragma once

#include "formats/binary/dictionary.hpp"
#include "formats/io/files.hpp"
#include "settings/link/scenario.hpp"

namespace npcsim {

/// A world made of a server's binary files alone.
struct BareWorld {
    Path dict;
    Path pos;
    Path map;                            // empty: an open field
    std::optional<std::int32_t> players; // unset: as many hunters as suit it
    DictionaryOptions dict_options;
    std::string pos_interval = "ms";
};

/// One `KEY=VALUE`, and the option that gave it.
struct Override {
    std::string option;
    std::string assignment;
};

/// The maps that have been read, by their files, each with its label.
using MapCache = std::map<Path, MapSet::value_type>;

/// What to load. Later layers win: defaults, binary files, CSV tables, scenario, tunings, overrides.
struct Inputs {
    Path scenario;
    std::optional<BareWorld> bare; // instead of a scenario
    std::vector<Path> tunings;
    std::vector<Override> overrides;
    std::optional<std::int64_t> ticks; // the duration, at whatever `tick_ms` comes to
    const Scenario* base = nullptr;    // instead of a scenario's file
    Path working_folder{};             // of the paths in overrides
    MapCache* map_cache = nullptr;     // to share maps with other loads
};

/// A table, a dictionary or a refresh-point file that gave settings.
struct DataFile {
    std::string kind; // its key in `[tables]`, or "pos"
    Path path;
    Value options; // as `[tables]` has them; of a refresh-point file, its `pos_interval`
};

struct Loaded {
    Scenario scenario;
    std::vector<Path> files;        // all that was read
    std::vector<std::string> notes; // what was made up for a bare world
    std::vector<DataFile> data_files{};
};

/// The options of a dictionary in `[tables]`. Throws InputError.
DictionaryOptions dictionary_options(const Value& file, const Origin& origin);

/// Throws InputError. Warnings are left in `diagnostics`.
Loaded load(const Inputs& inputs, Diagnostics& diagnostics);

} // namespace npcsim
