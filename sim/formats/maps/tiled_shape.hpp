#pragma once

// The shapes that Tiled draws, and the cells that they cover.

#include "settings/value.hpp"
#include "space/cell.hpp"

#include <functional>

namespace npcsim {

struct TiledPoint {
    double x = 0;
    double y = 0;
};

/// An affine transform, given by where it puts the origin and the two unit vectors.
struct TiledTransform {
    TiledPoint origin;
    TiledPoint x_axis{1, 0};
    TiledPoint y_axis{0, 1};

    static TiledTransform scaling(double x, double y) { return {{}, {x, 0}, {0, y}}; }
    /// The position and the rotation of one of Tiled's objects. Throws InputError.
    static TiledTransform of_object(const Value& object);

    [[nodiscard]] TiledPoint operator()(TiledPoint point) const;
    /// Returns the transform that applies this one first, and then `outer`.
    [[nodiscard]] TiledTransform then(const TiledTransform& outer) const;
};

/// A shape covers the cells whose centres are inside it, and always at least one. A polyline covers the cells that it
/// passes through.
struct TiledShape {
    enum class Kind : std::uint8_t { point, rectangle, ellipse, capsule, polygon, polyline };

    Kind kind = Kind::point;
    TiledPoint size{};
    std::vector<TiledPoint> points{}; // of a polygon or a polyline
    TiledTransform transform{};       // from the shape's own pixels; the methods below need it to end in cells

    /// Reads the shape of an object that is no tile. Throws InputError.
    static TiledShape of_object(const Value& object);

    [[nodiscard]] TiledShape transformed(const TiledTransform& outer) const;
    /// Whether the shape is a point or an upright rectangle, so that it covers exactly its `bounds`.
    [[nodiscard]] bool is_box() const;
    [[nodiscard]] Rect bounds() const;
    /// The cell of each corner.
    [[nodiscard]] std::vector<std::pair<int, int>> corner_cells() const;
    /// Calls `visit` with rectangles that together are the covered cells within `clip`.
    void each_part(const Rect& clip, const std::function<void(const Rect&)>& visit) const;
    /// Returns the largest rectangle of covered cells round the shape's middle, within `clip`. It may be empty.
    [[nodiscard]] Rect inner_box(const Rect& clip) const;
    /// An upper bound of the steps that `each_part` takes.
    [[nodiscard]] std::int64_t cost() const;
};

} // namespace npcsim
