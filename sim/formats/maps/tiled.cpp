#include "formats/maps/tiled.hpp"

#include "core/error.hpp"
#include "formats/maps/moving_ai.hpp"
#include "formats/maps/tiled_tiles.hpp"
#include "formats/maps/tiled_tree.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace npcsim {
namespace {

std::int64_t cells_within(const Rect& box) {
    return box.empty() ? 0 : std::int64_t{box.right - box.left + 1} * (box.bottom - box.top + 1);
}

Rect moved_by(const Rect& box, int x, int y) { return {box.left + x, box.top + y, box.right + x, box.bottom + y}; }

int bounded_cell(double position) { return static_cast<int>(std::lround(std::clamp(position, -1e6, 1e6))); }

/// Roughly the memory that a value takes, in units of a few bytes.
std::int64_t weight_of(const Value& value) {
    std::int64_t weight = 4 + (value.is<std::string>() ? std::ssize(value.text()) / 16 : 0);
    if (value.is<Value::List>()) {
        for (const Value& item : value.list()) weight += weight_of(item);
    }
    return weight;
}

} // namespace

TiledMap::TiledMap(std::string bytes, Origin origin, MapOptions options, const Value& project,
                   const TiledFileReader& read, Diagnostics& diagnostics)
    : origin_(std::move(origin)), object_origin_(Origin::of(origin_.describe(), Source::Kind::map_objects)),
      options_(std::move(options)) {
    const Value map = parse_tiled_file(std::move(bytes), origin_);
    try {
        read_header(map);
        library_.emplace(map, origin_, project, options_, read, diagnostics);
        read_layers(map["layers"], {});
    } catch (const InputError& problem) {
        fail(origin_, fmt::format("cannot read this Tiled map: {}", problem.what()));
    }
    check_wall_cells(tile_cells_);
    if (is_infinite_) fit_to_contents(diagnostics);
}

void TiledMap::read_header(const Value& map) {
    if (!map["layers"].is<Value::List>()) throw InputError("it has no layers. Name a map, and not a tileset.");
    is_infinite_ = tiled_flag(map["infinite"]);
    const std::string orientation = tiled_text(map["orientation"]);
    is_isometric_ = orientation == "isometric";
    if (!is_isometric_ && !orientation.empty() && orientation != "orthogonal")
        throw InputError(
            fmt::format("it is {}, but cells here are square. Make it orthogonal or isometric.", orientation));
    width_ = static_cast<int>(tiled_number(map, "width"));
    height_ = static_cast<int>(tiled_number(map, "height"));
    if (std::min(width_, height_) < (is_infinite_ ? 0 : 1) || std::max(width_, height_) > max_map_side)
        throw InputError(
            fmt::format("it is {} × {}, but each side must be from 1 to {}", width_, height_, max_map_side));
    tile_size_ = {tiled_number(map, "tilewidth"), tiled_number(map, "tileheight")};
    if (tile_size_.x < 1 || tile_size_.y < 1) throw InputError("tilewidth and tileheight must be 1 or more");
}

TiledPoint TiledMap::cells_in(TiledPoint screen_offset) const {
    const TiledPoint tiles{screen_offset.x / tile_size_.x, screen_offset.y / tile_size_.y};
    return is_isometric_ ? TiledPoint{tiles.y + tiles.x, tiles.y - tiles.x} : tiles;
}

TiledMap::LayerContext TiledMap::context_of(const Value& layer, const LayerContext& outer) const {
    LayerContext context = outer;
    const std::string name = tiled_text(layer["name"]);
    const std::string own_class = tiled_text(layer["class"]);
    context.name = own_class.empty() ? name : own_class;
    context.offset = {outer.offset.x + tiled_number(layer, "offsetx"), outer.offset.y + tiled_number(layer, "offsety")};
    const std::optional<MapRole> stated =
        options_.stated_role(name) ? options_.stated_role(name) : options_.stated_role(own_class);
    if (stated || !outer.has_stated_role) context.role = stated.value_or(options_.role_of_layer(context.name));
    context.has_stated_role = outer.has_stated_role || stated.has_value();
    const std::optional<bool> marked = options_.blocks(tiled_properties(layer["properties"]));
    if (stated) context.blocks = stated == MapRole::walls;
    else if (marked && outer.blocks != true) context.blocks = marked;
    else if (!context.blocks && (context.role == MapRole::walls || options_.role_of_layer(name) == MapRole::walls))
        context.blocks = true;
    return context;
}

void TiledMap::read_layers(const Value& layers, const LayerContext& outer) {
    for (const Value& layer : tiled_list(layers)) {
        const std::string type = tiled_text(layer["type"]);
        const LayerContext context = context_of(layer, outer);
        layer_names_.push_back(tiled_text(layer["name"]));
        has_collision_layer_ = has_collision_layer_ || (context.blocks == true && type != "imagelayer");
        if (type == "tilelayer") read_tiles(layer, context);
        if (type == "group") read_layers(layer["layers"], context);
        for (const Value& object : tiled_list(layer["objects"])) read_object(object, context);
    }
}

void TiledMap::read_tiles(const Value& layer, const LayerContext& context) {
    if (!is_infinite_ && !context.blocks.value_or(library_->has_blocking_tiles())) return;
    // An isometric layer's offset shows how high it is, and not where.
    const TiledPoint shift = is_isometric_ ? TiledPoint{} : cells_in(context.offset);
    const auto add_block = [&](const Value& data, const Rect& cells) {
        tile_blocks_.push_back({tiled_text(layer["name"]), data, tiled_text(layer["encoding"]),
                                tiled_text(layer["compression"]),
                                moved_by(cells, bounded_cell(shift.x), bounded_cell(shift.y)), context.blocks});
        tile_cells_ += cells_within(cells);
    };
    if (!is_infinite_) return add_block(layer["data"], bounds());
    for (const Value& chunk : tiled_list(layer["chunks"])) {
        const auto number = [&](std::string_view name) { return bounded_cell(tiled_number(chunk, name)); };
        if (std::min(number("width"), number("height")) < 1 ||
            std::max(number("width"), number("height")) > max_map_side)
            throw InputError(fmt::format("each side of a chunk must be from 1 to {}", max_map_side));
        add_block(chunk["data"], moved_by({0, 0, number("width") - 1, number("height") - 1}, number("x"), number("y")));
    }
    const bool has_plain_data = !layer["data"].is_null() && !trimmed(tiled_text(layer["data"])).empty();
    if (tiled_list(layer["chunks"]).empty() && has_plain_data) add_block(layer["data"], bounds());
}

MapRole TiledMap::role_of(const ResolvedObject& object, const LayerContext& layer) const {
    if (!object.attributes["text"].is_null() || (layer.has_stated_role && layer.role == MapRole::none))
        return MapRole::none;
    if (const std::optional<MapRole> stated = options_.stated_role(object.own_class)) return *stated;
    const std::optional<bool> marked = options_.blocks(object.properties);
    if (layer.blocks == true) return marked == false ? MapRole::none : MapRole::walls;
    MapRole role = options_.role_of(object.own_class);
    const bool follows_layer = object.own_class.empty() || object.has_class_of_tile || layer.has_stated_role;
    if (role == MapRole::none && follows_layer) role = layer.role;
    if (role != MapRole::none && role != MapRole::walls) return role;
    const bool by_default = role == MapRole::walls || (object.tile && object.tile->info->blocks == true);
    return marked.value_or(layer.blocks.value_or(by_default)) ? MapRole::walls : MapRole::none;
}

/// Gives a tile object its shape. Returns its tile's collision shapes, in cells.
std::vector<TiledShape> TiledMap::place_tile(const ResolvedObject& source, const TiledTransform& to_cells,
                                             TiledObject& object) const {
    const PlacedTile& tile = source.tile.value();
    const TiledPoint stated = object.shape.size;
    const bool is_known = tile.size().x >= 1 && tile.size().y >= 1;
    const TiledPoint natural = is_known ? tile.size() : tile_size_;
    const TiledPoint size{stated.x > 0 ? stated.x : natural.x, stated.y > 0 ? stated.y : natural.y};
    const bool is_stretched = is_known && (size.x != natural.x || size.y != natural.y);
    const TiledPoint anchor = tile.tileset->anchor.value_or(TiledPoint{is_isometric_ ? 0.5 : 0, 1});
    if (is_isometric_) {
        // The image stands upright on the screen, on a square of cells whose nearest corner is its bottom centre.
        const TiledPoint at = to_cells(object.shape.transform.origin);
        const TiledPoint to_foot = cells_in({(0.5 - anchor.x) * size.x, (1 - anchor.y) * size.y});
        const TiledPoint foot{at.x + to_foot.x, at.y + to_foot.y};
        const double side = size.x / tile_size_.x;
        object.shape = {TiledShape::Kind::rectangle, {side, side}, {}, {{foot.x - side, foot.y - side}}};
        if (!is_stretched) object.standpoint = TiledShape{.transform = {{foot.x - 0.5, foot.y - 0.5}}};
        return {};
    }
    const TiledTransform stretch = TiledTransform::scaling(size.x / natural.x, size.y / natural.y);
    const TiledPoint offset = stretch(tile.tileset->offset);
    const TiledTransform image = TiledTransform{{offset.x - anchor.x * size.x, offset.y - anchor.y * size.y}}
                                     .then(object.shape.transform)
                                     .then(to_cells);
    object.shape = {TiledShape::Kind::rectangle, size, {}, image};
    if (!is_stretched) object.standpoint = TiledShape{.transform = {image({size.x / 2, size.y / 2})}};
    std::vector<TiledShape> shapes;
    shapes.reserve(tile.info->shapes.size());
    for (const TiledShape& shape : tile.info->shapes)
        shapes.push_back(shape.transformed(tile.flips().then(stretch).then(image)));
    return shapes;
}

void TiledMap::read_object(const Value& tree, const LayerContext& layer) {
    const ResolvedObject source = library_->resolve(tree);
    const auto id = static_cast<std::uint32_t>(std::abs(tiled_number(tree, "id")));
    TiledObject object{object_origin_.at(id),
                       std::string(trimmed(tiled_text(source.attributes["name"]))),
                       source.own_class,
                       layer.name,
                       role_of(source, layer),
                       source.properties,
                       TiledShape::of_object(source.attributes)};
    const bool is_read = object.role == MapRole::walls || (object.role != MapRole::none && options_.reads_objects);
    if (is_read && !source.missing_template.empty()) {
        throw InputError(fmt::format("object {} needs its template, {}, which cannot be read. Put that file in place.",
                                     id, source.missing_template));
    }
    // On an isometric map, Tiled measures objects in tile heights along both axes.
    TiledTransform to_cells =
        TiledTransform::scaling(1 / (is_isometric_ ? tile_size_.y : tile_size_.x), 1 / tile_size_.y);
    to_cells.origin = cells_in(layer.offset);
    std::vector<TiledShape> shapes;
    if (source.tile) shapes = place_tile(source, to_cells, object);
    else object.shape = object.shape.transformed(to_cells);
    if (shapes.empty()) shapes.push_back(object.shape);

    for (const Value::Member& property : object.properties)
        charge(weight_of(property.name) + weight_of(property.value));
    charge(weight_of(object.name) + weight_of(object.own_class) + weight_of(object.layer));
    const bool is_filled = is_read && object.role != MapRole::waypoints;
    for (const TiledShape& shape : shapes) charge(is_filled ? 4 + shape.cost() : 4 + std::ssize(shape.points));
    if (object.role == MapRole::walls) walls_.insert(walls_.end(), shapes.begin(), shapes.end());
    else objects_.push_back(std::move(object));
}

void TiledMap::charge(std::int64_t work) {
    steps_ += work;
    if (steps_ > max_tiled_object_steps)
        throw InputError("its objects, with their outlines and what they inherit, are over the limit. Split the map.");
}

void TiledMap::each_tile_of(const TileBlock& block, const std::function<void(int, int, std::uint32_t)>& visit) const {
    const std::int64_t width = block.cells.right - block.cells.left + 1;
    try {
        each_tile({block.data, block.encoding, block.compression}, static_cast<std::size_t>(cells_within(block.cells)),
                  [&](std::size_t index, std::uint32_t gid) {
                      const auto place = static_cast<std::int64_t>(index);
                      visit(block.cells.left + static_cast<int>(place % width),
                            block.cells.top + static_cast<int>(place / width), gid);
                  });
    } catch (const InputError& problem) {
        fail(origin_, fmt::format("layer '{}': {}. Save it from Tiled again.", block.layer_name, problem.what()));
    }
}

/// An infinite map keeps its stated size, and grows to hold all that is drawn on it.
void TiledMap::fit_to_contents(Diagnostics& diagnostics) {
    Rect used{0, 0, std::max(width_, 1) - 1, std::max(height_, 1) - 1};
    const auto hold = [&](const Rect& box) {
        used = {std::min(used.left, box.left), std::min(used.top, box.top), std::max(used.right, box.right),
                std::max(used.bottom, box.bottom)};
    };
    for (const TileBlock& block : tile_blocks_)
        each_tile_of(block, [&](int x, int y, std::uint32_t) { hold({x, y, x, y}); });
    for (const TiledShape& wall : walls_) hold(wall.bounds());
    for (const TiledObject& object : objects_) {
        if (object.role != MapRole::none) hold(object.standpoint.value_or(object.shape).bounds());
    }
    width_ = used.right - used.left + 1;
    height_ = used.bottom - used.top + 1;
    if (std::max(width_, height_) > max_map_side) {
        fail(origin_, fmt::format("what is drawn on it reaches from ({}, {}) to ({}, {}), but each side must be from 1 "
                                  "to {}. Move it together, near (0, 0).",
                                  used.left, used.top, used.right, used.bottom, max_map_side));
    }
    if (used.left == 0 && used.top == 0) return;
    const TiledTransform shift{{-1.0 * used.left, -1.0 * used.top}};
    for (TileBlock& block : tile_blocks_) block.cells = moved_by(block.cells, -used.left, -used.top);
    for (TiledShape& wall : walls_) wall = wall.transformed(shift);
    for (TiledObject& object : objects_) {
        object.shape = object.shape.transformed(shift);
        if (object.standpoint) object.standpoint = object.standpoint->transformed(shift);
    }
    diagnostics.note(origin_,
                     fmt::format("cells count from the top left of what is drawn, so Tiled's (0, 0) is ({}, {}) "
                                 "here. The map is {} × {}.",
                                 -used.left, -used.top, width_, height_));
}

/// Returns the cells that a tile of a tile layer blocks, relative to its own.
std::vector<Rect> TiledMap::cells_blocked_by(const PlacedTile& tile, std::optional<bool> layer_blocks) const {
    const bool blocks = layer_blocks != false && tile.info->blocks.value_or(layer_blocks == true);
    if (!blocks) return {};
    const TiledPoint size = tile.size();
    const bool is_large = size.x > tile_size_.x || size.y > tile_size_.y;
    if (layer_blocks == true || is_isometric_ || !is_large || tile.info->shapes.empty()) return {Rect{0, 0, 0, 0}};
    // A large tile's image has its bottom left corner at its cell's.
    const TiledTransform to_cells =
        tile.flips()
            .then({{tile.tileset->offset.x, tile.tileset->offset.y + tile_size_.y - size.y}})
            .then(TiledTransform::scaling(1 / tile_size_.x, 1 / tile_size_.y));
    std::vector<Rect> parts;
    for (const TiledShape& shape : tile.info->shapes) {
        shape.transformed(to_cells).each_part({-max_tile_reach, -max_tile_reach, max_tile_reach, max_tile_reach},
                                              [&](const Rect& part) { parts.push_back(part); });
    }
    return parts;
}

void TiledMap::check_wall_cells(std::int64_t covered) const {
    if (covered <= max_tiled_wall_cells) return;
    fail(origin_,
         fmt::format("its collision layers and objects cover {} cells in all, over the limit of {}. Merge them.",
                     covered, max_tiled_wall_cells));
}

Grid TiledMap::grid(Diagnostics& diagnostics) const {
    std::int64_t covered = tile_cells_;
    for (const TiledShape& wall : walls_) covered += cells_within(wall.bounds().cut_to(bounds()));
    check_wall_cells(covered);
    std::vector<bool> blocked(static_cast<std::size_t>(cell_count()));
    bool has_walls = has_collision_layer_;
    const auto block_cells = [&](const Rect& box) {
        for (int y = box.top; y <= box.bottom; ++y) {
            for (int x = box.left; x <= box.right; ++x) blocked[y * width_ + x] = true;
        }
        has_walls = true;
    };
    std::map<std::pair<std::uint32_t, std::optional<bool>>, std::vector<Rect>> parts_of_tiles;
    for (const TileBlock& block : tile_blocks_) {
        std::uint32_t last_gid = 0;
        const std::vector<Rect>* parts = nullptr;
        each_tile_of(block, [&](int x, int y, std::uint32_t gid) {
            if (parts == nullptr || gid != last_gid) {
                const PlacedTile tile = library_->tile(gid);
                // All tiles that the tilesets say nothing about share one entry.
                const auto [entry, is_new] = parts_of_tiles.try_emplace({tile.info->blocks ? gid : 0, block.blocks});
                if (is_new) entry->second = cells_blocked_by(tile, block.blocks);
                parts = &entry->second;
                last_gid = gid;
            }
            for (const Rect& part : *parts) {
                block_cells(moved_by(part, x, y).cut_to(bounds()));
                covered += cells_within(part);
            }
            if (!parts->empty()) check_wall_cells(--covered); // the tile's own cell was counted above
        });
    }
    for (const TiledShape& wall : walls_) wall.each_part(bounds(), block_cells);
    if (!has_walls) {
        diagnostics.note(origin_, fmt::format("the map has no collision layer and no tile that collides, so it has no "
                                              R"(walls. If a layer blocks, say so: classes = {{ NAME = "walls" }}. )"
                                              "Its layers are: {}.",
                                              fmt::join(layer_names_, ", ")));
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

Grid read_any_map(const Path& path, Diagnostics& diagnostics) {
    const Origin origin = Origin::of(path.string());
    if (!is_tiled_file(path.string())) return parse_map(read_file(path), origin);
    MapOptions walls_alone;
    walls_alone.reads_objects = false;
    const auto read = [](const Path& other) { return read_file(other); };
    return TiledMap(read_file(path), origin, walls_alone, {}, read, diagnostics).grid(diagnostics);
}

} // namespace npcsim
