#include "formats/maps/tiled.hpp"

#include "core/error.hpp"
#include "formats/io/encoding.hpp"
#include "formats/io/json.hpp"
#include "formats/maps/moving_ai.hpp"
#include "formats/maps/tiled_tiles.hpp"
#include "formats/maps/tmx.hpp"
#include "formats/tables/sheet.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <cmath>

namespace npcsim {
namespace {

// These helpers read both forms of a map. XML has every attribute as text, and both forms leave out default values.

std::string tiled_text(const Value& value) {
    if (value.is_null()) return "";
    return value.is<std::string>() ? value.text() : value.to_toml();
}

double tiled_number(const Value& holder, std::string_view name) {
    const std::string text = tiled_text(holder[name]);
    double number = 0;
    const bool is_read =
        std::from_chars(text.data(), text.data() + text.size(), number).ptr == text.data() + text.size();
    if (!is_read || !(std::abs(number) < 1e9)) throw InputError(fmt::format("{} cannot be '{}'", name, text));
    return number;
}

bool tiled_flag(const Value& value) { return tiled_text(value) == "true" || tiled_text(value) == "1"; }

const Value::List& tiled_list(const Value& value) {
    static const Value::List none;
    return value.is_null() ? none : value.list();
}

Value::Object properties_of(const Value& holder) {
    if (holder["properties"].is<Value::Object>()) return holder["properties"].object(); // before Tiled 1.2
    Value::Object properties;
    for (const Value& property : tiled_list(holder["properties"])) {
        const bool is_link = property["type"] == Value("object");
        properties.push_back(
            {tiled_text(property["name"]),
             is_link ? Value(Value::Object{{"object", tiled_text(property["value"])}}) : property["value"]});
    }
    return properties;
}

bool is_collision_layer(const Value& layer) {
    const auto means_collision = [](const std::string& text) {
        constexpr std::array<std::string_view, 7> names{"collision", "collisions", "collides", "walls",
                                                        "blocked",   "碰撞",       "阻挡"};
        return std::find(names.begin(), names.end(), normalised_header(text)) != names.end();
    };
    for (const auto& [name, value] : properties_of(layer)) {
        if (means_collision(name)) return tiled_flag(value);
    }
    return means_collision(tiled_text(layer["name"])) || means_collision(tiled_text(layer["class"]));
}

} // namespace

Rect TiledObject::cells() const {
    if (shape != Shape::point && shape != Shape::rectangle)
        fail(origin, "this must be a point or an upright rectangle. Draw it as one or more of those.");
    const auto span = [](double from, double to) {
        const double first = std::ceil(from - 0.5);
        const double last = std::ceil(to - 0.5) - 1;
        const auto middle = static_cast<int>(std::floor((from + to) / 2));
        return first <= last ? std::pair(static_cast<int>(first), static_cast<int>(last)) : std::pair(middle, middle);
    };
    const auto [left, right] = span(points.front().x, points.back().x);
    const auto [top, bottom] = span(points.front().y, points.back().y);
    return {left, top, right, bottom};
}

TiledMap::TiledMap(std::string bytes, Origin origin)
    : origin_(std::move(origin)), object_origin_(Origin::of(origin_.describe(), Source::Kind::map_objects)) {
    const std::string text = decode_text(std::move(bytes), origin_);
    if (trimmed(text).empty()) fail(origin_, "the file is empty. Save it from Tiled again.");
    const bool is_xml = trimmed(text).starts_with('<');
    Value map = is_xml ? parse_tmx(text, origin_) : Value();
    try {
        if (!is_xml) map = parse_json(text);
        read_header(map);
        read_layers(map["layers"], {}, false);
    } catch (const InputError& problem) {
        fail(origin_, fmt::format("cannot read this Tiled map: {}", problem.what()));
    }
}

void TiledMap::read_header(const Value& map) {
    if (!map["layers"].is<Value::List>()) throw InputError("it has no layers. Name a map, and not a tileset.");
    if (tiled_flag(map["infinite"])) throw InputError("it is infinite. Untick Infinite in Map > Map Properties.");
    const std::string orientation = tiled_text(map["orientation"]);
    is_isometric_ = orientation == "isometric";
    if (!is_isometric_ && !orientation.empty() && orientation != "orthogonal")
        throw InputError(
            fmt::format("it is {}, but cells here are square. Make it orthogonal or isometric.", orientation));
    width_ = static_cast<int>(tiled_number(map, "width"));
    height_ = static_cast<int>(tiled_number(map, "height"));
    if (std::min(width_, height_) < 1 || std::max(width_, height_) > max_map_side)
        throw InputError(
            fmt::format("it is {} × {}, but each side must be from 1 to {}", width_, height_, max_map_side));
    // On an isometric map, Tiled measures objects in tile heights along both axes.
    tile_size_ = {tiled_number(map, is_isometric_ ? "tileheight" : "tilewidth"), tiled_number(map, "tileheight")};
    if (tile_size_.x < 1 || tile_size_.y < 1) throw InputError("tilewidth and tileheight must be 1 or more");
}

void TiledMap::read_layers(const Value& layers, TiledPoint offset, bool in_collision_group) {
    for (const Value& layer : tiled_list(layers)) {
        const std::string name = tiled_text(layer["name"]);
        const std::string type = tiled_text(layer["type"]);
        const TiledPoint shift{offset.x + tiled_number(layer, "offsetx"), offset.y + tiled_number(layer, "offsety")};
        const bool collides = in_collision_group || is_collision_layer(layer);
        const bool has_walls = collides && type == "tilelayer";
        const bool cannot_shift = has_walls || (is_isometric_ && !tiled_list(layer["objects"]).empty());
        if (cannot_shift && (shift.x != 0 || shift.y != 0))
            throw InputError(fmt::format("the layer '{}' is offset from the grid. Set its offset to 0.", name));
        layer_names_.push_back(name);
        has_collision_layer_ = has_collision_layer_ || (collides && type != "imagelayer");
        if (has_walls) wall_layers_.push_back(layer);
        if (type == "group") read_layers(layer["layers"], shift, collides);
        for (const Value& object : tiled_list(layer["objects"]))
            (collides ? wall_objects_ : objects_).push_back(read_object(object, layer, shift));
    }
}

TiledObject TiledMap::read_object(const Value& object, const Value& layer, TiledPoint offset) const {
    const auto class_or = [](const Value& holder, std::string_view other) {
        const std::string own = tiled_text(holder["class"]);
        return own.empty() ? tiled_text(holder[other]) : own;
    };
    TiledObject result{object_origin_.at(static_cast<std::uint32_t>(std::abs(tiled_number(object, "id")))),
                       std::string(trimmed(tiled_text(object["name"]))),
                       class_or(object, "type"),
                       class_or(layer, "name"),
                       properties_of(object),
                       !object["template"].is_null(),
                       TiledObject::Shape::point,
                       {}};
    const auto add_point = [&](double x, double y) {
        const auto in_cells = [](double pixels, double size) { return std::clamp(pixels / size, -1e6, 1e6); };
        result.points.push_back({in_cells(offset.x + tiled_number(object, "x") + x, tile_size_.x),
                                 in_cells(offset.y + tiled_number(object, "y") + y, tile_size_.y)});
    };
    const double width = tiled_number(object, "width");
    const double height = tiled_number(object, "height");
    const Value& line = object["polyline"].is_null() ? object["polygon"] : object["polyline"];
    if (!tiled_list(line).empty()) {
        result.shape = TiledObject::Shape::line;
        for (const Value& point : line.list()) add_point(tiled_number(point, "x"), tiled_number(point, "y"));
    } else if (!object["gid"].is_null()) {
        // Tiled anchors a tile object at its bottom edge.
        if (is_isometric_) add_point(-tile_size_.x / 2, -tile_size_.y / 2);
        else add_point(width / 2, -height / 2);
    } else {
        add_point(0, 0);
        if (width > 0 || height > 0) {
            result.shape = TiledObject::Shape::rectangle;
            add_point(width, height);
        }
    }
    const bool is_rotated = tiled_number(object, "rotation") != 0 && (width > 0 || result.points.size() > 1);
    if (is_rotated || tiled_flag(object["ellipse"]) || !object["text"].is_null())
        result.shape = TiledObject::Shape::other;
    return result;
}

Rect TiledMap::cells_of_wall(const TiledObject& wall) const {
    if (wall.is_from_template) fail(wall.origin, "its shape is in a template. Detach it from that.");
    return wall.cells().cut_to({0, 0, width_ - 1, height_ - 1});
}

void TiledMap::check_wall_cells() const {
    std::int64_t covered = cell_count() * std::ssize(wall_layers_);
    for (const TiledObject& wall : wall_objects_) {
        if (const Rect cells = cells_of_wall(wall); !cells.empty())
            covered += std::int64_t{cells.right - cells.left + 1} * (cells.bottom - cells.top + 1);
    }
    if (covered <= max_tiled_wall_cells) return;
    fail(origin_,
         fmt::format("its collision layers and objects cover {} cells in all, over the limit of {}. Merge them.",
                     covered, max_tiled_wall_cells));
}

Grid TiledMap::grid() const {
    if (!has_collision_layer_) {
        fail(origin_,
             fmt::format("the map has no collision layer. Name the layer whose tiles block 'collision', or add an "
                         "empty one. Its layers are: {}.",
                         fmt::join(layer_names_, ", ")));
    }
    check_wall_cells();
    std::vector<bool> blocked(static_cast<std::size_t>(width_) * height_);
    for (const Value& layer : wall_layers_) {
        try {
            mark_tiles({layer["data"], tiled_text(layer["encoding"]), tiled_text(layer["compression"])}, blocked);
        } catch (const InputError& problem) {
            fail(origin_,
                 fmt::format("layer '{}': {}. Save it from Tiled again.", tiled_text(layer["name"]), problem.what()));
        }
    }
    for (const TiledObject& wall : wall_objects_) {
        const Rect cells = cells_of_wall(wall);
        for (int y = cells.top; y <= cells.bottom; ++y) {
            for (int x = cells.left; x <= cells.right; ++x) blocked[y * width_ + x] = true;
        }
    }
    BitPlane open(width_, height_);
    for (int y = 0; y < height_; ++y) {
        for (int x = 0; x < width_; ++x) {
            if (!blocked[y * width_ + x]) open.set(x, y);
        }
    }
    return Grid(std::move(open));
}

bool is_tiled_file(std::string_view name) {
    const std::string lowered = lower_case(name);
    return lowered.ends_with(".tmx") || lowered.ends_with(".tmj") || lowered.ends_with(".json");
}

Grid parse_any_map(std::string bytes, const Origin& origin) {
    return is_tiled_file(origin.source->name) ? TiledMap(std::move(bytes), origin).grid()
                                              : parse_map(std::move(bytes), origin);
}

} // namespace npcsim
