#include "formats/maps/tiled_objects.hpp"

#include "formats/io/file_options.hpp"
#include "formats/maps/tiled_tree.hpp"
#include "formats/tables/sheet.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace npcsim {
namespace {

std::string property_text(const TiledObject& object, std::string_view name) {
    for (const auto& [written, value] : object.properties) {
        if (normalised_header(written) == name) return tiled_text(value);
    }
    return "";
}

void append_cells(const TiledObject& object, Value::List& cells) {
    using enum TiledShape::Kind;
    const TiledShape& shape = object.standpoint ? *object.standpoint : object.shape;
    if (shape.kind != point && shape.kind != polyline && shape.kind != polygon)
        fail(object.origin, "waypoints must be points, tiles, a polyline or a polygon. Draw them again.");
    for (const auto& [x, y] : shape.corner_cells()) cells.emplace_back(Value::List{x, y});
}

Columns properties_for_rows(const Table& table, const MapOptions& options) {
    Columns columns{names_of(table.keys), {}, {}, options.ignored};
    for (const auto& [theirs, ours] : options.columns) {
        if (find_key(table.keys, ours) != nullptr) columns.renamed.emplace(theirs, ours);
    }
    return columns;
}

/// The ids of the objects that a property links to. A link to object 0 is one that is not set.
std::optional<Value::List> links_in(const Value& value) {
    Value::List ids;
    for (const Value& link : value.is<Value::List>() ? value.list() : Value::List{value}) {
        if (!link.is<Value::Object>()) return std::nullopt;
        if (!(link["object"] == Value("0"))) ids.push_back(link["object"]);
    }
    return ids;
}

class ObjectReader {
public:
    ObjectReader(const TiledMap& map, const MapContext& context, Diagnostics& diagnostics)
        : map_(map), context_(context), diagnostics_(diagnostics) {
        for (const TiledObject& object : map.objects()) {
            ++name_uses_[{object.role, object.name}];
            objects_by_id_.try_emplace(std::to_string(object.origin.place), &object);
        }
        for (const Table* table : {&table_named("spawn"), &table_named("players")})
            property_names_.try_emplace(table, properties_for_rows(*table, map.options()));
    }

    Layer read() {
        for (const TiledObject& object : map_.objects()) diagnostics_.attempt([&] { read_object(object); });
        read_routes();
        if (!safe_zones_.empty()) assign(table_named("scene"), context_.name, "safe", safe_zones_, map_.origin());
        if (!safe_zones_.empty() && context_.scene.find("safe") != nullptr) {
            diagnostics_.warn("maps' safe zones are replaced", context_.scene.origin_of("safe"),
                              fmt::format("scene.{}.safe replaces the zones drawn on its map. Keep them in one place.",
                                          context_.name));
        }
        if (!skipped_.empty()) {
            diagnostics_.warn("maps have parts that are skipped", map_.origin(),
                              fmt::format("skipping what is not ours: {}. The map's options columns, classes and "
                                          "ignore say what to do with these.",
                                          fmt::join(skipped_, ", ")));
        }
        return std::move(layer_);
    }

private:
    void assign(const Table& table, const std::string& row, std::string_view key, Value value, const Origin& origin) {
        layer_.push_back({&table, row, find_key(table.keys, key), std::move(value), origin});
    }

    void read_object(const TiledObject& object) {
        switch (object.role) {
        case MapRole::spawn: return read_actors(table_named("spawn"), object);
        case MapRole::players: return read_actors(table_named("players"), object);
        case MapRole::waypoints: return routes_.push_back(&object);
        case MapRole::safe_zone: return read_safe_zone(object);
        default: break;
        }
        if (map_.options().stated_role(object.own_class) || map_.options().stated_role(object.layer)) return;
        skipped_.insert(object.own_class.empty() ? fmt::format("objects without a class in layer '{}'", object.layer)
                                                 : fmt::format("objects of class '{}'", object.own_class));
    }

    static void require_area(const TiledObject& object) {
        if (object.shape.kind == TiledShape::Kind::polyline)
            fail(object.origin, "a polyline has no inside. Draw this as a point, a rectangle or another closed shape.");
    }

    void read_safe_zone(const TiledObject& object) {
        require_area(object);
        std::vector<Rect> parts;
        object.shape.each_part({0, 0, max_map_side - 1, max_map_side - 1}, [&](const Rect& part) {
            const bool continues = !parts.empty() && parts.back().left == part.left &&
                                   parts.back().right == part.right && parts.back().bottom + 1 == part.top;
            if (continues) parts.back().bottom = part.bottom;
            else parts.push_back(part);
        });
        if (parts.empty()) fail(object.origin, "the safe zone is off the map. Move it.");
        for (const Rect& zone : parts) {
            safe_zones_.emplace_back(
                Value::List{zone.left, zone.top, zone.right - zone.left + 1, zone.bottom - zone.top + 1});
        }
    }

    /// Actors spawn in a rectangle. An area whose centre is off the map keeps the part that is on it.
    [[nodiscard]] Rect spawn_area(const TiledObject& object) const {
        require_area(object);
        const TiledShape& shape = object.standpoint ? *object.standpoint : object.shape;
        const Rect all = shape.bounds();
        const int x = all.left + (all.right - all.left) / 2;
        const int y = all.top + (all.bottom - all.top) / 2;
        if (shape.is_box() && !Rect{x, y, x, y}.cut_to(map_.bounds()).empty()) return all;
        const Rect inner = shape.inner_box(map_.bounds());
        if (inner.empty()) return all; // the error comes when the row is linked
        if (!shape.is_box()) {
            diagnostics_.note(object.origin,
                              fmt::format("actors spawn in a rectangle, so this shape gives the {} × {} cells in its "
                                          "middle",
                                          (inner.right - inner.left) / 2 * 2 + 1,
                                          (inner.bottom - inner.top) / 2 * 2 + 1));
        }
        return inner;
    }

    /// Tiled never reuses an object's id. So a row keeps its name, and with it its random rolls, while other objects
    /// come and go.
    [[nodiscard]] std::string row_name(const Table& table, const TiledObject& object) const {
        if (object.name == "*" || object.name.starts_with('@'))
            fail(object.origin, "a name cannot be * or start with @. Rename it.");
        std::string by_id =
            fmt::format("{}_{}{}", context_.name, object.name.empty() ? "" : object.name + '_', object.origin.place);
        if (object.name.empty() || name_uses_.at({object.role, object.name}) > 1) return by_id;
        const auto earlier = context_.earlier_rows.rows(table).find(object.name);
        if (earlier == context_.earlier_rows.rows(table).end()) return object.name;
        diagnostics_.note(object.origin, fmt::format("this is {}, since {} is at {}", table.path_of(by_id),
                                                     table.path_of(object.name), earlier->second.origin.describe()));
        return by_id;
    }

    void read_actors(const Table& table, const TiledObject& object) {
        const std::string row = row_name(table, object);
        if (const auto duplicate = context_.earlier_rows.rows(table).find(row);
            duplicate != context_.earlier_rows.rows(table).end()) {
            fail(object.origin,
                 fmt::format("{} is also at {}. Rename one.", table.path_of(row), duplicate->second.origin.describe()));
        }
        if (!rows_.insert(table.path_of(row)).second)
            fail(object.origin, fmt::format("two objects are both {}. Rename one.", table.path_of(row)));
        const Rect area = spawn_area(object);
        const int half_width = (area.right - area.left) / 2;
        const int half_height = (area.bottom - area.top) / 2;
        layer_.push_back({&table, row, nullptr, {}, object.origin});
        assign(table, row, "scene", context_.name, object.origin);
        assign(table, row, "at", Value::List{area.left + half_width, area.top + half_height}, object.origin);
        if (half_width > 0 || half_height > 0)
            assign(table, row, "spread", Value::List{half_width, half_height}, object.origin);
        std::map<std::string, std::string> given; // the property that gave each key
        for (const auto& [name, value] : properties_of(object)) {
            const std::string key = key_of_property(table, name, object.origin);
            if (key.empty() || is_unset(value)) continue;
            if (const auto [first, is_new] = given.emplace(key, name); !is_new) {
                fail(object.origin,
                     fmt::format("two properties are both '{}': '{}' and '{}'. Remove one.", key, first->second, name));
            }
            const std::optional<Value::List> links = key == "waypoints" ? links_in(value) : std::nullopt;
            if (!links) assign(table, row, key, value, object.origin);
            else if (!links->empty()) assign(table, row, key, linked_route(*links, object.origin), object.origin);
        }
        if (table.name == "spawn" && !given.contains("npc")) {
            diagnostics_.advise(object.origin, R"(If a property names the type, give the map columns = { PROPERTY = )"
                                               R"("npc" }. For its walls alone, give it objects = false.)");
        }
    }

    /// An object's name and class count as properties where `columns` maps them.
    [[nodiscard]] Value::Object properties_of(const TiledObject& object) const {
        Value::Object properties = object.properties;
        for (const auto& [name, value] : {std::pair("name", object.name), std::pair("class", object.own_class)}) {
            if (map_.options().columns.contains(name)) inherit_properties(properties, {{name, value}});
        }
        return properties;
    }

    [[nodiscard]] bool is_unset(const Value& value) const {
        return value == Value("") || is_blank_value(tiled_text(value), map_.options().blanks);
    }

    /// Returns "" for a property that is skipped.
    std::string key_of_property(const Table& table, const std::string& name, const Origin& origin) {
        const HeaderMatcher& matcher = property_names_.at(&table);
        if (matcher.is_ignored(name)) return "";
        std::string key = matcher.known_column(name);
        if (key == "at" || key == "scene")
            fail(origin, fmt::format("the map says '{}'. Remove that property, or list it under ignore.", key));
        if (!key.empty() || map_.options().columns.contains(name)) return key;
        if (const std::string near = misspelt_column(name, properties_for_rows(table, map_.options())); !near.empty()) {
            fail(origin,
                 fmt::format("unknown property '{}'. Did you mean '{}'? If not, list it under ignore.", name, near));
        }
        skipped_.insert(fmt::format("the property '{}'", name));
        return "";
    }

    Value linked_route(const Value::List& ids, const Origin& origin) {
        Value::List cells;
        for (const Value& id : ids) {
            const auto route = id.is<std::string>() ? objects_by_id_.find(id.text()) : objects_by_id_.end();
            if (route == objects_by_id_.end())
                fail(origin,
                     fmt::format("waypoints links to object {}, which the map lacks. Pick it again.", id.to_toml()));
            linked_.insert(route->second);
            append_cells(*route->second, cells);
        }
        return cells;
    }

    /// A route that no object links to belongs to the row that its `spawn` property names, or else that has its name.
    void read_routes() {
        const auto rank = [](const TiledObject* object) {
            return std::pair(parse_integer(property_text(*object, "order")).value_or(0), object->origin.place);
        };
        std::stable_sort(routes_.begin(), routes_.end(),
                         [&](const auto* a, const auto* b) { return rank(a) < rank(b); });
        std::map<std::string, std::pair<Origin, Value::List>> routes_by_row;
        for (const TiledObject* object : routes_) {
            if (linked_.contains(object)) continue;
            const std::string stated = property_text(*object, "spawn");
            auto& route =
                routes_by_row.try_emplace(stated.empty() ? object->name : stated, object->origin, Value::List{})
                    .first->second;
            diagnostics_.attempt([&] { append_cells(*object, route.second); });
        }
        for (const auto& [row, route] : routes_by_row) {
            if (const Table* table = table_with(row)) {
                assign(*table, row, "waypoints", route.second, route.first);
                continue;
            }
            diagnostics_.error(route.first,
                               fmt::format("these waypoints belong to nobody: no spawn or player group is called "
                                           "'{}'. Give them its name, or link to them from its waypoints property.",
                                           row));
        }
    }

    /// Returns the table, `spawn` or `players`, that has this row, or null if neither does.
    [[nodiscard]] const Table* table_with(const std::string& row) const {
        for (const Table* table : {&table_named("spawn"), &table_named("players")}) {
            if (rows_.contains(table->path_of(row)) || context_.is_defined(*table, row)) return table;
        }
        return nullptr;
    }

    const TiledMap& map_;
    const MapContext& context_;
    Diagnostics& diagnostics_;
    std::map<std::pair<MapRole, std::string>, int> name_uses_;
    std::map<std::string, const TiledObject*> objects_by_id_;
    std::map<const Table*, HeaderMatcher> property_names_;
    std::set<std::string> rows_;
    std::vector<const TiledObject*> routes_;
    std::set<const TiledObject*> linked_;
    Value::List safe_zones_;
    std::set<std::string> skipped_;
    Layer layer_;
};

} // namespace

Layer layer_from_objects(const TiledMap& map, const MapContext& context, Diagnostics& diagnostics) {
    return map.options().reads_objects ? ObjectReader(map, context, diagnostics).read() : Layer();
}

} // namespace npcsim
