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

    Origin origin; // its `place` is the object's id
    std::string name;
    std::string own_class;
    std::string layer;        // the class of the object's layer, or else the layer's name
    Value::Object properties; // a link to another object is a table { object = ID }
    bool is_from_template = false;
    Shape shape = Shape::point;
    std::vector<TiledPoint> points; // a rectangle's top left and bottom right

    /// Returns the cells whose centres a rectangle covers, and always at least one. Throws InputError for a shape that
    /// is neither a point nor a rectangle.
    [[nodiscard]] Rect cells() const;
};

/// A parsed Tiled map. The constructor and `grid` throw InputError.
class TiledMap {
public:
    TiledMap(std::string bytes, Origin origin);

    [[nodiscard]] Grid grid() const;
    [[nodiscard]] std::int64_t cell_count() const { return std::int64_t{width_} * height_; }
    /// The map's objects, except those of collision layers.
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
    TiledPoint tile_size_; // in the pixels by which objects are placed
    bool is_isometric_ = false;
    bool has_collision_layer_ = false;
    std::vector<std::string> layer_names_;
    Value::List wall_layers_;
    std::vector<TiledObject> wall_objects_;
    std::vector<TiledObject> objects_;
};

/// Judges by the file name's extension.
bool is_tiled_file(std::string_view name);

/// Reads the cells of a Tiled map or of a Moving AI map. Throws InputError.
Grid parse_any_map(std::string bytes, const Origin& origin);

} // namespace npcsim
