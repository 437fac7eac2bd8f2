#pragma once

// Loads a scenario: reads every file and option that gives settings, applies them in layers, and links the result.

#include "formats/binary/dictionary.hpp"
#include "formats/io/files.hpp"
#include "formats/tables/table_kinds.hpp"
#include "settings/link/scenario.hpp"

namespace npcsim {

/// A world made of a server's binary files alone.
struct BareWorld {
    Path dict;
    Path pos;
    Path map;                            // if empty, the world is an open field
    std::optional<std::int32_t> players; // if unset, the number of hunters follows from the monsters
    DictionaryOptions dict_options;
    std::string pos_interval = "ms";
};

/// One `KEY=VALUE`, and the option that gave it.
struct Override {
    std::string option;
    std::string assignment;
    /// Release 0.1.0 read `KEY=-1` as `KEY-=1`. An override from one of its recordings keeps that meaning.
    bool sign_is_relative = false;
};

/// A map's path, and its options as TOML.
using MapSource = std::pair<Path, std::string>;
/// The maps that have been read. Each comes with its label (see `map_label`).
using MapCache = std::map<MapSource, MapSet::value_type>;

/// What to load. Later layers win: defaults, binary files, CSV tables, scenario, tunings, overrides.
struct Inputs {
    Path scenario;
    std::optional<BareWorld> bare; // used instead of a scenario file
    std::vector<Path> tunings;
    std::vector<Override> overrides;
    std::optional<std::int64_t> ticks; // the duration, in ticks of the final `tick_ms`
    const Scenario* base = nullptr;    // used instead of a scenario file
    Path working_folder{};             // the paths in overrides are relative to this
    MapCache* map_cache = nullptr;     // shares maps with other loads
    FileReader reader{};               // if empty, the files are read from the disk
};

/// A table, a dictionary or a refresh-point file that gave settings.
struct DataFile {
    std::string kind; // the file's key in `[tables]`, "pos" or "lookup"
    Path path;
    /// As `[tables]` has them. A refresh-point file has its `pos_interval`, and a lookup what `LookupGrid` takes.
    Value options;
    DeclaredNames declared{};
};

struct Loaded {
    Scenario scenario;
    std::vector<Path> files;        // every file that was read
    std::vector<std::string> notes; // what was generated for a bare world
    std::vector<DataFile> data_files{};
};

/// Reads the options that `[tables]` gives for a dictionary. Throws InputError.
DictionaryOptions dictionary_options(const Value& file, const Origin& origin);

/// Reads every input, applies the layers and links the result. Throws InputError. Warnings are left in `diagnostics`.
Loaded load(const Inputs& inputs, Diagnostics& diagnostics);

} // namespace npcsim
