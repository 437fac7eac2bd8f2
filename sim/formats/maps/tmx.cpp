#include "formats/maps/tmx.hpp"

#include "core/limits.hpp"

#include <fmt/format.h>
#include <pugixml.hpp>

#include <algorithm>

namespace npcsim {
namespace {

/// Returns an element's attributes, as text, and its properties.
Value tree_of_element(pugi::xml_node node) {
    Value tree = Value::Object{};
    for (const pugi::xml_attribute attribute : node.attributes()) tree.add(attribute.name(), attribute.value());
    Value::List properties;
    for (const pugi::xml_node property : node.child("properties").children("property")) {
        properties.emplace_back(Value::Object{{"name", property.attribute("name").value()},
                                              {"type", property.attribute("type").as_string("string")},
                                              {"value", property.attribute("value").as_string(property.text().get())}});
    }
    tree.add("properties", std::move(properties));
    return tree;
}

/// Parses a list of points such as "0,0 32,16".
Value tree_of_points(std::string_view text) {
    Value::List points;
    while (!text.empty()) {
        const std::string_view pair = text.substr(0, text.find(' '));
        const std::size_t comma = pair.find(',');
        if (!pair.empty())
            points.emplace_back(Value::Object{{"x", pair.substr(0, comma)}, {"y", pair.substr(comma + 1)}});
        text.remove_prefix(std::min(pair.size() + 1, text.size()));
    }
    return points;
}

Value tree_of_object(pugi::xml_node node) {
    Value object = tree_of_element(node);
    for (const char* shape : {"point", "ellipse", "text"}) {
        if (!node.child(shape).empty()) object.add(shape, true);
    }
    for (const char* shape : {"polyline", "polygon"}) {
        if (!node.child(shape).empty())
            object.add(shape, tree_of_points(node.child(shape).attribute("points").value()));
    }
    return object;
}

void add_tile_data(pugi::xml_node data, Value& layer) {
    std::string text = data.text().get();
    // The oldest encoding has an element for each tile.
    for (const pugi::xml_node tile : data.children("tile"))
        text += fmt::format("{},", tile.attribute("gid").as_string("0"));
    layer.add("encoding", data.attribute("encoding").as_string("csv"));
    layer.add("compression", data.attribute("compression").value());
    layer.add("data", std::move(text));
}

Value tree_of_layers(pugi::xml_node parent, int depth, const Origin& origin) {
    if (depth > max_tiled_group_depth)
        fail(origin, fmt::format("its groups of layers are nested too deeply: the limit is {}. Ungroup some.",
                                 max_tiled_group_depth));
    Value::List layers;
    for (const pugi::xml_node node : parent.children()) {
        const std::string_view tag = node.name();
        if (tag != "layer" && tag != "objectgroup" && tag != "group") continue;
        Value& layer = layers.emplace_back(tree_of_element(node));
        layer.set("type", tag == "layer" ? "tilelayer" : tag);
        if (tag == "layer") add_tile_data(node.child("data"), layer);
        if (tag == "group") layer.add("layers", tree_of_layers(node, depth + 1, origin));
        Value::List objects;
        for (const pugi::xml_node object : node.children("object")) objects.push_back(tree_of_object(object));
        layer.add("objects", std::move(objects));
    }
    return layers;
}

} // namespace

Value parse_tmx(std::string_view text, const Origin& origin) {
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (parsed.status != pugi::status_ok) {
        const std::string_view before = text.substr(0, static_cast<std::size_t>(parsed.offset));
        fail(origin.at(static_cast<std::uint32_t>(std::count(before.begin(), before.end(), '\n') + 1)),
             fmt::format("not valid XML: {}. Save it from Tiled again.", parsed.description()));
    }
    if (document.child("map").empty()) return {};
    Value map = tree_of_element(document.child("map"));
    map.add("layers", tree_of_layers(document.child("map"), 0, origin));
    return map;
}

} // namespace npcsim
