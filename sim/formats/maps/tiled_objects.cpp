#include "formats/maps/tiled_objects.hpp"

#include "formats/tables/sheet.hpp"
#include "settings/numbers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

namespace npcsim {
namespace {

enum class ObjectRole : std::uint8_t { none, spawn, players, safe_zone, waypoints };

/// An object's role comes from its class, or else from its layer.
ObjectRole role_of_object(const TiledObject& object) {
    static const std::map<std::string, ObjectRole> roles{
        {"spawn", ObjectRole::spawn},      {"spawnpoint", ObjectRole::spawn},   {"player", ObjectRole::players},
        {"safe", ObjectRole::safe_zone},   {"safezone", ObjectRole::safe_zone}, {"waypoint", ObjectRole::waypoints},
        {"patrol", ObjectRole::waypoints}, {"route", ObjectRole::waypoints}};
    std::string word = normalised_header(object.own_class.empty() ? object.layer : object.own_class);
    if (word.ends_with('s')) word.pop_back();
    return roles.contains(word) ? roles.at(word) : ObjectRole::none;
}

std::string property_text(const TiledObject& object, std::string_view name) {
    for (const auto& [written, value] : object.properties) {
        if (normalised_header(written) == name) return value.is<std::string>() ? value.text() : value.to_toml();
    }
    return "";
}

void append_cells(const TiledObject& object, Value::List& cells) {
    if (object.shape != TiledObject::Shape::line && object.shape != TiledObject::Shape::point)
        fail(object.origin, "waypoints must be points, a polyline or a polygon, and not rotated. Draw them again.");
    for (const TiledPoint& point : object.points)
        cells.emplace_back(Value::List{static_cast<int>(std::floor(point.x)), static_cast<int>(std::floor(point.y))});
}

Columns properties_for_rows(const Table& table) { return {names_of(table.keys), {}, {}, {}}; }

class ObjectReader {
public:
    ObjectReader(const TiledMap& map, const MapContext& context, Diagnostics& diagnostics)
        : map_(map), context_(context), diagnostics_(diagnostics) {
        for (const TiledObject& object : map.objects()) {
            ++name_uses_[{role_of_object(object), object.name}];
            objects_by_id_.try_emplace(std::to_string(object.origin.place), &object);
        }
        for (const Table* table : {&table_named("spawn"), &table_named("players")})
            property_names_.try_emplace(table, properties_for_rows(*table));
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
                              fmt::format("skipping what is not ours: {}", fmt::join(skipped_, ", ")));
        }
        return std::move(layer_);
    }

private:
    void assign(const Table& table, const std::string& row, std::string_view key, Value value, const Origin& origin) {
        layer_.push_back({&table, row, find_key(table.keys, key), std::move(value), origin});
    }

    void read_object(const TiledObject& object) {
        const ObjectRole role = role_of_object(object);
        if (role == ObjectRole::none) {
            skipped_.insert(object.own_class.empty()
                                ? fmt::format("objects without a class in layer '{}'", object.layer)
                                : fmt::format("objects of class '{}'", object.own_class));
            return;
        }
        if (object.is_from_template) fail(object.origin, "part of it is in a template. Detach it from that.");
        if (role == ObjectRole::spawn) read_actors(table_named("spawn"), object);
        if (role == ObjectRole::players) read_actors(table_named("players"), object);
        if (role == ObjectRole::waypoints) routes_.push_back(&object);
        if (role != ObjectRole::safe_zone) return;
        const Rect zone = object.cells().cut_to({0, 0, max_map_side - 1, max_map_side - 1});
        if (zone.empty()) fail(object.origin, "the safe zone is off the map. Move it.");
        safe_zones_.emplace_back(
            Value::List{zone.left, zone.top, zone.right - zone.left + 1, zone.bottom - zone.top + 1});
    }

    /// Tiled never reuses an object's id. So a row keeps its name, and with it its random rolls, while other objects
    /// come and go.
    [[nodiscard]] std::string row_name(const TiledObject& object) const {
        if (object.name == "*" || object.name.starts_with('@'))
            fail(object.origin, "a name cannot be * or start with @. Rename it.");
        if (!object.name.empty() && name_uses_.at({role_of_object(object), object.name}) == 1) return object.name;
        return fmt::format("{}_{}{}", context_.name, object.name.empty() ? "" : object.name + '_', object.origin.place);
    }

    void read_actors(const Table& table, const TiledObject& object) {
        const std::string row = row_name(object);
        if (const auto duplicate = context_.earlier_rows.rows(table).find(row);
            duplicate != context_.earlier_rows.rows(table).end()) {
            fail(object.origin, fmt::format("{} is also at {}. Rename one, or leave it unnamed.", table.path_of(row),
                                            duplicate->second.origin.describe()));
        }
        if (!rows_.insert(table.path_of(row)).second)
            fail(object.origin, fmt::format("two objects are both {}. Rename one.", table.path_of(row)));
        const Rect area = object.cells();
        const int half_width = (area.right - area.left) / 2;
        const int half_height = (area.bottom - area.top) / 2;
        layer_.push_back({&table, row, nullptr, {}, object.origin});
        assign(table, row, "scene", context_.name, object.origin);
        assign(table, row, "at", Value::List{area.left + half_width, area.top + half_height}, object.origin);
        if (half_width > 0 || half_height > 0)
            assign(table, row, "spread", Value::List{half_width, half_height}, object.origin);
        for (const auto& [name, value] : object.properties) read_property(table, row, name, value, object.origin);
    }

    void read_property(const Table& table, const std::string& row, const std::string& name, const Value& value,
                       const Origin& origin) {
        const std::string key = property_names_.at(&table).known_column(name);
        if (key == "at" || key == "scene") fail(origin, fmt::format("the map says '{}'. Remove that property.", key));
        if (key.empty()) {
            if (const std::string near = misspelt_column(name, properties_for_rows(table)); !near.empty())
                fail(origin, fmt::format("unknown property '{}'. Did you mean '{}'?", name, near));
            skipped_.insert(fmt::format("the property '{}'", name));
        } else if (key == "waypoints" && value.is<Value::Object>()) {
            if (!(value["object"] == Value("0")))
                assign(table, row, key, linked_route(value["object"], origin), origin);
        } else if (!(value == Value(""))) {
            assign(table, row, key, value, origin);
        }
    }

    Value linked_route(const Value& id, const Origin& origin) {
        const auto route = id.is<std::string>() ? objects_by_id_.find(id.text()) : objects_by_id_.end();
        if (route == objects_by_id_.end())
            fail(origin,
                 fmt::format("waypoints links to object {}, which the map lacks. Pick it again.", id.to_toml()));
        linked_.insert(route->second);
        Value::List cells;
        append_cells(*route->second, cells);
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
    std::map<std::pair<ObjectRole, std::string>, int> name_uses_;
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
    return ObjectReader(map, context, diagnostics).read();
}

} // namespace npcsim
