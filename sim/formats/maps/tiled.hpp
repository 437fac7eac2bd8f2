#pragma once

// Maps from the Tiled editor, as JSON (`.tmj`) or XML (`.tmx`). docs/formats.md says what is read.

#include "settings/diagnostics.hpp"
#include "settings/value.hpp"
#include "space/grid.hpp"

namespace npcsim {

/// A place on the map, in cells and their fractions.
struct TiledPoint {
    double x = 0;
    double y = 0;
};

struct TiledObject {
    enum class Shape : std::uint8_t { point, rectangle, line, other };

    Origin origin; // whose place is its id
    std::string name;
    std::string own_class;
    std::string layer;        // its layer's class, or else name
    Value::Object properties; // a link to another object is a table with its `object` id
    bool is_from_template = false;
    Shape shape = Shape::point;
    std::vector<TiledPoint> points; // a rectangle's top left and bottom right

    /// The cells whose centres a rectangle covers, and at least one. Throws InputError for other shapes.
    [[nodiscard]] Rect cells() const;
};

/// Everything here throws InputError.
class TiledMap {
public:
    TiledMap(std::string bytes, Origin origin);

    [[nodiscard]] Grid grid() const;
    [[nodiscard]] std::int64_t cell_count() const { return std::int64_t{width_} * height_; }
    /// All but those of collision layers.
    [[nodiscard]] const std::vector<TiledObject>& objects() const { return objects_; }
    [[nodiscard]] const Origin& origin() const { return origin_; }

private:
    void read_header(const Value& map);
    void read_layers(const Value& layers, TiledPoint offset, bool in_collision_group);
    [[nodiscard]] TiledObject read_object(const Value& object, const Value& layer, TiledPoint offset) const;
    [[nodiscard]] Rect cells_of_wall(const TiledObject& wall) const;
    void check_wall_cells() const;

    Origin origin_;
    Origin object_origin_;
    int width_ = 0;
    int height_ = 0;
    TiledPoint tile_size_; // in the pixels that objects are placed in
    bool is_isometric_ = false;
    bool has_collision_layer_ = false;
    std::vector<std::string> layer_names_;
    Value::List wall_layers_;
    std::vector<TiledObject> wall_objects_;
    std::vector<TiledObject> objects_;
};

/// By its extension.
bool is_tiled_file(std::string_view name);

/// The cells of a Tiled map or of a Moving AI one. Throws InputError.
Grid parse_any_map(std::string bytes, const Origin& origin);

} // namespace npcsim
