#include "formats/maps/tiled_library.hpp"

#include "core/error.hpp"
#include "formats/maps/tiled_tiles.hpp"
#include "formats/maps/tiled_tree.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace npcsim {
namespace {

std::uint32_t parse_gid(const std::string& text) {
    const std::optional<std::int64_t> gid = parse_integer(text);
    if (!gid) throw InputError(fmt::format("'{}' is no tile's number", text));
    return static_cast<std::uint32_t>(*gid);
}

Path path_beside(const Path& holder, std::string name) {
    std::replace(name.begin(), name.end(), '\\', '/');
    return holder.parent_path() / name;
}

std::optional<TiledPoint> anchor_named(std::string_view alignment) {
    if (alignment.empty() || alignment == "unspecified") return std::nullopt;
    TiledPoint anchor{0.5, 0.5};
    if (alignment.ends_with("left")) anchor.x = 0;
    if (alignment.ends_with("right")) anchor.x = 1;
    if (alignment.starts_with("top")) anchor.y = 0;
    if (alignment.starts_with("bottom")) anchor.y = 1;
    return anchor;
}

/// An instance of a template stores only the attributes that it changes. If it has a shape, that replaces the other.
Value attributes_over(const Value& instance, const Value& base) {
    Value merged = instance;
    const auto is_shape = [](const Value::Member& member) {
        const std::string& name = member.name;
        return name == "point" || name == "ellipse" || name == "capsule" || name == "polygon" || name == "polyline";
    };
    const bool has_shape = std::any_of(instance.object().begin(), instance.object().end(), is_shape);
    for (const Value::Member& member : base.object()) {
        if (instance[member.name].is_null() && !(has_shape && is_shape(member))) merged.add(member.name, member.value);
    }
    return merged;
}

} // namespace

// Tiled swaps the axes first, and then mirrors. The image keeps its bottom left corner.
TiledTransform PlacedTile::flips() const {
    const bool swaps_axes = (gid & 0x2000'0000U) != 0;
    const auto [width, height] = swaps_axes ? TiledPoint{size().y, size().x} : size();
    TiledTransform result = swaps_axes ? TiledTransform{{}, {0, 1}, {1, 0}} : TiledTransform{};
    if ((gid & 0x8000'0000U) != 0) result = result.then({{width, 0}, {-1, 0}, {0, 1}});
    if ((gid & 0x4000'0000U) != 0) result = result.then({{0, height}, {1, 0}, {0, -1}});
    return result.then({{0, size().y - height}});
}

TiledLibrary::TiledLibrary(const Value& map, Origin origin, const Value& project, const MapOptions& options,
                           TiledFileReader read, Diagnostics& diagnostics)
    : origin_(std::move(origin)), options_(options), read_(std::move(read)), diagnostics_(diagnostics) {
    for (const Value& type : tiled_list(project["propertyTypes"]))
        classes_[tiled_text(type["name"])] = tiled_properties(type["members"]);
    for (const Value& entry : tiled_list(map["tilesets"])) add_tileset(entry, origin_.source->name, map_tilesets_);
}

void TiledLibrary::try_reading(const Path& path, std::string_view loss, const std::function<void(const Value&)>& use) {
    try {
        use(parse_tiled_file(read_(path), Origin::of(path.string())));
    } catch (const InputError& problem) {
        diagnostics_.warn("tilesets and templates cannot be read", origin_,
                          fmt::format("{}: {}", loss, problem.what()));
    }
}

void TiledLibrary::add_tileset(const Value& entry, const Path& holder, TilesetsByGid& tilesets) {
    std::shared_ptr<const Tileset>& added =
        tilesets[static_cast<std::uint32_t>(std::abs(tiled_number(entry, "firstgid")))];
    if (entry["source"].is_null()) {
        added = std::make_shared<Tileset>(read_tileset(entry));
        return;
    }
    const Path path = path_beside(holder, tiled_text(entry["source"]));
    const auto [file, is_new] = tileset_files_.try_emplace(path.lexically_normal(), std::make_shared<Tileset>());
    std::shared_ptr<const Tileset>& from_file = file->second;
    if (is_new) {
        try_reading(path, "the walls and properties that one tileset gives its tiles are left out",
                    [&](const Value& tree) {
                        if (tree["tilewidth"].is_null() || !tree["layers"].is_null())
                            throw InputError(fmt::format("{} is no tileset", path.string()));
                        from_file = std::make_shared<Tileset>(read_tileset(tree));
                    });
    }
    added = from_file;
}

Tileset TiledLibrary::read_tileset(const Value& tree) const {
    Tileset tileset{{tiled_number(tree, "tilewidth"), tiled_number(tree, "tileheight")},
                    {tiled_number(tree["tileoffset"], "x"), tiled_number(tree["tileoffset"], "y")},
                    anchor_named(tiled_text(tree["objectalignment"])),
                    {}};
    // Before Tiled 1.2, JSON kept the tiles and their properties in two tables, by id.
    std::map<std::uint32_t, std::pair<Value, Value>> parts;
    if (tree["tileproperties"].is<Value::Object>()) {
        for (const auto& [id, properties] : tree["tileproperties"].object()) parts[parse_gid(id)].second = properties;
    }
    if (tree["tiles"].is<Value::Object>()) {
        for (const auto& [id, tile] : tree["tiles"].object()) parts[parse_gid(id)].first = tile;
    } else {
        for (const Value& tile : tiled_list(tree["tiles"]))
            parts[parse_gid(tiled_text(tile["id"]))] = {tile, tile["properties"]};
    }
    for (const auto& [id, part] : parts) {
        const TileInfo& info = tileset.tiles[id] = read_tile(part.first, part.second);
        tileset.has_blocking_tiles = tileset.has_blocking_tiles || info.blocks.value_or(false);
    }
    return tileset;
}

TileInfo TiledLibrary::read_tile(const Value& tile, const Value& properties) const {
    const bool is_part_of_image = !tile["width"].is_null();
    TileInfo info{tiled_class(tile),
                  tiled_properties(properties),
                  {tiled_number(tile, is_part_of_image ? "width" : "imagewidth"),
                   tiled_number(tile, is_part_of_image ? "height" : "imageheight")},
                  {},
                  {}};
    for (const Value& object : tiled_list(tile["objectgroup"]["objects"])) {
        TiledShape shape = TiledShape::of_object(object);
        const bool is_ignored = options_.stated_role(tiled_class(object)) == MapRole::none;
        if (shape.kind != TiledShape::Kind::point && !is_ignored) info.shapes.push_back(std::move(shape));
    }
    Value::Object all = info.properties;
    inherit_from_class(info.own_class, all);
    info.blocks = options_.blocks(all);
    if (!info.blocks && (!info.shapes.empty() || options_.role_of(info.own_class) == MapRole::walls))
        info.blocks = true;
    if (options_.stated_role(info.own_class) == MapRole::none) info.blocks = false;
    return info;
}

void TiledLibrary::inherit_from_class(const std::string& name, Value::Object& properties) const {
    if (const auto found = classes_.find(name); found != classes_.end()) inherit_properties(properties, found->second);
}

PlacedTile TiledLibrary::tile_in(const TilesetsByGid& tilesets, std::uint32_t gid) {
    static const Tileset unknown_tileset;
    static const TileInfo plain_tile;
    const auto after = tilesets.upper_bound(gid & tile_id_mask);
    if (after == tilesets.begin()) return {&unknown_tileset, &plain_tile, gid};
    const auto& [first, tileset] = *std::prev(after);
    const auto found = tileset->tiles.find((gid & tile_id_mask) - first);
    return {tileset.get(), found != tileset->tiles.end() ? &found->second : &plain_tile, gid};
}

bool TiledLibrary::has_blocking_tiles() const {
    return std::any_of(map_tilesets_.begin(), map_tilesets_.end(),
                       [](const auto& entry) { return entry.second->has_blocking_tiles; });
}

const TiledLibrary::Template& TiledLibrary::template_named(const std::string& name) {
    const Path path = path_beside(origin_.source->name, name);
    const auto [entry, is_new] = templates_.try_emplace(path.lexically_normal());
    Template& result = entry->second;
    if (!is_new) return result;
    try_reading(path, "the objects of one template are left out", [&](const Value& tree) {
        if (!tree["object"].is<Value::Object>()) throw InputError(fmt::format("{} is no template", path.string()));
        if (!tree["tileset"].is_null()) add_tileset(tree["tileset"], path, result.tilesets);
        result.object = tree["object"];
    });
    return result;
}

ResolvedObject TiledLibrary::resolve(const Value& object) {
    ResolvedObject result{object, tiled_class(object), false, tiled_properties(object["properties"]), {}, {}};
    if (!object["gid"].is_null()) result.tile = tile(parse_gid(tiled_text(object["gid"])));
    if (const std::string name = tiled_text(object["template"]); !name.empty()) {
        const Template& base = template_named(name);
        if (base.object.is_null()) result.missing_template = name;
        else result.attributes = attributes_over(object, base.object);
        if (result.own_class.empty()) result.own_class = tiled_class(base.object);
        inherit_properties(result.properties, tiled_properties(base.object["properties"]));
        if (!result.tile && !base.object["gid"].is_null())
            result.tile = tile_in(base.tilesets, parse_gid(tiled_text(base.object["gid"])));
    }
    if (result.tile) {
        result.has_class_of_tile = result.own_class.empty();
        if (result.has_class_of_tile) result.own_class = result.tile->info->own_class;
        inherit_properties(result.properties, result.tile->info->properties);
    }
    inherit_from_class(result.own_class, result.properties);
    return result;
}

} // namespace npcsim
