#pragma once

// What a Tiled map's tiles and objects inherit: its tilesets, its templates, and the classes of its project.

#include "formats/io/files.hpp"
#include "formats/maps/map_options.hpp"
#include "formats/maps/tiled_shape.hpp"

namespace npcsim {

/// Returns the bytes of a file that a map refers to. Throws InputError.
using TiledFileReader = std::function<std::string(const Path&)>;

/// What a tileset says about one tile.
struct TileInfo {
    std::string own_class;
    Value::Object properties;
    TiledPoint size;                // 0 unless the tile has an image of its own
    std::vector<TiledShape> shapes; // from the collision editor, in the tile's pixels
    std::optional<bool> blocks;     // unset if nothing marks the tile either way
};

struct Tileset {
    TiledPoint tile_size;
    TiledPoint offset;
    /// The point by which a tile object is placed, as fractions of its size. If unset, the map's orientation decides.
    std::optional<TiledPoint> anchor;
    std::map<std::uint32_t, TileInfo> tiles;
    bool has_blocking_tiles = false;
};

/// A tile in use. A tile that no tileset describes has an empty tileset and empty information.
struct PlacedTile {
    const Tileset* tileset = nullptr;
    const TileInfo* info = nullptr;
    std::uint32_t gid = 0; // with the bits that say how it is flipped

    [[nodiscard]] TiledPoint size() const { return info->size.x > 0 ? info->size : tileset->tile_size; }
    /// The tile's flips, as a transform of its own pixels.
    [[nodiscard]] TiledTransform flips() const;
};

/// An object with all that it inherits.
struct ResolvedObject {
    Value attributes;
    std::string own_class;
    bool has_class_of_tile = false;
    Value::Object properties;
    std::optional<PlacedTile> tile;
    std::string missing_template; // the name of its template, if that could not be read
};

/// A tileset or a template that cannot be read gets a warning, since many maps need nothing from theirs.
class TiledLibrary {
public:
    /// `map` is the tree of the file at `origin`. `project` may be null. Throws InputError.
    TiledLibrary(const Value& map, Origin origin, const Value& project, const MapOptions& options, TiledFileReader read,
                 Diagnostics& diagnostics);

    [[nodiscard]] PlacedTile tile(std::uint32_t gid) const { return tile_in(map_tilesets_, gid); }
    [[nodiscard]] bool has_blocking_tiles() const;
    /// An object's own values win over its template's, then its tile's, then its class's. Throws InputError.
    ResolvedObject resolve(const Value& object);

private:
    using TilesetsByGid = std::map<std::uint32_t, std::shared_ptr<const Tileset>>;
    struct Template {
        Value object; // null if the file could not be read
        TilesetsByGid tilesets;
    };

    static PlacedTile tile_in(const TilesetsByGid& tilesets, std::uint32_t gid);
    void add_tileset(const Value& entry, const Path& holder, TilesetsByGid& tilesets);
    [[nodiscard]] Tileset read_tileset(const Value& tree) const;
    [[nodiscard]] TileInfo read_tile(const Value& tile, const Value& properties) const;
    const Template& template_named(const std::string& name);
    void try_reading(const Path& path, std::string_view loss, const std::function<void(const Value&)>& use);
    void inherit_from_class(const std::string& name, Value::Object& properties) const;

    Origin origin_;
    const MapOptions& options_;
    TiledFileReader read_;
    Diagnostics& diagnostics_;
    std::map<std::string, Value::Object> classes_;
    TilesetsByGid map_tilesets_;
    std::map<Path, std::shared_ptr<const Tileset>> tileset_files_;
    std::map<Path, Template> templates_;
};

} // namespace npcsim
