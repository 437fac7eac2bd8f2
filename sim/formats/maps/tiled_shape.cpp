#include "formats/maps/tiled_shape.hpp"

#include "core/limits.hpp"
#include "formats/maps/tiled_tree.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numbers>

namespace npcsim {
namespace {

using Outline = std::vector<TiledPoint>;
using PartVisitor = std::function<void(const Rect&)>;

/// A round corner is drawn with this many edges, which stay within 0.01% of its radius.
constexpr int edges_in_corner = 64;

/// Rounds away the last bits, in which machines and orders of arithmetic differ.
double snapped(double value, double parts) { return std::round(value * parts) / parts; }

TiledPoint unit_vector_at(double degrees) {
    const double radians = std::fmod(degrees, 360) * std::numbers::pi / 180;
    return {snapped(std::cos(radians), 0x1p30), snapped(std::sin(radians), 0x1p30)};
}

/// An ellipse and a capsule are both rectangles with round corners.
Outline rounded_box(TiledPoint size, TiledPoint radius) {
    static const auto directions = [] {
        std::array<TiledPoint, 4 * edges_in_corner + 1> all;
        for (std::size_t i = 0; i < all.size(); ++i)
            all[i] = unit_vector_at(90.0 * static_cast<double>(i) / edges_in_corner);
        return all;
    }();
    Outline outline;
    for (int corner = 0; corner < 4; ++corner) {
        const double x = corner == 0 || corner == 3 ? size.x - radius.x : radius.x;
        const double y = corner < 2 ? size.y - radius.y : radius.y;
        for (int step = 0; step <= edges_in_corner; ++step) {
            const TiledPoint direction = directions.at(corner * edges_in_corner + step);
            outline.push_back({x + radius.x * direction.x, y + radius.y * direction.y});
        }
    }
    return outline;
}

Outline in_cells(Outline outline, const TiledTransform& transform) {
    const auto bounded = [](double value) { return snapped(std::clamp(value, -1e6, 1e6), 0x1p20); };
    for (TiledPoint& point : outline) point = {bounded(transform(point).x), bounded(transform(point).y)};
    return outline;
}

Outline outline_of(const TiledShape& shape) {
    const auto [width, height] = shape.size;
    const double half_side = std::min(width, height) / 2;
    switch (shape.kind) {
    case TiledShape::Kind::point: return in_cells(Outline(1), shape.transform);
    case TiledShape::Kind::rectangle:
        return in_cells({{0, 0}, {width, 0}, {width, height}, {0, height}}, shape.transform);
    case TiledShape::Kind::ellipse: return in_cells(rounded_box(shape.size, {width / 2, height / 2}), shape.transform);
    case TiledShape::Kind::capsule: return in_cells(rounded_box(shape.size, {half_side, half_side}), shape.transform);
    default: return in_cells(shape.points, shape.transform);
    }
}

int cell_holding(double position) { return static_cast<int>(std::floor(position)); }
int first_centre_from(double position) { return static_cast<int>(std::ceil(position - 0.5)); }

/// The first and the last cell whose centre is between two positions, or else the cell that is halfway.
std::pair<int, int> cells_between(double from, double to) {
    const int first = first_centre_from(from);
    const int last = first_centre_from(to) - 1;
    const int middle = cell_holding((from + to) / 2);
    return first <= last ? std::pair(first, last) : std::pair(middle, middle);
}

double x_at_height(TiledPoint a, TiledPoint b, double y) { return a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y); }

/// Visits the runs of cells whose centres are inside an outline. Returns whether there were any.
bool fill_outline(const Outline& outline, const Rect& clip, const PartVisitor& visit) {
    bool any = false;
    std::vector<double> crossings;
    for (int y = clip.top; y <= clip.bottom; ++y) {
        const double centre = y + 0.5;
        crossings.clear();
        for (std::size_t i = 0; i < outline.size(); ++i) {
            const TiledPoint a = outline[i];
            const TiledPoint b = outline[(i + 1) % outline.size()];
            if ((a.y <= centre) != (b.y <= centre)) crossings.push_back(x_at_height(a, b, centre));
        }
        std::sort(crossings.begin(), crossings.end());
        for (std::size_t i = 0; i + 1 < crossings.size(); i += 2) {
            const Rect run{first_centre_from(crossings[i]), y, first_centre_from(crossings[i + 1]) - 1, y};
            if (run.cut_to(clip).empty()) continue;
            visit(run.cut_to(clip));
            any = true;
        }
    }
    return any;
}

/// Visits the cells that a line passes through. They join at their sides, so no diagonal step slips between them.
void trace_line(const Outline& line, const Rect& clip, const PartVisitor& visit) {
    for (std::size_t i = 0; i < line.size(); ++i) {
        TiledPoint a = line[i];
        TiledPoint b = line[std::min(i + 1, line.size() - 1)];
        if (a.y > b.y) std::swap(a, b);
        for (int y = std::max(cell_holding(a.y), clip.top); y <= std::min(cell_holding(b.y), clip.bottom); ++y) {
            const int from = cell_holding(y <= a.y ? a.x : x_at_height(a, b, y));
            const int to = cell_holding(y + 1 > b.y ? b.x : x_at_height(a, b, y + 1));
            const Rect run = Rect{std::min(from, to), y, std::max(from, to), y}.cut_to(clip);
            if (!run.empty()) visit(run);
        }
    }
}

/// The line along the middle of a rectangle or a capsule that is thin enough to pass between cells' centres.
Outline spine_if_thin(const TiledShape& shape) {
    const auto [width, height] = shape.size;
    const Outline across = in_cells({{width / 2, 0}, {width / 2, height}}, shape.transform);
    const Outline along = in_cells({{0, height / 2}, {width, height / 2}}, shape.transform);
    const auto is_short = [](const Outline& line) {
        const double x = line[1].x - line[0].x;
        const double y = line[1].y - line[0].y;
        return x * x + y * y < 1;
    };
    if (is_short(across) == is_short(along)) return {};
    return is_short(across) ? along : across;
}

} // namespace

TiledTransform TiledTransform::of_object(const Value& object) {
    const TiledPoint along = unit_vector_at(tiled_number(object, "rotation"));
    return {{tiled_number(object, "x"), tiled_number(object, "y")}, along, {-along.y, along.x}};
}

TiledPoint TiledTransform::operator()(TiledPoint point) const {
    return {origin.x + point.x * x_axis.x + point.y * y_axis.x, origin.y + point.x * x_axis.y + point.y * y_axis.y};
}

TiledTransform TiledTransform::then(const TiledTransform& outer) const {
    const TiledTransform linear{{}, outer.x_axis, outer.y_axis};
    return {outer(origin), linear(x_axis), linear(y_axis)};
}

TiledShape TiledShape::of_object(const Value& object) {
    TiledShape shape{.size = {tiled_number(object, "width"), tiled_number(object, "height")},
                     .transform = TiledTransform::of_object(object)};
    const bool is_closed = object["polyline"].is_null();
    for (const Value& point : tiled_list(object[is_closed ? "polygon" : "polyline"]))
        shape.points.push_back({tiled_number(point, "x"), tiled_number(point, "y")});
    if (!shape.points.empty()) shape.kind = is_closed ? Kind::polygon : Kind::polyline;
    else if (tiled_flag(object["point"]) || (shape.size.x <= 0 && shape.size.y <= 0)) shape.kind = Kind::point;
    else if (tiled_flag(object["ellipse"])) shape.kind = Kind::ellipse;
    else shape.kind = tiled_flag(object["capsule"]) ? Kind::capsule : Kind::rectangle;
    return shape;
}

TiledShape TiledShape::transformed(const TiledTransform& outer) const {
    return {kind, size, points, transform.then(outer)};
}

bool TiledShape::is_box() const {
    const bool is_upright =
        (transform.x_axis.y == 0 && transform.y_axis.x == 0) || (transform.x_axis.x == 0 && transform.y_axis.y == 0);
    return kind == Kind::point || (kind == Kind::rectangle && is_upright);
}

Rect TiledShape::bounds() const {
    const Outline outline = outline_of(*this);
    TiledPoint low = outline.front();
    TiledPoint high = low;
    for (const TiledPoint& point : outline) {
        low = {std::min(low.x, point.x), std::min(low.y, point.y)};
        high = {std::max(high.x, point.x), std::max(high.y, point.y)};
    }
    if (kind == Kind::polyline)
        return {cell_holding(low.x), cell_holding(low.y), cell_holding(high.x), cell_holding(high.y)};
    const auto [left, right] = cells_between(low.x, high.x);
    const auto [top, bottom] = cells_between(low.y, high.y);
    return {left, top, right, bottom};
}

std::vector<std::pair<int, int>> TiledShape::corner_cells() const {
    std::vector<std::pair<int, int>> cells;
    for (const TiledPoint& point : outline_of(*this)) cells.emplace_back(cell_holding(point.x), cell_holding(point.y));
    return cells;
}

void TiledShape::each_part(const Rect& clip, const PartVisitor& visit) const {
    const Rect box = bounds().cut_to(clip);
    if (box.empty()) return;
    if (is_box()) return visit(box);
    const Outline outline = outline_of(*this);
    if (kind == Kind::polyline) return trace_line(outline, box, visit);
    const Outline spine = kind == Kind::polygon ? Outline() : spine_if_thin(*this);
    trace_line(spine, box, visit);
    if (!fill_outline(outline, box, visit) && spine.empty()) trace_line(outline, box, visit);
}

Rect TiledShape::inner_box(const Rect& clip) const {
    if (is_box()) return bounds().cut_to(clip);
    std::map<int, Rect> widest; // by row
    each_part(clip, [&](const Rect& run) {
        Rect& held = widest.try_emplace(run.top, run).first->second;
        if (run.right - run.left > held.right - held.left) held = run;
    });
    if (widest.empty()) return {0, 0, -1, -1};
    const auto area = [](const Rect& box) {
        return std::int64_t{box.right - box.left + 1} * (box.bottom - box.top + 1);
    };
    Rect best = widest.lower_bound((widest.begin()->first + widest.rbegin()->first) / 2)->second;
    for (Rect box = best; widest.contains(box.top - 1) && widest.contains(box.bottom + 1);) {
        const Rect& above = widest.at(box.top - 1);
        const Rect& below = widest.at(box.bottom + 1);
        box = {std::max({box.left, above.left, below.left}), above.top, std::min({box.right, above.right, below.right}),
               below.bottom};
        if (area(box) > area(best)) best = box;
    }
    return best;
}

std::int64_t TiledShape::cost() const {
    if (is_box()) return 1;
    const Rect box = bounds();
    return std::ssize(outline_of(*this)) * std::min(box.bottom - box.top + 1, max_map_side);
}

} // namespace npcsim
