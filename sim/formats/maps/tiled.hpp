#pragma once

// Maps from the Tiled editor, as JSON (`.tmj`) or XML (`.tmx`). docs/formats.md says what is read.

#include "formats/maps/tiled_library.hpp"
#include "space/grid.hpp"

namespace npcsim {

/// An object that is no wall.
struct TiledObject {
    Origin origin; // its `place` is the object's id
    std::string name;
    std::string own_class;
    std::string layer; // the class of the object's layer, or else the layer's name
    MapRole role = MapRole::none;
    Value::Object properties;
    TiledShape shape;
    /// For a tile object that is not stretched, the point where it stands. Its image's size is no area to spawn in.
    std::optional<TiledShape> standpoint{};
};

/// A parsed Tiled map. The constructor and `grid` throw InputError.
class TiledMap {
public:
    /// `read` gives the tilesets and templates. `project` is the tree of the project file, or null.
    TiledMap(std::string bytes, Origin origin, MapOptions options, const Value& project, const TiledFileReader& read,
             Diagnostics& diagnostics);
    TiledMap(const TiledMap&) = delete;
    TiledMap& operator=(const TiledMap&) = delete;

    [[nodiscard]] Grid grid(Diagnostics& diagnostics) const;
    [[nodiscard]] std::int64_t cell_count() const { return std::int64_t{width_} * height_; }
    [[nodiscard]] Rect bounds() const { return {0, 0, width_ - 1, height_ - 1}; }
    [[nodiscard]] const std::vector<TiledObject>& objects() const { return objects_; }
    [[nodiscard]] const Origin& origin() const { return origin_; }
    [[nodiscard]] const MapOptions& options() const { return options_; }

private:
    /// What a layer has from itself and from the groups round it.
    struct LayerContext {
        std::string name;           // its class, or else its name
        TiledPoint offset;          // in pixels
        std::optional<bool> blocks; // if unset, each tile and object decides for itself
        MapRole role = MapRole::none;
        bool has_stated_role = false;
    };
    /// The tiles of a layer, or of one chunk of an infinite layer.
    struct TileBlock {
        std::string layer_name;
        Value data;
        std::string encoding;
        std::string compression;
        Rect cells;
        std::optional<bool> blocks;
    };

    void read_header(const Value& map);
    void read_layers(const Value& layers, const LayerContext& outer);
    [[nodiscard]] LayerContext context_of(const Value& layer, const LayerContext& outer) const;
    void read_tiles(const Value& layer, const LayerContext& context);
    void read_object(const Value& tree, const LayerContext& layer);
    [[nodiscard]] MapRole role_of(const ResolvedObject& object, const LayerContext& layer) const;
    std::vector<TiledShape> place_tile(const ResolvedObject& source, const TiledTransform& to_cells,
                                       TiledObject& object) const;
    [[nodiscard]] TiledPoint cells_in(TiledPoint screen_offset) const;
    void charge(std::int64_t work);
    void fit_to_contents(Diagnostics& diagnostics);
    void each_tile_of(const TileBlock& block, const std::function<void(int x, int y, std::uint32_t gid)>& visit) const;
    [[nodiscard]] std::vector<Rect> cells_blocked_by(const PlacedTile& tile, std::optional<bool> layer_blocks) const;
    void check_wall_cells(std::int64_t covered) const;

    Origin origin_;
    Origin object_origin_;
    MapOptions options_;
    std::optional<TiledLibrary> library_;
    int width_ = 0;
    int height_ = 0;
    TiledPoint tile_size_;
    bool is_isometric_ = false;
    bool is_infinite_ = false;
    bool has_collision_layer_ = false;
    std::int64_t steps_ = 0; // see `max_tiled_object_steps`
    std::int64_t tile_cells_ = 0;
    std::vector<std::string> layer_names_;
    std::vector<TileBlock> tile_blocks_;
    std::vector<TiledShape> walls_;
    std::vector<TiledObject> objects_;
};

/// Judges by the file name's extension.
bool is_tiled_file(std::string_view name);

/// Reads the cells of a Tiled map or of a Moving AI map. Throws InputError.
Grid read_any_map(const Path& path, Diagnostics& diagnostics);

} // namespace npcsim
